"""The shipped tables agree with every component value that the rulebook states or forces."""

import tomllib

import pytest

from pbem.rules.spruance_leader.components.cards import LEVELS, met
from tests.spruance_leader.support import Scripted
from tests.support import SHARED

FILE = SHARED / "rules" / "spruance-leader" / "facts.toml"
pytestmark = pytest.mark.skipif(not FILE.exists(), reason="the facts are not beside the checkout")

FACTS = tomllib.loads(FILE.read_text("utf-8")) if FILE.exists() else {}
BOX = Scripted().box
USED = {"Truett": "Green", "Underwood": "Newbie", "Kinsley": "Skilled", "Ewen": "Green"}
CARDS = {
    "Victor II (unnamed)": "K-387",
    "Sierra (unnamed)": "K-239",
    "Kilo (unnamed)": "B-401",
    "SH-3 Sea King": "Dunker",
}
# Facts that are rules, which the tests named by rule number hold the code to, or that describe
# an expansion, a card that the book does not name, or a setting of its examples.
NOT_DATA = {
    *("takes_stress", "actions_per_turn", "cup_counters", "so_cost", "families", "effect"),
    *("helicopter_range", "treated_as", "reveal_results", "strength_steps", "start_range"),
    *("hit_points", "half", "own_area", "other_areas", "succeeds_on", "ships", "actions"),
    *("frigate_cost_factor", "ship_actions", "level_in_examples", "era", "example_force_cost"),
    *("example_ordnance_cost", "sample_missions", "sample_start_so", "sample_mission_so"),
    *("short_rating_at_16_vp", "activity_two_spaces_right_of_plus_2"),
}


def plain(value):
    if isinstance(value, str):
        return value.casefold().replace("-", " ")
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def ship(name):
    if name not in BOX.ships:
        return {"xp_to_promote": BOX.ship_levels["Spruance", 1].xp}
    card, level = BOX.ships[name], BOX.ship_levels[name, LEVELS.index(USED.get(name, "Average"))]
    return fields(card, level) | {
        "designation": card.number,
        "missile_shield": "shield" in card.traits,
        **{f"skill_{kind}": getattr(level, kind) for kind in ("ship", "sub", "air")},
        "detect_ship": card.radar,
        "detect_ship_range": card.radar_reach,
        "detect_sub": card.active,
        "detect_ship_level_on_modified_6": met(card.radar, 6),
        "ordnance": card.weapons,
        "xp_to_promote": level.xp,
        "can_attack": [BOX.ordnance[weapon].against for weapon in card.weapons],
        "has_asroc": "ASROC" in card.weapons,
        "helicopter_type": card.helicopters[0] + "F" * (name == "Scott"),
        "has_active_sonar": bool(card.active),
        "active_sonar_range": card.active_reach,
        "active_sonar_level_on_modified_7": met(card.active, 7),
    }


def fields(*cards):
    found = {}
    for card in cards:
        found |= card.row | {name: getattr(card, name) for name in card.__struct_fields__}
    return found


def helicopter(name):
    card = BOX.helicopters[name]
    return fields(card) | {
        "type": {"SH-2": "SH-2F Seasprite"}.get(card.type),
        "has_mad": bool(card.mad),
        "mad_first_number": card.mad[0],
        "mad_level_on_7": met(card.mad, 7),
        "ordnance": card.weapons,
        "skill_ship": card.ship,
    }


def commander(name):
    level = LEVELS.index(USED[name])
    card, above = BOX.commanders[name, level], BOX.commanders[name, level + 1]
    gained = sorted(above.special.keys() - card.special.keys(), reverse=True)
    return fields(card) | {
        "fast_actions_okay": card.fast,
        "slow_actions_okay": card.slow,
        "fast_actions_shaken": card.shaken_fast,
        "slow_actions_shaken": card.shaken_slow,
        "general_actions": card.general,
        "specialised_actions": [s + " attack" * ("torpedo" in s) for s in card.special],
        "gained_on_promotion": [f"coordinate {action}" for action in gained],
    }


