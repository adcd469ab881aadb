"""A game of Sixth Fleet in memory: a position, orders as typed, scripted dice, the outcome.

A position is one string to a hex: `"US 0626 Nimtz F14 Deyo* Voge!"`. `*` marks a unit detected and
`!` damaged; `T16/RCN` gives the type of a shared name; aircraft go aboard the carrier before them.

The combat tables are blank unless a case fills them with one `result`, `shield` or `air` cell, so
that it does not hang on a stand-in. Worked examples pass `book=True` for the shipped tables.
"""

import csv
import io
import json
from datetime import UTC, datetime
from functools import cache

import pytest

from pbem.core import events as e
from pbem.core.components import rows
from pbem.core.errors import OrdersRefused
from pbem.core.log.match import Match
from pbem.core.play.adjudication import Adjudication, planner_of
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.referee import components, library
from pbem.referee.decide.decision import Decision
from pbem.referee.decide.inputs import Orders
from pbem.referee.decide.orders import examine
from pbem.referee.keys import Keys
from pbem.rules.fleet.state import UNPLACED

GAME = library.game_of("sixth-fleet")
TABLES = dict(components.shipped("sixth-fleet"))
SIDES = ("us", "soviet")
SOVIET_NATIONS = ("SO", "LB", "SY")
INITIATIVE = "4.1"
UNEVENTFUL = {"22.1": 1, "16.1": 1, "16.2": 6, "16.3": 1, "17.3": 1, "17.4": 1}
LOGISTICS = ["logistics"]
SUNK = {"gone": "sunk"}

COUNTERS = rows(TABLES, "units")
CARRIERS = {row["name"] for row in COUNTERS if row["type"] == "CV"}


def position(*hexes, rules="", advanced=0, **setting):
    """A game that has not begun, for orders that come before the Action Phase.

    `advanced` is a scenario's number, for its rules without its cards. Nations that have no line
    are then neutral; `"IT 0626"` makes Italy an ally with no forces.
    """
    entries = [{"side": "us", "nation": "US"}, {"side": "soviet", "nation": "SO"}]
    entries = [entry | {"hex": "0626", "units": []} for entry in entries]
    marks = []
    for line in hexes:
        nation, hex, *words = line.split()
        side, carrier = SIDES[nation in SOVIET_NATIONS or nation.islower()], ""
        nation = nation.upper()  # in lower case, it is on the Soviet side
        entries.append({"side": side, "nation": nation, "hex": hex, "units": []})
        for word in words:
            name = word.rstrip("*!").replace("/", " ")
            entries.append({"side": side, "nation": nation, "hex": hex, "units": [name]})
            entries[-1] |= {"carrier": carrier} if carrier else {}
            carrier = name if name in CARRIERS else carrier
            marks.append({"detected": "*" in word, "damaged": "!" in word})
    text = f'game = "sixth-fleet"\ntitle = "Case"\nturns = {36 if advanced else 12}\n'
    terms = f"advanced = {{ column = {advanced}, cards = false }}"
    text += terms if advanced else 'victory.levels = [{ result = "Draw" }]'
    text += f"\n[rules]\n{rules}\n"
    for entry in entries:
        text += "[[deploy]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in entry.items())
    return Battle(text, marks=dict(enumerate(marks)), **{"turn": 2} | setting)


def play(*hexes, us="", soviet="", dice=(), **setting):
    """Played from the start of the turn, a PM one by default, until someone is asked."""
    return position(*hexes, **setting).begin(us, soviet, dice)


def scenario(number, **setting):
    return Battle(library.scenario(f"sixth-fleet/{number}").text, **setting)


def at(hex, detected=True):
    return {"hex": hex, "detected": detected}


def check_set_up(g, turns, *sides):
    """Each side's stacks as the rulebook lists them, and the length of a game with no orders."""
    for side, listed in zip(SIDES, sides, strict=True):
        stacks = [stack.split() for stack in listed.split(";")]
        wanted = [(int(hex), name) for hex, *names in stacks for name in names]
        assert sorted((u.hex, u.counter.name) for u in g.state.find(side)) == sorted(wanted)
    g.finish()
    assert (g.state.turn, g.hurt) == (turns, {})


