import json
import re
import shlex

import pytest
from msgspec.structs import replace

from pbem import OrdersRefused
from pbem.core import events as e
from pbem.core.errors import OrderError
from pbem.core.log.match import Match
from pbem.core.play.adjudication import take_in
from pbem.referee import audit
from pbem.referee.autoplay import autoplay
from tests.audit.conftest import ATTACK
from tests.audit.postbag import latest, send
from tests.support import ROOT, run, start


def unit(game, name):
    return next(unit for unit in game.papers.status()["units"] if unit["name"] == name)


def rolls(game):
    return [event for event in game.match.events if isinstance(event, e.Rolled)]


def holds(game):
    """It verifies now, reloads to the same position, can be finished, and verifies then."""
    assert audit.verify(audit.read(game.export("us"))).ok
    again = Match(game.match.game, game.match.events)
    assert again.game.position(again.state) == again.game.position(game.match.state)
    assert autoplay(game).over
    verdict = game.verify()
    assert set(verdict.levels.values()) == {"passed"}, verdict.first_fault


@pytest.fixture
def hit(duel):
    """Roll 2 is the defense, and roll 3 the hit on Kirov."""
    game = duel(1, 6, mail=True)
    game.submit("us", ATTACK)
    assert unit(game, "Kirov")["status"] == "damaged"
    return game


def test_a_dispute_by_mail_reaches_everyone_and_the_referee_upholds_by_mail(host, hit):
    assert send(host, "soviet", "dispute roll 3 because Kirov was hidden.") == "accepted"
    for person in ("us", "soviet", "referee"):
        assert "Soviet disputes roll 3, because Kirov was hidden." in latest(host, person)
    assert "Roll 3 is in dispute" in latest(host, "us")
    send(host, "referee", "rule duel uphold 3 because she was detected (9.2)")
    told = latest(host, "us")
    assert "Ruling by the referee: uphold roll 3, because she was detected (9.2)" in told
    assert "in dispute" not in told and unit(hit, "Kirov")["status"] == "damaged"
    holds(hit)


def test_a_corrected_modifier_keeps_its_die_and_the_void_events_stay_readable(host, hit):
    before = list(hit.match.events)
    result = run(host.home, "rule", "duel", "modify", 3, "-9", "because", "of chaff")
    assert "modify roll 3 by -9, because of chaff" in result.stdout
    hit.refresh()
    old, new = rolls(hit)[2], rolls(hit)[-1]
    assert (new.number, new.value, new.kept, new.total) == (3, 6, True, old.total - 9)
    assert unit(hit, "Kirov")["status"] == "ok"
    assert hit.match.events[: len(before)] == before
    assert hit.match.ledger.waiting == {"soviet": "segment"}
    assert "(void) Kirov is damaged" in hit.papers.log()
    assert "-9  of chaff (ruling)" in hit.roll(3).text()
    hit.rule("correct roll 3 +9 because there was no chaff")
    assert unit(hit, "Kirov")["status"] == "damaged"
    holds(hit)


def test_a_replay_keeps_every_later_choice_and_die_that_still_fits(host):
    game = start(host, "sixth-fleet/4", options=["logistics"])
    autoplay(game, turns=2)
    status, thrown = game.papers.status(), [(r.number, r.value) for r in rolls(game)]
    game.rule("replay from roll 1 because we want to see")
    assert [(roll.number, roll.value) for roll in rolls(game) if roll.kept] == thrown
    assert game.papers.status() | {"events": 0} == status | {"events": 0}
    holds(game)


def test_a_rewind_cancels_orders_and_rolls_fresh_dice(hit):
    hit.submit("us", "next turn\nsegment surface\nactivate Deyo\nmove to 0625")
    key = hit.roll(3).derivation.key
    hit.rule("rewind to roll 3 because the wrong ships fired")
    assert unit(hit, "Kirov")["status"] == "ok"
    assert hit.match.ledger.waiting == {"us": "segment"}
    assert not hit.match.ledger.plan("us").lines
    hit.submit("us", ATTACK)
    assert [(roll.number, roll.kept) for roll in rolls(hit)[3:]] == [(4, False), (5, False)]
    assert hit.roll(5).derivation.key != key and hit.roll(3).void
    holds(hit)


def test_a_finished_game_can_be_rewound(hit):
    autoplay(hit)
    with pytest.raises(OrderError, match="over"):
        hit.rule("amend Kirov defense 9 because it is printed so")
    hit.rule("rewind to event 3 because we start again")
    assert not hit.match.over and hit.match.turn == 1
    holds(hit)