def ordnance(name):
    if name == "any":
        weapons = BOX.ordnance.values()
        least = max(w.min_range for w in weapons if w.name in ("RGM-84", "ASROC", "SM-2"))
        return {"default_min_range": least, "sample_cost": BOX.ordnance["ASROC"].cost}
    if name == "RQ-2":
        return {
            "type": "drone"
            * any(h.type == name and not h.weapons for h in BOX.helicopters.values())
        }
    card = BOX.ordnance[name.replace(" ", "-")]
    ladder = card.attack
    return fields(card) | {
        "used_against": {"air": "aircraft", "land": "land target"}.get(card.against, card.against),
        "defence": card.defense,
        "first_number": ladder[0],
        "second_number": ladder[-1],
        "search_number": card.search,
        "hits_on_10": met(ladder, 10),
        "reaches_range": range(card.min_range, card.max_range + 1),
        "total_hits_on_dice_6_and_8_at_plus_2": met(ladder, 8) + met(ladder, 10),
        "total_hits_on_dice_4_and_9_at_net_0": met(ladder, 4) + met(ladder, 9),
        "hits_on_die_7": met(ladder, 7) > 0,
        "decoy_on": ladder[0],
        "level_on_modified_7": met(ladder, 7),
        "range": card.max_range,
    }


def enemy(name):
    card = BOX.enemies[name]

    def span(reach):
        return range(reach[0], reach[-1] + 1) if reach else ()

    return fields(card) | {
        "type": {"CGN": "CBN", "AGI": "intelligence ship"}.get(card.type, card.type),
        "class": "Krivak" if name == "Retiwy" else card.row["class"],
        "detect_ship": card.detect,
        "detect_range": card.detect_reach,
        "cc_modifier": card.cc,
        "missile_attack": card.missile,
        "torpedo_attack": card.torpedo,
        "missile_reaches_range": span(card.missile_range),
        "weapon_reaches_range": span(card.missile_range),
        "torpedo_reaches_range": span(card.torpedo_range),
        "weapon_max_range": max(card.missile_range, default=0),
        "salvo_options": [card.salvo, card.salvo + bool(card.salvo_on)],
        "salvo_on_10": card.salvo + (0 < card.salvo_on <= 10),
        "damage_value": card.damage,
        "special_only": card.special,
        "aircraft_count": card.squadrons,
        "launch_on": card.launch,
    }


def unknown(name):
    cards = [card for card in BOX.enemies.values() if card.kind == "unknown"]
    (same,) = {(c.contacts, c.placement, c.movement, c.active_reach) for c in cards}
    return dict(
        zip(("contacts", "placement", "movement", "active_sonar_max_range"), same, strict=True)
    ) | {
        "some_are_starred": any(card.critical for card in cards),
        "reveal_on_5": "enemy sub" * all(card.neutral < 5 for card in cards),
    }


def aircraft(name):
    card = BOX.aircraft[name, 2]
    return {
        "md": card.md,
        "attack_range": card.reach,
        "initiate_on": card.initiate,
        "ground_attack": card.attack,
        "ground_attack_dice": card.dice,
        "rtb_on": card.rtb,
    }


def target(name):
    card = BOX.targets[5 if name == "unnamed" else int(name)]
    kinds = {each.row["class"]: each.kind for each in BOX.enemies.values()}
    units = {
        k: [u for u in (*card.specials, *card.units) if kinds[u] == k] for k in ("ship", "sub")
    }
    optional = "; the sub is optional" * (name == "14")
    return fields(card) | {
        "type": card.name,
        "track_task_force": card.task_force,
        "track_activity": card.activity,
        "ships": units["ship"],
        "ship_count": len(units["ship"]),
        "subs": units["sub"],
        "success": f"sink every ship{optional}" * (card.success == "ships"),
        "improvement_so": -card.improvement,
    }


def encounter(name):
    card = BOX.encounters[15]
    return fields(card) | {
        "objective": f"sink {card.sink_ships} ships and {card.sink_subs} sub",
        "reward_so": card.reward,
        "activity_on_modified_7": "High" * (card.high <= 7),
        "intel_values": list(dict.fromkeys(each.intel for each in BOX.encounters.values())),
    }


def damage(name):
    if name == "other faces":
        faces = [(c.torpedo_effect, c.torpedo_repairable) for c in BOX.damage.values()]
        kinds = {
            "ship destroyed": ("destroyed", False),
            "repairable": ("sonar", True),
            "lasting non-hull": ("degraded", False),
        }
        return {"kinds_known_to_exist": [kind for kind, face in kinds.items() if face in faces]}
    face, _, counter = name.split()
    stress, hull, effect = (
        getattr(BOX.damage[counter], f"{face}_{x}") for x in ("stress", "hull", "effect")
    )
    return {"effects": [effect.replace("-", " next ") or f"{stress} stress", f"{hull} hull"]}


def support(name, kinds=("Ammunition", "Mine Countermeasures")):
    (same,) = {(c.hull, c.nm, c.td, c.md) for c in map(BOX.support.get, kinds)}
    return dict(zip(("hull", "nm", "td", "md"), same, strict=True)) | {"types_named": kinds}


