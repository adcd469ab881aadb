"""The words of table talk, by kind. The grammar knows only the kinds.

Each entry is a meaning and the ways to say it; `_` joins the words of a phrase. Endings such as
-s and -ing need no entry. A word that is not here, and is no name, is refused and never dropped.
"""

from enum import Enum, auto
from functools import cache
from typing import Any

from pbem.core.speech import COURTESIES
from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE


class Part(Enum):
    """What a word does in a sentence."""

    ACTION = auto()
    UNITS = auto()
    HEX = auto()
    ZONE = auto()
    NUMBER = auto()
    SHARE = auto()  # 50%
    SUPPORT = auto()  # +2
    COPIES = auto()  # x2
    DIRECTION = auto()
    MODE = auto()  # how a force goes
    WAY = auto()  # how it fires
    ROLE = auto()
    FLAG = auto()
    AMOUNT = auto()  # all, both, each
    WHOSE = auto()
    PREPOSITION = auto()
    BREAK = auto()
    FILLER = auto()  # it can change no order
    ASIDE = auto()  # it is filler only in some company
    UNKNOWN = auto()


_ACTIONS = {
    "move": "move movement go goes sail steam proceed advance transit travel run sprint dash head"
    " retreat retire withdraw fall_back pull_back relocate reposition shift continue carry_on"
    " sortie mv mov moved creep sneak slip race rush hurry push press_on edge swing drift motor"
    " maneuver manoeuvre redeploy flee_to escape_to flee back_off run_away_to get_under_way"
    " get_underway keep_going set_sail cross come drive charge nudge slide hustle crawl scoot"
    " limp snorkel evade_to break_off_to peel_off_to stand_off_at stand_off_in"
    " plod chug scurry dart bolt steer break_contact_to break_away_to disengage_to"
    " pull reach navigate ends_her_move ends_its_move end_up finish_up",
    "chase": "head_for make_for converge_on chase pursue follow trail approach"
    " stalk close_on close_in close_with tail sneak_up_on creep_up_on bear_down_on home_in_on",
    "join": "join rejoin join_up rendezvous link_up meet catch_up",
    "close": "close",
    "hold": "hold stay remain wait halt stop sit idle loiter stand_by stand_fast stand_pat"
    " stay_put stationary pass skip do_nothing does_nothing sit_tight hold_station lie_in_wait"
    " lies_in_wait lay_low lie_low lurk anchor stand_down in_reserve held_back hold_back"
    " stay_on_station remain_on_station stay_behind remain_behind stay_down stay_docked"
    " remain_docked grounded where_it_is where_she_is where_they_are from_where_it_is"
    " in_place from_where_she_is from_where_they_are",
    "same": "same ditto likewise follow_suit",
    "course": "course set_course destination bound",
    "patrol": "patrol station take_station on_station picket",
    "attack": "attack strike fire shoot engage hit raid open_fire air_strike airstrike air_raid"
    " alpha_strike salvo sink prosecute finish_off kill destroy pound hammer blast plaster nail"
    " lob loose unleash unload_on let_fly full_salvo volley barrage shot attacked att open_up_on"
    " finish_her_off finish_it_off finish_them_off take_her_out take_it_out"
    " let_her_have_it let_them_have_it let_it_have_it have_a_go has_a_go take_a_shot take_a_crack"
    " take_out gang_up_on broadside unload_everything assault concentrate combine_fire combine_on"
    " combine_against",
    "ssm": "ssm missile asm harpoon anti_ship_missile anti_ship exocet tasm sandbox"
    " surface_to_surface air_to_surface shipwreck sunburn styx kitchen kingfish sea_eagle"
    " combine_ssm combine_missile",
    "torpedo": "torpedo torp torpedoed fish",
    "bomb": "bomb drop_bombs bombing_run bomb_run bombed iron_bomb",
    "asw": "asw depth_charge anti_submarine anti_sub asroc",
    "guns": "gun gunnery gunfire shell bombard close_combat",
    "cruise": "cruise cruise_missile cm tomahawk tlam alcm slcm",
    "recon": "recon reconnaissance reconnoitre reconnoiter recce scout recons surveillance"
    " asw_patrol asw_search",
    "search": "search look scan keep_an_eye keep_watch",
    "hunt": "hunt go_after goes_after go_get go_for go_hunting hunt_down sub_hunt",
    "cover": "cover protect guard defend",
    "detect": "detect detection find locate spot mark",
    "interception": "intercept interception",
    "coordination": "coordination coordinate coord tactical_coordination tac_coord taccord"
    " tac_coordination tactical_coord tc",
    "shadow": "shadow",
    "mine": "mine lay_mine drop_mine minelaying minefield seamine",
    "cap": "cap combat_air_patrol air_cover fighter_cover barcap",
    "form": "form become create organize organise combine merge assemble group_up",
    "disband": "disband dissolve break_up",
    "replenish": "replenish replenishment resupply unrep",
    "refuel": "refuel",
    "rearm": "rearm reload",
    "land": "land rebase transfer ferry recover",
    "return": "return rtb come_home come_back go_home head_home fly_home",
    "dock": "dock enter_port",
    "undock": "undock leave_port put_to_sea cast_off weigh_anchor",
    "unload": "unload offload",
    "dive": "dive go_deep goes_deep deep_mode",
    "rise": "rise go_shallow goes_shallow",
    "sweep": "sweep minesweep sweep_mine clear_mine",
    "airsweep": "airsweep",
    "place": "place deploy set_up setup start reinforce arrive",
    "marines": "marine invade amphibious_assault amphibious_landing",
    "drop": "drop paratroop paratrooper parachute paradrop airdrop drop_paratroop drop_parachute"
    " drop_paratrooper para",
    "satellite": "satellite",
    "commandos": "commando",
    "activate": "activate activation detach split_off",
    "segment": "segment action_segment",
}

