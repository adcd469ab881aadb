"""What units and bases are worth to default choices and offers."""

import pytest

from pbem.rules.third_fleet import stakes as third
from tests.third_fleet.bench import World


def test_a_3rd_fleet_ship_is_worth_its_cargo_until_it_has_delivered():
    w = World("1010 Grman", more='objectives = [{ side = "allied", primary = ["1011"] }]')
    laden = third.prize(w.state, w["Grman"])
    empty = third.prize(w.put(delivered={"Grman": 10}).state, w["Grman"])
    assert (laden - empty, int(empty)) == (pytest.approx(10), 2)  # 14.0


def test_a_3rd_fleet_site_is_worth_its_points_and_an_airfield_its_aircraft_too():
    award = 'victory.awards = [{ side = "allied", points = 2, bases = "Red" }]'
    state = World("Red Su-24 Su-27; Outpost Tu-26", more=award).state
    port, field, other = (
        third.raid_prize(state, "allied", *site)
        for site in ((1810, "port"), (1810, "airfield"), (1814, "airfield"))
    )
    assert port == 2 and field - port == pytest.approx(2 * other) and 0 < other < 1
