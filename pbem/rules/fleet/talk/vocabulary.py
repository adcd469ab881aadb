"""The words of table talk, by kind. The grammar knows only the kinds.

Each entry is a meaning and the ways to say it; `_` joins the words of a phrase. Endings such as
-s and -ing need no entry. The verbs are in `actions.py`, and words for units in `nouns.py`.
"""

from enum import Enum, auto
from functools import cache
from typing import Any

from pbem.core.speech import COURTESIES
from pbem.rules.fleet.talk.actions import ACTIONS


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


_MODES = {
    "fast": "fast high_speed",
    "full speed": "full_speed flank_speed max_speed maximum_speed top_speed best_speed flank"
    " flat_out full_ahead full_steam"
    " all_ahead_full all_ahead_flank ahead_full ahead_flank full_speed_ahead full_steam_ahead"
    " full_throttle full_tilt all_speed",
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
    "port": "port harbor harbour"
    " in_dock in_the_dock at_the_dock at_the_pier at_anchor pierside dockside quayside",
    "airfield": "airfield airbase runway airport aerodrome airstrip air_station",
}

_ROLES = {
    "escort": "escort as_escort as_fighter as_int as_interceptor fighter_escort as_cover"
    " top_cover et_al and_co and_company and_friends"
    " ride_shotgun fly_shotgun as_protection for_protection for_escort for_cover flying_cover"
    " in_company and_consorts consorts"
    " as_a_fighter as_an_interceptor in_the_fighter_role in_the_interceptor_role"
    " etc et_cetera and_chums and_pals and_mates and_the_gang and_crew and_entourage"
    " and_the_boys and_her_friends and_her_group and_her_screen and_screen",
    "support": "jams jamming in_support supporting for_jamming for_ew"
    " go_along goes_along come_along tag_along ride_along along_for_the_ride"
    " jam as_jammer as_support for_support ew_support jamming_support ecm ecm_support in_tow"
    " tagging_along to_jam",
    "escorted": "escorted escorted_by covered_by",
    "strike": "as_strike as_bomber as_atk as_attacker as_attack"
    " as_an_attack as_a_bomber as_a_strike as_an_atk in_the_attack_role in_the_strike_role"
    " in_attack_role in_strike_role in_attack_mode",
    "fighter-bomber": "as_fighter_bomber as_fb",
}

_FLAGS = {
    "group": "task_force task_group tf tfs tg tgs group stack battle_group battlegroup force"
    " surface_group sag cvbg convoy grp flotilla strike_group strike_force formation"
    " lot gang mob bunch crowd pack party team",
    "mission": "mission strategic_air strategic strategic_mission air_mission strat_air"
    " strategic_air_display",
    "ordinal": "second third fourth 2nd 3rd 4th",
    "heading": "phase action_phase",
    "no": "no none without no_action not dont doesnt wont nothing nobody"
    " shant cant_be_bothered no_need_for dispense_with"
    " negative nil"
    " nowt",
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
    " done_for_the_turn rest_of_the_turn rest_of_this_turn end_turn end_of_turn end_my_turn"
    " pass_the_turn pass_my_turn skip_the_turn skip_my_turn",
    "enough": "your_go your_move your_turn end_of_orders thats_all that_is_all thats_it_for"
    " done_with roll roll_away roll_the_weather roll_for_weather roll_for_the_weather"
    " roll_the_dice roll_for_initiative"
    " back_to_you all_yours youre_up carry_on_without_me"
    " over_to_you"
    " thatll_do that_will_do"
    " segment_ends end_of_segment end_segment ends_my_segment end_my_segment",
}

_AMOUNTS = {
    "all": "all every entire whole",
    "both": "both",
    "each": "each apiece separately individually one_at_a_time one_by_one"
    " one_after_the_other one_after_another in_turn in_succession successively independently"
    " separate each_one on_their_own"
    " back_to_back",
    "other": "other remaining rest remainder another else further more other_one",
}