_MODES = {
    "fast": "fast high_speed",
    "full speed": "full_speed flank_speed max_speed maximum_speed top_speed best_speed flank"
    " flat_out full_ahead full_steam",
    "one-way": "one_way",
    "extended": "extended extended_range",
    "reduced": "reduced reduced_range",
    "high": "high_profile",
    "refuel": "mid_air_refueling air_refueling in_flight_refueling with_refueling with_refuelling",
    "stealth": "stealth",
    "overfly": "overfly",
}

_WAYS = {
    "intensive": "intensive intensive_fire intensively",
    "maximum": "maximum_fire",
    "nuclear": "nuclear nuke",
    "second": "second_ssm second_missile secondary",
    "standoff": "standoff",
    "port": "port harbor harbour",
    "airfield": "airfield airbase runway",
}

_ROLES = {
    "escort": "escort as_escort as_fighter as_int as_interceptor fighter_escort as_cover"
    " top_cover et_al and_co and_company and_friends and_hers",
    "support": "jams jamming in_support supporting for_jamming for_ew"
    " go_along goes_along come_along tag_along ride_along along_for_the_ride",
    "escorted": "escorted escorted_by covered_by",
    "strike": "as_strike as_bomber as_atk as_attacker as_attack",
    "fighter-bomber": "as_fighter_bomber as_fb",
}

_FLAGS = {
    "group": "task_force task_group tf tfs tg tgs group stack battle_group battlegroup force"
    " surface_group sag cvbg convoy grp flotilla strike_group strike_force formation",
    "mission": "mission strategic_air strategic strategic_mission air_mission strat_air",
    "ordinal": "second third fourth 2nd 3rd 4th",
    "heading": "phase action_phase",
    "no": "no none without no_action not dont doesnt wont nothing nobody",
    "lasting": "every_turn each_turn every_day each_day daily until_it_arrives until_she_arrives"
    " until_they_arrive until_further_notice until_it_gets_there from_now_on",
    "split": "split divide spread evenly equally fifty_fifty",
    "fully": "as_far_as_possible as_far_as_it_can as_far_as_she_can as_far_as_they_can"
    " as_close_as_possible as_close_as_it_can as_close_as_she_can closer full_move full_movement"
    " max_move",
    "unless": "unless stop_if stopping_if but_stop_if but_not_if",
    "home": "home base",
    "ammo": "ammo ammunition",
    "fuel": "fuel",
    "helicopters": "helicopter helo chopper",
    "range": "range firing_range",
    "missile range": "ssm_range missile_range harpoon_range",
    "close range": "torpedo_range asw_range gun_range",
    "end": "thats_my_turn done_with_my_turn end_of_my_turn done_for_this_turn"
    " done_for_the_turn rest_of_the_turn rest_of_this_turn end_turn end_of_turn end_my_turn",
    "enough": "your_go your_move your_turn end_of_orders thats_all that_is_all thats_it_for"
    " done_with roll roll_away roll_the_weather roll_for_weather roll_for_the_weather"
    " roll_the_dice roll_for_initiative",
}

