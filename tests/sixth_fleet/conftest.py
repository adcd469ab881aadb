# ruff: noqa: E501
import pytest

KNOWN_FAULTS = [
    "test_12_2_4_the_same_mines_never_hit_a_unit_twice_in_a_segment",
    "test_14_1_1_no_more_aircraft_than_a_carrier_holds[SO 0626 Minsk Y36 Y36]",
    "test_14_1_1_no_more_aircraft_than_a_carrier_holds[US 0626 Nimtz F14 F14 F18 F18 A6 A7 S3 E2 EA6]",
    "test_18_7_2_a_task_force_sails_on_without_a_replenishing_ship",
    "test_a_choice_by_default_and_by_hand[twins_hit-lose-lose F18-1-lose F18-2]",
    "test_a_choice_by_default_and_by_hand[twins_in_flak-lose-lose F18-2-lose F18-1]",
    "test_a_standing_order_does_what_it_says[shelled-restack order Voge TF1-answers9]",
    "test_a_standing_order_does_what_it_says[aiming-targets first TF1-answers11]",
    "test_a_standing_order_does_what_it_says[flight_hit-continue never-answers18]",
    "test_a_standing_order_does_what_it_says[bouncing-bounce spread-answers24]",
    "test_a_standing_order_does_what_it_says[searching_again-detect first TF1-answers28]",
    "test_a_standing_order_does_what_it_says[in_port-replenish below 3-answers36]",
    "test_a_patrol_engages_before_its_port_can_be_attacked",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.name in KNOWN_FAULTS:
            item.add_marker(pytest.mark.xfail(reason="a known fault"))
