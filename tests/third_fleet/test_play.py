"""Whole games, standing orders, odds and scenario files, through the referee."""

import re
from fractions import Fraction
from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageStat

from pbem import OrdersRefused
from pbem.core.components import rows
from pbem.core.errors import OrderError, Refused
from pbem.core.events import Correction, Rolled, Ruling
from pbem.core.state import clone
from pbem.core.words import Words
from pbem.mail.demo import reply_to
from pbem.mail.replies.dispatch import handle
from pbem.mail.sending import outbox
from pbem.mail.settings import Settings
from pbem.referee import library
from pbem.reports import pictures
from pbem.rules.third_fleet.action.activation import Activate
from pbem.rules.third_fleet.action.force import Force, sortie_of
from pbem.rules.third_fleet.air.coordination import Follow
from pbem.rules.third_fleet.combat.area_fire import AreaFire
from pbem.rules.third_fleet.combat.attacks import declare
from pbem.rules.third_fleet.combat.odds import odds_of
from pbem.rules.third_fleet.combat.resolution import Reply
from pbem.rules.third_fleet.game import GAME
from pbem.rules.third_fleet.scenario import MAPS
from pbem.rules.third_fleet.state import STRIKERS
from tests.soak.playing import check, options_for, play
from tests.support import ROOT, start
from tests.third_fleet.bench import TABLES, World

SCENARIOS = [name for name in library.scenario_ids() if name.startswith("third-fleet/")]
MELEE = ROOT / "tests" / "third_fleet" / "melee.toml"
RAID = """
game = "third-fleet"
title = "Raid"
map = "caribbean"
turns = 3
deploy = [
  { side = "allied", nation = "US", at = "Guantanamo", units = ["A-6", "F-15C"] },
  { side = "soviet", nation = "SO", at = "Havana", units = ["MiG-29"] },
]
"""


def test_the_scenarios_use_every_type_of_unit_and_each_map_twice(host):
    states = [start(host, name).match.state for name in SCENARIOS]
    assert {u.type for state in states for u in state.units.values()} == {
        row["type"] for row in rows(TABLES, "units")
    }
    assert sorted(state.theatre.scenario.map for state in states) == sorted(MAPS * 2)
    for state in states:
        fields = [unit.base for unit in state.units.values() if unit.base and unit.type in STRIKERS]
        assert all(fields.count(hex) <= 4 for hex in fields)


@pytest.mark.soak
@pytest.mark.parametrize("number", "135")
def test_built_in_players_finish_in_five_messages_a_turn(host, number):
    played = play(host, f"third-fleet/{number}", 1, watch=True)
    assert played.match.over and played.attacks
    assert played.messages <= 5 * played.match.turn
    check(host, [played])


@pytest.mark.soak
def test_random_play_reaches_every_kind_of_combat(host):
    options = options_for(host, MELEE, 1)
    games = [
        play(host, MELEE, seed, "random", seed % 2 == 1, options, turns=4) for seed in range(3)
    ]
    rules = {e.rule for game in games for e in game.match.events if isinstance(e, Rolled)}
    assert {"10.3", "10.4", "10.5", "10.6", "10.7", "10.8", "20.3"} <= rules


def exact(world, orders):
    state = world.state
    activation, order = orders.split(" / ")
    state.moving = world[activation.split()[1]].kind
    side = world[activation.split()[1]].side
    force = Force.of(state, GAME.language.answer(Activate(state, side), [activation]))
    attack = declare(force, GAME.language.parse(order, state, side))
    return {
        (odds.subject, name): Fraction(a, b)
        for odds in odds_of(world, force, attack)
        for name, a, b in odds.chances
    }


@pytest.mark.soak
@pytest.mark.parametrize(
    ("position", "orders", "dice"),
    [
        ("1010 Phila; 1011 Albts*", "activate Phila / asw Albts", ["ASW"]),
        ("1010 Phila; 1011 Gremy*", "activate Phila / torpedo Gremy", ["defense", "Torpedo"]),
        (
            "1010 Tdale Grove; 1011+ Tmshk* Gremy*",
            "activate Tdale Grove / ssm Gremy, Tmshk",
            ["SSM t", "defense", "SSM on"],
        ),
    ],
)
def test_the_odds_are_what_every_fall_of_the_dice_gives(position, orders, dice):
    w = World(position)
    odds, before, counted = exact(w, orders), clone(w.state), {}
    for faces in product(range(10), repeat=len(dice)):
        w.state = clone(before)
        failed = dice[0] == "SSM t" and faces[0] in (0, 9)
        for key in w.do(
            orders, list(zip(dice, faces, strict=True))[: 1 if failed else 3]
        ).hurt.items():
            counted[key] = counted.get(key, 0) + Fraction(1, 10 ** len(dice))
    assert counted and {key: chance for key, chance in odds.items() if chance} == counted