_AMOUNTS = {
    "all": "all every entire whole",
    "both": "both",
    "each": "each apiece separately individually one_at_a_time one_by_one",
    "other": "other remaining rest remainder another else further more other_one",
}

_PREPOSITIONS = {
    "to": "to away_to as_far_as into onto up_to end_in end_at finish_in finish_at",
    "toward": "toward towards in_the_direction_of in_the_general_direction_of twd twds",
    "away": "away_from",
    "via": "via through thru by_way_of along",
    "within": "within",
    "near": "near next_to adjacent beside alongside nearby adj",
    "from": "from off out_of based_at based_on based_in",
    "at": "at in on over against vs versus upon aboard between onboard",
    "for": "for",
    "with": "with using plus including consisting_of comprising containing supported_by",
    "except": "except except_for apart_from other_than but excluding minus",
}

_BREAKS = {
    ",": "",
    "and": "and also",
    "or": "or or_else otherwise failing_that backup fallback alternate alternatively"
    " secondary_target",
    "then": "then afterwards while meanwhile after_that finally lastly followed_by",
}

_FILLER = COURTESIES.replace("-", "_").replace("'", "") + (
    " the a an its their his she they of want like is are be has have do does order send put"
    " assign launch fly flies flight make conduct perform execute declare initiate commence begin"
    " carry_out use take give set get as hex hexes zone area sector point pts factor position"
    " positions this_turn for_this_turn uss hms squadron sqn sqdn wing package together out up"
    " down duty role path route combat target where still type class choose select name pick mode"
    " marker provide maintain stop_there there box this today allocate dispatch direct task bay"
    " straight directly again too as_well available think quietly silent silently carefully here"
    " bring bring_up scramble primary main_target mp movement_points end_of_move next_door on_it"
    " with_everything_its_got with_all_its_got with_everything_shes_got with_everything_it_has"
    " with_everything_she_has with_everything_they_have"
    " strength full_strength available_to_fly that_can_fly if_you_please for_now so run_silent"
    " this_segment roads staying_quiet keeping_quiet"
    " thats_it over_to_you for_me submerged any yet flight_deck"
)

_ASIDES = {
    "own": "my our",
    "them": "it her him them",
    "back": "back",
    "on deck": "on_deck on_the_ground in_the_hangar",
    "keep": "keep save",
    "leave": "leave",
    "no attack": "hold_fire hold_her_fire hold_its_fire hold_their_fire no_combat",
    "by": "by",
    "around": "around round above",
    "first": "first",
    "last": "last",
    "behind": "behind",
    "anything": "anything anyone anybody",
    "with them": "with_them go_with_them goes_with_them go_with_her goes_with_her goes_with_it",
    "slowly": "slowly",
    "some": "some",
    "seen": "detected spotted",
    "only": "only alone by_itself by_herself on_its_own on_her_own unescorted"
    " without_escort without_an_escort",
    "instead": "instead",
    "all day": "all_day for_the_day",
    "tonight": "tonight",
    "this morning": "this_morning",
    "this afternoon": "this_afternoon",
}