def test_both_players_rule_by_consent(host, hit):
    send(host, "soviet", "rule correct Kirov undamaged because we misread the table")
    assert unit(hit, "Kirov")["status"] == "damaged"
    assert "Soviet proposes a ruling" in latest(host, "us")
    assert send(host, "soviet", "rule accept") == "refused: faulty orders"
    send(host, "us", "rule decline")
    assert send(host, "us", "rule accept") == "refused: faulty orders"
    send(host, "soviet", "amend Kirov defense 19 because my counter says so")
    assert send(host, "us", "Rule Accept") == "accepted"
    assert "Ruling by Soviet and US: amend units SO Kirov CG defense to 19" in latest(host, "us")
    holds(hit)


@pytest.mark.parametrize(
    ("text", "name", "key", "value"),
    [
        ("Kirov undamaged", "Kirov", "status", "ok"),
        ("Deyo damaged", "Deyo", "status", "damaged"),
        ("Deyo at 0625", "Deyo", "hex", "0625"),
        ("Deyo sunk", "Deyo", "status", "sunk"),
        ("Deyo undetected", "Deyo", "notes", ("activated",)),
    ],
)
def test_a_unit_is_corrected(hit, text, name, key, value):
    assert unit(hit, name)[key] != value
    hit.rule(f"correct {text} because it is so")
    assert unit(hit, name)[key] == value
    holds(hit)


def test_a_rewind_voids_a_later_correction_but_not_an_amendment(hit):
    hit.rule("amend Deyo defense 17 because it is printed so")
    hit.rule("correct Deyo at 0625 because it is so")
    with pytest.raises(OrderError, match="corrected since"):
        hit.rule("modify 3 +1 because of it")
    hit.rule("rewind roll 2 because of it")
    assert (unit(hit, "Deyo")["hex"], unit(hit, "Deyo")["defense"]) == ("0626", 17)
    holds(hit)


def test_an_amendment_in_mid_step_counts_only_from_then_on(host, duel):
    game = duel(1, 6)
    game.submit("us", f"{ATTACK}\nstop")
    before = len(game.match.events)
    run(host.home, "amend", "duel", "units", "kirov", "damaged_defense", 19, "because", "of it")
    game.rule("amend Kirov defense 19 because of it")
    assert (unit(game, "Kirov")["status"], unit(game, "Kirov")["defense"]) == ("damaged", 19)
    assert game.papers.status(at=before)["units"][-1]["defense"] != 19
    game.submit("us", "move to 0625")
    assert not game.match.void
    game.rule("replay 3 because Kirov had 19 all along")
    assert unit(game, "Kirov")["status"] == "ok" and rolls(game)[-1].value == 6
    assert unit(game, "Deyo")["hex"] == "0625"
    holds(game)


def test_an_amended_chart_cell_is_read_and_credited_to_the_owner(duel):
    game = duel(1, 6)
    game.submit("us", ATTACK)
    roll = rolls(game)[-1]
    game.rule(f"amend combat attack {roll.total} {roll.table.split()[1]} 0 because it is printed")
    game.rule("replay 3 because of that")
    assert (rolls(game)[-1].source, unit(game, "Kirov")["status"]) == ("owner", "ok")
    holds(game)


def test_an_amended_hex_and_hexside_bar_the_way(duel):
    game = duel()
    west, north = (f"segment surface\nactivate Deyo\nmove {path}" for path in ("0626 0625", "0726"))
    game.check("us", west), game.check("us", north)
    game.rule("amend hexside 0626 W closed because there is a reef")
    game.rule("amend hexes 0726 terrain land because there is an island")
    for orders in (west, north):
        with pytest.raises(OrdersRefused, match="land"):
            game.check("us", orders)
    game.rule("amend hexside 0625 e open because there is no reef")
    game.submit("us", west)
    holds(game)


def test_an_option_and_a_roster_are_amended(duel):
    def boxes():
        roster = game.match.game.roster(game.match.state, "us")
        rows = (row for section in roster.sections for row in section.rows if row.name == "Deyo")
        return {track.label: (track.boxes, track.spent) for row in rows for track in row.tracks}

    game = duel()
    game.rule("amend option logistics on because we are ready")
    game.submit("us", ATTACK)
    game.rule("amend rosters Deyo ssm 7 because it is printed so")
    assert boxes()["SSM"] == (7, 1)
    game.rule("correct Deyo spent 3 ssm because she fired before")
    assert boxes()["SSM"] == (7, 3)
    holds(game)


def test_one_refused_order_is_allowed_once_by_consent(duel):
    game = duel()
    far = "segment surface\nactivate Deyo\nmove to 0633"
    with pytest.raises(OrdersRefused, match=r"5\.1"):
        game.submit("us", far)
    game.submit("us", "rule allow Move To 0633 because the errata give her more speed")
    game.submit("soviet", "rule accept")
    with pytest.raises(OrdersRefused):
        game.submit("us", far.replace("0633", "0634"))
    with pytest.raises(OrdersRefused):
        game.submit("us", f"{far}\nactivate Wnwrt\nmove to 0633")
    game.submit("us", f"{far}\nhalt\nstop")
    assert unit(game, "Deyo")["hex"] == "0633"
    with pytest.raises(OrdersRefused):
        game.submit("us", "activate Wnwrt\nmove to 0633")
    game.rule("replay 1 because an allowed order must survive it")
    assert unit(game, "Deyo")["hex"] == "0633"
    holds(game)