_PREPOSITIONS = {
    "to": "to away_to as_far_as into onto up_to end_in end_at finish_in finish_at"
    " ending_in ending_at ending_up_in ending_up_at finishing_in finishing_at stopping_in"
    " stopping_at all_the_way_to"
    " on_top_of",
    "toward": "toward towards in_the_direction_of in_the_general_direction_of twd twds",
    "away": "away_from",
    "via": "via through thru by_way_of along"
    " passing_through going_through routing_through routed_via",
    "within": "within",
    "near": "near next_to adjacent beside alongside nearby adj",
    "from": "from off out_of based_at based_on based_in",
    "at": "at in on over against vs versus upon aboard between onboard inside across throughout"
    " among amongst"
    " v",
    "for": "for",
    "with": "with using plus including consisting_of comprising containing supported_by"
    " made_up_of composed_of made_of accompanied_by together_with along_with joined_by backed_by"
    " courtesy_of by_means_of employing",
    "except": "except except_for apart_from other_than but excluding minus"
    " bar barring save_for with_the_exception_of but_for",
}

_BREAKS = {
    ",": "",
    "and": "and also",
    "or": "or or_else otherwise failing_that backup fallback alternate alternatively"
    " secondary_target",
    "then": "then afterwards while meanwhile after_that finally lastly followed_by"
    " and_then after_which whereupon thereafter from_there once_there on_arrival upon_arrival"
    " whilst"
    " whence thence following_which and_from_there"
    " in_which during_which",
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
    " thats_it for_me submerged any yet flight_deck"
    " spread_of brace_of stick_of load_of fan_of round_of wave_of full_load_of dose_of taste_of"
    " hail_of from_me from_us on_my_side on_my_end at_my_end me myself needed required necessary"
    " usual standard normal ordinary regular low fast_and_low hard right straight_away at_once"
    " forthwith promptly boldly cautiously stealthily discreetly gently steadily opt elect"
    " decide prefer wish choice option decision go_ahead operation ops job tasked assigned"
    " ordered_to undertake mount stage deliver attempt_to proceed_with aloft airborne overhead"
    " take_off lift_off skies sky waters region brave trusty gallant mighty good_old old big"
    " little poor lone lonely pesky lovely nice quick listen at_periscope_depth on_the_quiet"
    " as_follows that these those this_round this_phase this_go for_this_segment for_the_moment"
    " at_present for_today"
    " announce nominate hereby duly called named which who spot_of bit_of bother bother_with"
    " bother_to vector despatch commit detail designate allot propose"
    " lot_of lots_of had_better selection pop plonk stick park for_company tubes at_this_stage"
    " at_this_point at_this_time launched sent allocated"
    " may_as_well this_day a_bit a_little declaration strike_package full_strike_package"
    " movement_allowance full_movement_allowance value"
    " he invoke expend spend allowance full_allowance how_about what_about as_such"
    " normal_speed cruising_speed standard_speed quiet_speed ordinary_speed combined wholly"
    " therefore happy_to glad_to content_to ring_up rings_up accordingly thus hence"
)

_ASIDES = {
    "own": "my our",
    "them": "it her him them",
    "back": "back",
    "on deck": "on_deck on_the_ground in_the_hangar"
    " in_their_hangars in_its_hangar on_the_tarmac on_the_apron",
    "keep": "keep save",
    "leave": "leave",
    "no attack": "hold_fire hold_her_fire hold_its_fire hold_their_fire no_combat"
    " weapons_tight holding_fire keep_her_powder_dry keep_its_powder_dry keep_their_powder_dry",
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
    "same zone": "same_zone same_area same_sea that_zone",
    "same target": "same_target same_victim",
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

# Words that have other uses, but mean an attack where they alone link a unit to an enemy.
OPPOSING = r"\b(targets?|vs|versus|against|takes? on)\b"


@cache
def vocabulary() -> dict[str, tuple[Part, object]]:
    """Each word or phrase, with its kind and its meaning."""
    tables: tuple[tuple[Part, dict[Any, str]], ...] = (
        (Part.FILLER, {"": _FILLER}),
        (Part.ASIDE, _ASIDES),
        (Part.ACTION, ACTIONS),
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