_NUMBERS = ("one", "two pair", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIRECTIONS = {
    "N": "north northward due_north",
    "S": "south southward due_south",
    "NE": "ne northeast north_east",
    "E": "e east eastward due_east",
    "SE": "se southeast south_east",
    "SW": "sw southwest south_west",
    "W": "w west westward due_west",
    "NW": "nw northwest north_west",
}

# Words for a class of units: its kinds and, if it is narrower, its types.
CLASSES: dict[str, tuple[tuple[str, ...], str]] = {
    "unit everything everyone everybody": (KINDS, ""),
    "vessel contact": ((SURFACE, SUBMARINE), ""),
    "surface ship warship fleet": ((SURFACE,), ""),
    "submarine sub": ((SUBMARINE,), ""),
    "boat": ((SURFACE, SUBMARINE), "SN SS SB PC"),
    "nuclear_sub nuclear_submarine nuclear_boat nuke_boat nuke_sub ssn": ((SUBMARINE,), "SN"),
    "diesel": ((SUBMARINE,), "SS"),
    "air aircraft plane jet": ((AIR,), ""),
    "fighter interceptor int": ((AIR,), "INT"),
    "bomber atk bmb attack_aircraft strike_aircraft attack_plane strike_plane attack_jet": (
        (AIR,),
        "ATK BMB",
    ),
    "rcn recon_plane recon_aircraft patrol_plane patrol_aircraft": ((AIR,), "RCN"),
    "jammer ew": ((AIR,), "EW"),
    "aew awacs": ((AIR,), "AEW"),
    "carrier aircraft_carrier flattop cvn": ((SURFACE,), "CV"),
    "battleship": ((SURFACE,), "BB"),
    "cruiser battlecruiser cgn": ((SURFACE,), "CG CL"),
    "destroyer ddg": ((SURFACE,), "DD"),
    "frigate ffg": ((SURFACE,), "FF"),
    "corvette": ((SURFACE,), "CO"),
    "missile_boat patrol_boat pcs": ((SURFACE,), "PC"),
    "minesweeper": ((SURFACE,), "MS"),
    "cargo_ship freighter merchant merchantman": ((SURFACE,), "CR SC FC MP"),
    "amphib amphibious_ship assault_ship landing_ship": ((SURFACE,), "AA"),
    "transport": ((SURFACE,), "AA CR SC FC MP"),
    "oiler tanker": ((SURFACE,), "TK OL FT ET"),
}

# Words that describe a unit by its nation.
NATIONS = {
    "british uk royal_navy": "UK",
    "french": "FR",
    "italian": "IT",
    "greek": "GR",
    "turkish": "TU",
    "spanish": "SP",
    "israeli": "IS",
    "egyptian": "EG",
    "libyan": "LB",
    "syrian": "SY",
    "norwegian": "NO",
    "dutch": "NL",
    "danish": "DK",
    "canadian": "CA",
    "cuban": "CU",
    "venezuelan": "VE",
    "colombian": "CO",
    "nicaraguan": "NI",
    "german": "WG",
    "polish": "PL",
    "swedish": "SW",
    "belgian": "BE",
    "portuguese": "PT",
}

# Words for a side that leave out its allies, where they describe its own units.
NAVIES = {"us": "US", "american": "US", "soviet": "SO", "russian": "SO"}

# Other names for a zone.
SEAS = {"Norway": "Norwegian Sea"}

# Words that have other uses, but mean an attack where they alone link a unit to an enemy.
OPPOSING = r"\b(targets?|vs|versus|against|takes? on)\b"

# What aircraft are called, where the units table gives only a designation.
NICKNAMES = {
    "orion": "P3",
    "viking": "S3",
    "tomcat": "F14",
    "eagle": "F15",
    "falcon": "F16",
    "hornet": "F18",
    "aardvark": "F111",
    "nighthawk": "F117",
    "intruder": "A6",
    "prowler": "E6",
    "hawkeye": "E2",
    "sentry": "E3",
    "harrier": "A8",
    "buff": "B52",
    "badger": "T16",
    "backfire": "T26",
    "bear": "T95 T142",
    "blackjack": "T160",
    "fishbed": "M21",
    "flogger": "M23",
    "fulcrum": "M29",
    "foxhound": "M31",
    "fitter": "S22",
    "fencer": "S24",
    "flanker": "S27",
    "forger": "Y36 Y38",
    "corsair": "A7",
    "phantom": "F4",
    "blinder": "T22",
}

# The same for aircraft whose designations follow no pattern, by the name on the counter.
REPORTING_NAMES = {"BR1150": "atlantic atlantique", "Il-38": "may", "I38": "may"}


@cache
def vocabulary() -> dict[str, tuple[Part, object]]:
    """Each word or phrase, with its kind and its meaning."""
    tables: tuple[tuple[Part, dict[Any, str]], ...] = (
        (Part.FILLER, {"": _FILLER}),
        (Part.ASIDE, _ASIDES),
        (Part.ACTION, _ACTIONS),
        (Part.MODE, _MODES),
        (Part.WAY, _WAYS),
        (Part.ROLE, _ROLES),
        (Part.FLAG, _FLAGS),
        (Part.AMOUNT, _AMOUNTS),
        (Part.PREPOSITION, _PREPOSITIONS),
        (Part.BREAK, _BREAKS),
        (Part.DIRECTION, _DIRECTIONS),
        (Part.WHOSE, {"enemy": "enemy hostile your", "soviet": "soviet russian"}),
        (Part.WHOSE, {"allied": "us american nato allied"}),
        (Part.NUMBER, dict(enumerate(_NUMBERS, 1))),
        (Part.SHARE, {50: "half"}),
    )
    return {
        phrase.replace("_", " "): (part, meaning)
        for part, table in tables
        for meaning, phrases in table.items()
        for phrase in phrases.split()
    }