def test_check_and_what_if_give_odds_for_a_raid(host):
    game = start(host, "third-fleet/2")
    reading = game.check(
        "allied", "mission none\nsegment air\nactivate F-117 stealth\nbomb Havana airfield"
    )
    assert "Havana: Damage 1" in reading
    for question in (
        "bomb Marel with F-18D",
        "cruise Havana port with NJrsy",
        "ssm Cnole, Hoel with Sucre",
    ):
        assert "%" in game.submit("allied", f"odds {question}").text


def test_a_refusal_names_the_rule_and_a_fix(host):
    with pytest.raises(
        OrdersRefused, match=r"acts only with all of TG1 \(rule 6.2\); write `activate TG1`"
    ):
        start(host, "third-fleet/1").submit("allied", "segment surface\nactivate Tdale")


def test_every_choice_that_can_interrupt_has_a_standing_order(host):
    game, language = start(host, MELEE), GAME.language
    samples = {"UNITS": "A-6", "SHIPS": "Gremy", "TARGETS": "Gremy", "BASES": "Adak", "RANGE": "2"}
    for kind, question in language.choices.items():
        assert question.automatic or not language.verbs[question.verbs[0]].reaction
        for policy in question.policies:
            words = [
                samples.get(w, "3" if w.isupper() else w) for w in policy.partition(" [")[0].split()
            ]
            text = " ".join(words).replace("A-6", "Gremy" if question.about_enemy else "A-6")
            game.submit("allied", f"standing {kind} {text}")
            assert f"{kind} {text}" in game.match.ledger.plan("allied").standing


def test_a_scenario_lists_only_the_standing_orders_that_it_can_use(host):
    def listed(scenario, **more):
        report = start(host, scenario, **more).papers.report("allied", 1)
        return set(re.findall(r"^  standing (\w+)", report, re.MULTILINE))

    by_option = {"restore", "raid", "dive", "replenish", "aaa", "reply"}
    by_force = {"launch", "cap", "support", "bounce", "kills", "divert", "flak", "sweep"}
    assert not listed("third-fleet/1") & (by_option | by_force)
    options = ["advanced", "deep-mode", "logistics", "close-combat"]
    assert listed("third-fleet/2", options=options) >= by_option | by_force


def test_an_order_that_the_game_has_no_use_for_is_refused_unless_it_orders_nothing(host):
    game = start(host, "third-fleet/1")
    with pytest.raises(OrdersRefused, match="needs the deep-mode option"):
        game.submit("allied", "dive Phila")
    game.submit("allied", "mission none\ndive none\ncap none")
    assert "allied" not in game.match.ledger.waiting


def test_the_map_shades_a_zone_by_its_weather():
    w = World("2908 Cnole; 2910 Hoel", map="atlantic")

    def light(sky):
        weather = {w.state.zone(2908): sky} if sky else {}
        png = pictures.draw(GAME.board(w.put(weather=weather).state, []), True)
        return ImageStat.Stat(Image.open(BytesIO(png)).convert("L")).mean[0]

    assert light("") - 5 > light("squall") > light("storm") + 5


def test_off_map_aircraft_are_listed_by_airfield_with_the_way_to_it():
    position = GAME.position(World("Far B-52G; Home A-6").state)
    assert [unit.hex for unit in position.units] == ["Far", "0210"]
    assert position.listings[0].rows == (("Far", "15 hexes beyond 0101"),)


def test_a_standing_order_can_follow_a_group():
    w = World("Home P-3; 1010 Tmshk; 1011+ Gremy Rezky")
    question = Follow(w.state, "allied", "P-3", w.state.vessels("soviet"))
    assert question.follow(Follow.policy(Words("first TG51"), w.state, "allied")) == "Gremy"