class Battle:
    def __init__(
        self,
        text,
        *,
        turn=1,
        first="us",
        initiative=(),
        options=(),
        marks=None,
        units=None,  # unit to the fields that differ from the scenario's
        mines=None,
        spent=None,  # holder to its boxes already crossed off
        counters=None,  # counter to the values that differ from the shipped ones
        book=False,
        result=0,
        shield=0,
        air="0/0",
        state=None,  # fields of the state that differ from the start
        faces=None,  # rule to the face that its rolls always show; they take no scripted die
    ):
        tables = TABLES | ({} if book else _uniform(result, shield, air))
        if counters:
            tables["units"] = _table(row | counters.get(row["name"], {}) for row in COUNTERS)
        created = e.GameCreated(
            "case", GAME.title, "case", text, SIDES, GAME.rules, tables, "", tuple(options)
        )
        GAME.check(created)
        self.match = match = Match(GAME, [created])
        fields, state = state or {}, match.state
        for name, value in fields.items():
            setattr(state, name, value)
        self.faces = UNEVENTFUL | (faces or {})
        state.turn = turn
        state.mines.update(mines or {})
        for index, id in enumerate(list(state.units)):
            state.change([id], **(marks or {}).get(index, {}) | (units or {}).get(id, {}))
        for holder, boxes in (spent or {}).items():
            state.spent.update({(holder, box): count for box, count in boxes.items()})
        match.base = clone(state)
        self.initiative, self.usual = list(initiative), 2 if first == "us" else 1
        self.us, self.soviet = (Player(self, side) for side in SIDES)

    def begin(self, us="", soviet="", dice=()):
        for player, text in ((self.us, us), (self.soviet, soviet)):
            if self.state.time == "AM" and "mission " not in text:
                text += "; mission none"
            if text:
                player.send(text)
        return self.run(dice)

    def run(self, dice=()):
        """Scripted dice must all be used, and no more. With none, every die is a 1."""
        match = self.match
        planners = {side: planner_of(match, side) for side in SIDES}
        step = _Scripted(match, planners, self, dice)
        waiting = step.run()
        assert not step.dice, f"dice left over: {step.dice}"
        for planner in planners.values():
            match.append(planner.plan())
        match.append(e.Adjudicated("", match.turn, waiting, ()))
        return self

    def pass_until(self, reached):
        """Whoever is asked takes the default."""
        while not reached() and not self.match.over:
            getattr(self, next(iter(self.asked)))("pass")
        return self

    def wait_for(self, side, kind="segment"):
        return self.pass_until(lambda: self.asked.get(side) == kind)

    def skip_to(self, turn):
        return self.pass_until(lambda: self.state.turn >= turn)

    def finish(self):
        return self.pass_until(lambda: False).match.ledger.ending

    @property
    def state(self):
        return self.match.state

    @property
    def asked(self):
        return self.match.ledger.waiting

    def __getitem__(self, id):
        return self.state.units[id]

    def events(self, *kinds):
        return [event for event in self.match.events if type(event).__name__ in kinds]

    def answers(self, kind):
        return [line for a in self.events("Answered") if a.kind == kind for line in a.lines]

    def rolled(self, rule):
        return [roll for roll in self.events("Rolled") if roll.rule == rule]

    def phases(self, turn):
        return [event.phase for event in self.events("PhaseBegan") if event.turn == turn]

    def left(self, holder, box):
        return self.state.left(holder, box)

    @property
    def spent(self):
        return {f"{holder} {box}": n for (holder, box), n in self.state.spent.items() if n}

    @property
    def hurt(self):
        """Every unit that is damaged or gone."""
        units = [unit for unit in self.state.units.values() if unit.gone != UNPLACED]
        return {u.id: u.gone or "damaged" for u in units if u.gone or u.damaged}

    @property
    def detected(self):
        return {unit.id for unit in self.state.units.values() if unit.detected}

    @property
    def rolls(self):
        return [
            roll
            for roll in self.events("Rolled")
            if roll.rule != INITIATIVE and not self.faces.get(roll.rule)
        ]

    @property
    def modifiers(self):
        return [roll.total - roll.value for roll in self.rolls]

    @property
    def totals(self):
        """Each defense total, and each side's anti-air in an air combat, attacker first."""
        return [event.total for event in self.events("Totalled")]

    @property
    def shots(self):
        """The points on each target, attack by attack."""
        return [event.points for event in self.events("TargetsNamed")]

    @property
    def engagements(self):
        return [(event.station, event.range) for event in self.events("CapEngaged")]


class Player:
    """Orders are separated by semicolons."""

    def __init__(self, battle, side):
        self.battle, self.side = battle, side

    def examine(self, text):
        decision = Decision(self.battle.match, Keys(b"", {}), datetime.now(UTC))
        return examine(decision, Orders(self.side, text.replace(";", "\n")))

    def send(self, text):
        match, plan = self.battle.match, self.examine(text).decision.planner(self.side).plan()
        for event in (e.OrdersArrived(self.side, ""), e.OrdersSealed(self.side, text), plan):
            match.append(event)

    def __call__(self, text, *dice):
        self.send(text)
        return self.battle.run(dice)

    def refused(self, text, rule, cause=""):
        with pytest.raises(OrdersRefused) as refusal:
            self.examine(text)
        assert refusal.value.errors[0].rule.split(",")[0] == rule, refusal.value
        assert cause in refusal.value.errors[0].reason


class _Replay(Step):
    def restart(self, reason, base, tail):
        raise AssertionError(reason)


class _Scripted(Adjudication):
    def __init__(self, match, planners, battle, dice):
        super().__init__(match, b"", planners)
        self.battle, self.dice, self.scripted = battle, list(dice), bool(dice)

    def begin(self):
        """The step just played must come out the same from the log alone."""
        match = self.match
        if match.step_start:
            _Replay(match.game, match.base).resume(match.base, match.tail)
        super().begin()

    def roll(self, purpose, side, rule, *more, **named):
        self.rolling = purpose, rule
        return super().roll(purpose, side, rule, *more, **named)

    def die(self, sides, lowest):
        battle, (purpose, rule) = self.battle, self.rolling
        if rule == INITIATIVE:
            face = battle.initiative.pop(0) if battle.initiative else battle.usual
        elif battle.faces.get(rule):
            face = battle.faces[rule]
        else:
            assert self.dice or not self.scripted, f"no die is scripted for {purpose}"
            face = self.dice.pop(0) if self.dice else 1
        return self.match.ledger.rolls + 1, face, False


def _table(table):
    table, text = list(table), io.StringIO()
    writer = csv.DictWriter(text, table[0])
    writer.writeheader()
    writer.writerows(table)
    return text.getvalue()


@cache
def _uniform(result, shield, air):
    def filled(row, cell):
        return {column: cell if column[0].isdigit() else old for column, old in row.items()}

    cells = {"attack": result, "defense": shield}
    return {
        "combat": _table(filled(row, cells[row["scale"]]) for row in rows(TABLES, "combat")),
        "air_combat": _table(filled(row, air) for row in rows(TABLES, "air_combat")),
    }