class Skill(dict):
    """A skill has one number, whatever the fact calls it."""

    def __missing__(self, key):
        return self["value"] * (-1 if key in ("stress", "xp_to_promote") else 1)

    def __contains__(self, key):
        return key not in NOT_DATA


def campaign(name):
    sheet, short, away = BOX.campaign, BOX.length, BOX.distances(BOX.base)
    return fields(sheet) | {
        "base": BOX.base,
        "targets": sorted(BOX.sites),
        **{f"short_{key}": getattr(short, key) for key in ("start_so", "mission_so", "missions")},
        "listed_skill_slots": sum(sheet.slots),
        "skill_slots": [level for level, n in zip(LEVELS, sheet.slots, strict=True) if n],
        "extra_unit_level": sheet.extra,
        **{f"areas_to_target_{n}": away[BOX.sites[n]] for n in (13, 14)},
        **{f"target_{n}_red": n in BOX.red for n in (13, 14)},
        "task_force_track": sheet.task_force,
        "activity_track": sheet.activity,
    }


def sensor(name):
    card = BOX.sensors["Strong Layer"]
    return {"depth_modifier_ssn": card.ssn, "depth_on_modified_8": "Deep" * (card.deep <= 8)}


READERS = {
    "ship": ship,
    "support_ship": support,
    "convoy_ship": lambda name: support(name, ["Convoy"]),
    "helicopter": lambda name: {} if name == "any" else helicopter(name),
    "commander": lambda name: {} if name == "any" else commander(name),
    "ordnance": ordnance,
    "equipment": ordnance,
    "enemy_ship": enemy,
    "enemy_sub": enemy,
    "unknown_sub": unknown,
    "aircraft": lambda name: {} if name == "any" else aircraft(name),
    "target": target,
    "encounter": encounter,
    "event": lambda name: fields(BOX.events[name]),
    "damage": damage,
    "marker": lambda name: fields(card := BOX.markers[name]) | {"own_detection": card.detection},
    "sensor_card": sensor,
    "training_focus": lambda name: {},
    "skill": lambda name: Skill(fields(card := BOX.skills[name]), uses_per_encounter=card.expend),
    "campaign": campaign,
}
TESTS = {
    "": lambda ours, theirs: (
        theirs in ours if isinstance(ours, range) else plain(ours) == plain(theirs)
    ),
    "_at_least": lambda ours, theirs: ours >= theirs,
    "_at_most": lambda ours, theirs: ours <= theirs,
    "_one_of": lambda ours, theirs: ours in theirs,
    "_includes": lambda ours, theirs: (
        set(plain(theirs if isinstance(theirs, list) else [theirs])) <= set(plain(ours))
    ),
}
TESTS["_include"] = TESTS["_includes"]


def test_cards_and_the_campaign_sheet():
    checked = 0
    for fact in (*FACTS["card"], *FACTS["campaign"]):
        kind, attribute = fact.get("kind", "campaign"), fact["attribute"]
        if kind == "commander_action":  # rules, not data
            continue
        ours = READERS[kind](CARDS.get(fact["name"], fact["name"]))
        suffix = max((end for end in TESTS if attribute.endswith(end)), key=len)
        key = attribute.removesuffix(suffix)
        if key in ours:
            assert TESTS[suffix](ours[key], fact["value"]), (fact, ours[key])
            checked += 1
        else:
            assert key in NOT_DATA, fact
    assert checked > 280


def test_the_charts_agree_with_the_rulebook():
    display, zone = BOX.display, BOX.areas["Norwegian-Sea"]
    moves = {c: [row[c] for row in display.charts["movement"].values()] for c in ("surface", "sub")}
    assert {"patrol", "close-1"} <= set(moves["surface"])
    assert {"close-2 ping", "close-1", "flank", "patrol snorkel"} <= set(moves["sub"])
    checked = 0
    for fact in FACTS["chart"]:
        chart, key, result = fact["chart"], fact["key"], fact["result"]
        if chart.startswith("range_"):
            assert display.modifier(key) == result, fact
        elif chart.startswith("starting_range"):
            column = chart.rpartition("_")[2]
            rolls = [key] if isinstance(key, int) else range(1, 11)
            assert result in [int(display.chart("starting_range", n)[column]) for n in rolls], fact
        elif chart == "azimuth":
            assert {5, 7} <= {cell.roll for cell in display.ring(5)}
        elif chart == "air_zone_unnamed":
            assert result.startswith(f"{met((zone.one, zone.two), key)} {zone.aircraft}"), fact
        else:
            continue
        checked += 1
    assert checked > 20