def test_standing_orders_for_area_aa_and_return_fire():
    w = World("1010 Leahy Hoel", "logistics nuclear close-combat", turn=4).spend("Hoel", "AAA", 1)
    question = AreaFire(w.state, "allied", w.state.find("allied"), 30)
    answers = [
        question.follow(policy)
        for policy in (("keep", 1), ("nuclear", 29), ("nuclear", 30), ("retaliate", 0))
    ]
    assert answers == [(("Hoel",), ()), ((), ("Leahy",)), None, None]
    reply = Reply(w.state, "allied", Force.of(w.state, sortie_of([w["Hoel"]])))
    assert reply.spell(reply.follow({"guns": ()})) == ("reply with Hoel guns Hoel",)
    assert (reply.follow({"maximum": ()}), reply.follow({"none": ()})) == (None, ())


def test_a_ruling_that_moves_a_ship_takes_it_off_the_dock_and_out_of_its_group():
    state = World("Home+ Cnole Hoel").state
    GAME.correct(state, Ruling("correct", "", "", correction=Correction("Cnole", "at", 1010)))
    assert (state.docked, state.groups) == ({"Hoel"}, {})


def test_a_ruling_cannot_put_a_ship_at_an_off_map_airfield():
    with pytest.raises(OrderError, match="only on water"):
        GAME.read_correction(World("1010 Cnole").state, "Cnole at Far")


@pytest.mark.parametrize(
    "orders",
    [
        "activate A-6 B-52G",
        "activate A-6 from Far",
        "activate A-6 / land at Remote",
        "activate Cnole / ssm Tu-26",
        "activate Cnole / move to Far",
    ],
)
def test_an_error_calls_an_off_map_airfield_by_its_name(orders):
    with pytest.raises(OrderError, match=r"Far|Remote") as error:
        World("Home A-6; Far B-52G; Remote Tu-26; 1010 Cnole").do(orders)
    assert not re.search(r"9\d{3}", str(error.value))


def test_an_attack_is_not_refused_for_an_abort_that_the_enemy_may_never_cause(host, tmp_path):
    file = tmp_path / "raid.toml"
    file.write_text(RAID, "utf-8")
    game = start(host, file)
    game.submit("soviet", "mission none\ncap MiG-29")
    game.submit("allied", "mission none\ncap none")
    while game.match.ledger.waiting != {"allied": "segment"}:
        game.submit(next(iter(game.match.ledger.waiting)), "pass")
    orders = "standing continue never\nactivate A-6 F-15C\nbomb Havana airfield"
    assert "would not be carried out" in game.check("allied", orders)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Guantanamo"', '"Guantanmo"', "did you mean"),
        ('"Guantanamo"', '"Havana"', "no airfield"),
        ('"1112"', '"1601"', "not water"),
        ('"Phila"', '"Philly"', "no counter"),
        ('"caribbean"', '"indian"', "map"),
        ('["Phila"]', '["Pgsus"], group = true', "two combat ships"),
        ("turns = 6", 'turns = 6\noptions = ["fog"]', "no option"),
        ("turns = 6", 'turns = 6\nrules.neutral = ["CUB"]', "did you mean CU"),
        ('"1112"', '"1407"', "its enemy"),
        (
            "[victory]",
            '[victory]\nawards = [{ side = "allied", points = 1, bases = ["Havanna"] }]',
            "did you mean Havana",
        ),
    ],
)
def test_a_faulty_scenario_file_is_refused_with_its_cause(host, tmp_path, old, new, cause):
    file = tmp_path / "mine.toml"
    file.write_text(library.scenario("third-fleet/1").text.replace(old, new), "utf-8")
    with pytest.raises(Refused, match=cause):
        start(host, file)


@pytest.mark.soak
def test_a_game_is_played_to_its_end_by_mail(host):
    game, settings = start(host, "third-fleet/1", "cuba", mail=True), Settings()
    while side := next(iter(game.match.ledger.waiting), None):
        outbox.send(host, settings, "cuba")
        report = max((host.home / "outbox").glob(f"*-cuba-{side}.eml")).read_bytes()
        message = reply_to(report, f"orders\n{game.suggest(side)}\nend")
        message["Message-ID"] = f"<{len(game.match.events)}@example.org>"
        assert handle(host, settings, message.as_bytes()) == "accepted"
    assert game.match.over and game.verify().ok


def test_a_game_that_an_earlier_version_began_with_such_a_slip_still_opens():
    assert World("1010 Cnole", more='rules.neutral = ["CUB"]').state.units
