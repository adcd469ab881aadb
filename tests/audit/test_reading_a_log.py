"""Each check of a log's file, chain, seal and first event, on both sides of its boundary."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from pbem.core import events as e
from pbem.core.errors import Refused
from pbem.core.log.chain import FORMAT, GENESIS, Codec, hidden
from pbem.referee import seals
from pbem.referee.audit import chain, exports, levels, setup
from pbem.referee.audit.exports import Copy, Header
from pbem.referee.audit.table import check_hosts_rolls
from pbem.referee.audit.verdict import Verdict
from tests.audit.logs import NEUTRAL, PLAYING, STEP, answer, arrival, end, fault_of, finds, roll

SIGNING, OTHER = bytes(32), bytes(range(32))
CREATED = replace(NEUTRAL, host_key=seals.public_key(SIGNING))
VOID, RULED = e.Voided(2, ""), e.Ruled((), e.Ruling("uphold", "", ""))


def copy_of(*events):
    records, head, codec = [], GENESIS, Codec()
    for event in events:
        records.append(codec.encode(event, head))
        head = records[-1].head
    seal = seals.sign(SIGNING, len(events), head)
    return Copy(Header(FORMAT, "g", None, len(events), str(seal)), records)


def linking(copy):
    return fault_of(list, chain.linked(copy))


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([CREATED], ""),
        ([], "event 1: it is missing"),
        ([STEP, CREATED], "event 1: a game is created once"),
        ([CREATED, CREATED], "event 2: a game is created once"),
        ([CREATED, STEP, CREATED], "event 3: a game is created once"),
    ],
)
def test_the_first_event_and_no_other_creates_the_game(events, cause):
    assert finds(linking(copy_of(*events)), cause)


@pytest.mark.parametrize("head", [bytes(32), b"\xff" * 32])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_every_event_must_match_its_hash(number, head):
    copy = copy_of(CREATED, STEP, end())
    copy.records[number - 1] = copy.records[number - 1]._replace(head=head)
    assert f"event {number}: it does not match its hash" in linking(copy)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda record: record, ""),
        (lambda record: record._replace(salt=b"x" * 16), "only its digest"),
        (lambda record: record._replace(payload=record.payload[:-1] + b',"a":1}'), "only its"),
        (lambda record: record._replace(payload=record.payload.replace(b':"', b':" ')), "only its"),
    ],
)
def test_a_hidden_event_carries_nothing_else(change, cause):
    copy = copy_of(CREATED, e.Plan("us"))
    copy.records[1] = change(hidden(copy.records[1]))
    assert finds(linking(copy), cause)


@pytest.mark.parametrize("more", [VOID, RULED])
def test_rulings_and_voids_each_have_the_limit(monkeypatch, more):
    monkeypatch.setattr(chain, "MOST_RULINGS", 2)
    assert not linking(copy_of(CREATED, *[VOID, RULED] * 2, *[STEP] * 3))
    with pytest.raises(Refused, match="over the limit of 2 rulings or voids"):
        linking(copy_of(CREATED, *[more] * 3))


def test_a_line_that_could_not_be_read_is_the_fault_even_if_it_is_the_first():
    header, first, second = exports.encode(copy_of(CREATED, STEP)).splitlines(keepends=True)
    assert "event 1: event 2 stands in its place" in linking(exports.read(header + second))
    assert "event 2: event 1 stands in its place" in linking(exports.read(header + first * 2))


LOG = copy_of(CREATED, STEP, end())
HEADS = [record.head for record in LOG.records]


@pytest.mark.parametrize(
    ("key", "length", "head", "as_its_own", "as_a_report_s"),
    [
        (SIGNING, 3, HEADS[2], "", ""),
        (OTHER, 3, HEADS[2], "not signed with the host's key", "did not sign your seal"),
        (SIGNING, 4, HEADS[2], "event 4: it is missing", "event 4: it is missing"),
        (SIGNING, 9, HEADS[2], "event 4: it is missing", "event 4: it is missing"),
        (SIGNING, 2, HEADS[1], "event 3: it was added after", ""),
        (SIGNING, 1, HEADS[0], "event 2: it was added after", ""),
        (SIGNING, 2, HEADS[2], "event 3: it was added after", "event 2: the host signed two"),
        (SIGNING, 3, HEADS[1], "event 3: the chain does not end", "event 3: the host signed two"),
        (SIGNING, 3, bytes(32), "the chain does not end", "the host signed two"),
        (SIGNING, 3, b"\xff" * 32, "the chain does not end", "the host signed two"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_what_a_seal_shows_of_a_log_of_three_events(key, length, head, as_its_own, as_a_report_s):
    seal = seals.sign(key, length, head)
    sealed = replace(LOG, header=replace(LOG.header, seal=str(seal)))
    assert finds(fault_of(chain.check_seal, sealed, CREATED), as_its_own)
    assert finds(fault_of(chain.check_extends, LOG, CREATED, seal), as_a_report_s)


@pytest.mark.parametrize("change", [{"game": "a"}, {"game": "h"}, {"events": 2}, {"events": 4}])
def test_the_header_names_the_game_and_its_length(change):
    copy = replace(LOG, header=replace(LOG.header, **change))
    assert "another game or length" in fault_of(chain.check_seal, copy, CREATED)
    with pytest.raises(Refused, match="the log is damaged at event 1"):
        levels.opened(copy)


HEADER = exports.encode(replace(LOG, records=[])).strip()


@pytest.mark.parametrize(
    ("limit", "most", "within", "more"),
    [
        ("LARGEST_EXPORT", len(HEADER) + 2, b"\n\n", b"\n"),
        ("MOST_LINES", 2, b"\n\n", b"\n"),
        ("MOST_LINES", 2, b"\r\r", b"\r"),
        ("MOST_LINES", 2, b"\r\n\r\n", b"\r\n"),
        ("LONGEST_LINE", len(HEADER), b"\r\n", b" " * (len(HEADER) + 1)),
        ("LONGEST_LINE", len(HEADER) + 1, b" ", b" "),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_an_export_may_reach_each_limit_and_no_more(monkeypatch, limit, most, within, more):
    monkeypatch.setattr(exports, limit, most)
    assert exports.read(HEADER + within).header == LOG.header
    with pytest.raises(Refused, match=f"limit of {most} "):
        exports.read(HEADER + within + more)


RULES_3 = SimpleNamespace(rules=3, has_had=lambda version: 1 <= version <= 3)
FIRST = replace(NEUTRAL, referee=1)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([FIRST, end(), e.RulesChanged(1, 2)], ""),
        ([NEUTRAL, end(), e.RulesChanged(3, 2), e.StepBegan(3)], ""),
        ([replace(NEUTRAL, referee=0)], "no release"),
        ([replace(NEUTRAL, referee=e.REFEREE + 1)], "no release"),
        ([replace(NEUTRAL, rules=4)], "no release"),
        ([FIRST, e.StepBegan(4)], "no release"),
        ([replace(FIRST, rules=2), e.StepBegan(1)], "go back"),
        ([replace(NEUTRAL, rules=2), end(), e.RulesChanged(1, 2)], "go back"),
        ([NEUTRAL, end(), e.RulesChanged(1, 1)], "go back"),
        ([NEUTRAL, STEP, e.RulesChanged(2, 2)], "cannot begin with an upgrade"),
        ([PLAYING, end(), e.RulesChanged(2, 2)], ""),
        ([PLAYING, end(), e.RulesChanged(2, 2, ("us", "soviet"))], "faces a playing host"),
    ],
)
def test_versions_exist_and_only_rise(events, cause):
    assert finds(fault_of(setup.check_versions, RULES_3, events), cause)


@pytest.mark.parametrize(
    ("table", "sound"),
    [
        ("", True),
        ("a,b\n", True),
        ("a,b\n1,1\n1,1\n", True),
        ("a,a\n1,2\n", False),
        ("a,b\n1,2\n1\n", False),
        ("a,b\n1,2,3\n1,2\n", False),
    ],
)
def test_a_table_has_one_cell_for_each_column(table, sound):
    created = replace(NEUTRAL, components={"map": "a\n1\n", "units": table})
    found = fault_of(setup.check_set_up, RULES_3, created)
    assert finds(found, "" if sound else "its table units")


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([arrival("us"), answer(), roll(1)], ""),
        ([answer("soviet"), roll(1)], ""),
        ([answer(), roll(1, kept=True)], ""),
        ([arrival("soviet"), answer(), roll(1)], "event 2: no order set of us"),
        ([arrival("us"), end(), answer(), roll(1)], "event 3: no order set of us"),
        ([arrival("us"), end("soviet"), answer(), roll(1)], ""),
    ],
)
def test_a_playing_host_s_roll_needs_an_order_set_behind_it(events, cause):
    assert finds(fault_of(check_hosts_rolls, events, "us", Verdict(0)), cause)


@pytest.mark.parametrize(
    ("own", "differing", "cause"),
    [
        (["map"], [], ""),
        (["map", "units"], [], ""),
        (["map", "ports"], [], "it lacks your pack's table ports"),
        (["map"], ["map 0336"], "it differs from your pack, first in map 0336"),
    ],
)
def test_a_game_needs_every_table_of_the_player_s_pack(monkeypatch, own, differing, cause):
    monkeypatch.setattr(setup, "differences", lambda *_: differing)
    game = SimpleNamespace(tables=lambda tables, scenario: tables)
    created = replace(NEUTRAL, components={"map": "", "units": ""})
    found = fault_of(setup.check_packs, game, created, [], dict.fromkeys(own, ""), Verdict(0))
    assert finds(found, cause)