def test_an_allowed_order_under_two_forces_is_allowed_for_the_first(duel):
    game = duel()
    game.rule("correct Wnwrt at 0625 because she has moved")
    game.rule("allow us move to 0633 because the errata give her more speed")
    game.submit("us", "Deyo and Wnwrt move to 0633")
    assert unit(game, "Deyo")["hex"] == "0633" != unit(game, "Wnwrt")["hex"]
    assert game.verify().ok


@pytest.mark.parametrize(
    ("ruled", "moves", "outcome"),
    [
        ("0633", "move to 0633", "verified"),
        ("0625", "move to 0633", "unchecked"),
        ("0633", "move to 0633\nmove to 0626", "unchecked"),
    ],
)
def test_a_ruling_covers_no_other_order_of_a_sealed_side(duel, monkeypatch, ruled, moves, outcome):
    def allow_every_move(match, planner, sent):
        sent.lines = [replace(line, allowed=line.verb == "move") for line in sent.lines]
        return take_in(match, planner, sent)

    game = duel()
    game.rule(f"allow us move to {ruled} because of the errata")
    with monkeypatch.context() as patch:
        patch.setattr("pbem.referee.decide.orders.take_in", allow_every_move)
        game.submit("us", f"segment surface\nactivate Deyo\n{moves}\nhalt\nstop")
    verdict = audit.verify(audit.read(game.export("soviet")))
    assert verdict.outcome == outcome
    assert verdict.remarks[0][1] == f"a ruling by the referee: allow us move to {ruled}"


def test_an_attack_from_out_of_range_can_be_allowed(duel):
    game = duel()
    game.rule("correct Kirov at 0636 because she has moved")
    orders = ATTACK.replace("0627", "0636")
    with pytest.raises(OrdersRefused, match="hexes away"):
        game.submit("us", orders)
    game.rule("allow us ssm 0636: Kirov because these are Tomahawks")
    game.submit("us", orders)
    assert rolls(game)[-1].purpose == "SSM on Kirov"
    holds(game)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("uphold 3", "reason is missing"),
        ("uphold 9 because x", "no roll 9"),
        ("overturn 3 because x", "not a ruling"),
        ("modify 1 +1 because x", "takes no modifier"),
        ("modify 3 0 because x", "modifier is from 1"),
        ("modify 3 +21 because x", "from 1 to 20"),
        ("modify 3 -21 because x", "from -20"),
        ("rewind event 1 because x", "had not begun"),
        ("rewind event 9999 because x", "no event 9999"),
        ("correct Kirvo sunk because x", "did you mean Kirov"),
        ("correct Kirov at 0101 because x", "only on water"),
        ("amend Kirvo defense 9 because x", "did you mean Kirov"),
        ("amend Kirov defense nine because x", "not a whole number"),
        ("amend hexes 0626 zone XX because x", "XX"),
        ("amend hexes 0626 terrain land because x", "0626"),
        ("amend option slow-fuel on because x", "needs logistics"),
        ("amend because x", "names no cell"),
        ("allow move to 0633 because x", "whose order"),
        ("accept", "no ruling has been proposed"),
    ],
)
def test_a_faulty_ruling_names_its_cause_and_changes_nothing(host, hit, text, cause):
    result = run(host.home, "rule", "duel", *text.split())
    assert result.exit_code == 1 and cause in result.stderr
    assert host.store.length("duel") == len(hit.match.events)


def test_the_walk_through_in_the_manual(host, hit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "disputes.md").read_text("utf-8").partition("## Rulings")[0]
    commands = re.findall(r"(?m)^    pbem (.*)", page)
    assert len(commands) >= 5
    for command in commands:
        assert run(host.home, *shlex.split(command.replace("SEAL", hit.seal()))).exit_code == 0
    status = json.loads(run(host.home, "status", "duel", "--json").stdout)
    assert status["units"][-1]["status"] == "ok"


def test_a_3rd_fleet_counter_is_amended_and_corrected(host):
    game = start(host, "third-fleet/1")
    name = next(u["name"] for u in game.papers.status()["units"] if u["defense"])
    game.rule(f"amend units {name} defense 17 because it is printed so")
    game.rule(f"correct {name} detected because she was seen")
    assert unit(game, name)["defense"] == 17 and "detected" in " ".join(unit(game, name)["notes"])
    assert game.verify().ok
