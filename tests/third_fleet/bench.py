"""A position on a plain test sea, orders as typed, chosen dice, and what came of them.

A position is `"1010+ Gwash F-14A Cnole*; 1011 Zimin**!"`. After a hex, `+` groups its ships.
After a name, `*` is a Local marker, `**` a Strategic one and `!` damage; `NO/F-16` gives the
nation. Aircraft go aboard the carrier before them.

Order lines are parted by ` / `, and `>` marks the other side's. Dice are keyed by how the roll's
purpose starts; any other roll is noted, with its modifiers, and comes to nothing.

Row 10 is open sea, eight hexes from the bases in rows 2 and 18. Zone KA ends at column 20, and
WA, EA, BE and GA follow in a line.
"""

import json

import pytest
from msgspec.structs import replace

from pbem.core.components import rows
from pbem.core.errors import OrderError
from pbem.core.events import GameCreated
from pbem.core.state import clone
from pbem.core.step import Step
from pbem.referee import components
from pbem.rules.third_fleet.action.segments import action_phase
from pbem.rules.third_fleet.events import ActionClosed
from pbem.rules.third_fleet.game import GAME

TABLES = components.shipped("third-fleet")
COUNTERS = rows(TABLES, "units")
SOVIET_NATIONS = ("SO", "PL", "EG", "CU", "NI", "CO", "VE")
DECKS = {row["name"] for row in COUNTERS if row["type"] in ("CV", "AA")}
PLANES = {row["name"] for row in COUNTERS if not row["defense"]}

BASES = """name,hex,nation,country,side,kind,close_aa,zone,entry,distance,source
Home,0210,US,US,allied,both,8,KA,,,owner
Spare,0206,US,US,allied,airfield,2,KA,,,owner
Field,0214,NO,NO,allied,both,6,KA,,,owner
Red,1810,SO,SO,soviet,both,8,KA,,,owner
Outpost,1814,SO,SO,soviet,airfield,4,KA,,,owner
Fort,1818,SO,SO,soviet,defense,4,KA,,,owner
Far,,US,US,allied,airfield,6,KA,0101,15,owner
Remote,,SO,SO,soviet,airfield,6,KA,2010,16,owner
"""
ZONES = """zone,name,neighbours,source
KA,Kamchatka,WA,owner
WA,West Aleutians,KA EA,owner
EA,East Aleutians,WA BE,owner
BE,Bering Sea,EA GA,owner
GA,Gulf of Alaska,BE,owner
"""


def _sea(terrain, closed):
    lines = ["hex,terrain,zone,country,closed,coasts,source"]
    for hex in (100 * row + column for row in range(1, 21) for column in range(1, 31)):
        zone = ("KA", "WA", "EA", "BE", "GA")[sum(hex % 100 > c for c in (20, 23, 26, 28))]
        lines.append(f"{hex:04d},{terrain.get(hex, 'sea')},{zone},,{closed.get(hex, '')},,owner")
    return "\n".join(lines)


class World(Step):
    def __init__(
        self,
        position,
        options="",
        *,
        terrain=(),
        closed=(),
        turn=2,
        map=None,
        more="",
        checked=False,
    ):
        entries, marks = [], []
        for stack in position.split(";"):
            at, *words = stack.split()
            deck = None
            for word in words:
                nation, _, name = word.rstrip("*!").rpartition("/")
                nation = nation or next(row["nation"] for row in COUNTERS if row["name"] == name)
                side = "soviet" if nation in SOVIET_NATIONS else "allied"
                where = deck if name in PLANES and deck else at.rstrip("+")
                entry = {"side": side, "nation": nation, "at": where, "units": [name]}
                entries.append(entry | {"group": at.endswith("+")})
                deck = name if name in DECKS else deck
                marks.append(word)
        text = f'game = "third-fleet"\ntitle = "Case"\nmap = "{map or "pacific"}"\n'
        text += f"turns = 12\noptions = {json.dumps(options.split())}\n{more}\n"
        for entry in entries:
            text += "[[deploy]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in entry.items())
        tables = dict(TABLES)
        if not map:
            hexes = _sea(dict(terrain), dict(closed))
            tables |= {"pacific-hexes": hexes, "pacific-bases": BASES, "pacific-zones": ZONES}
        created = GameCreated("g", GAME.title, "case", text, ("allied", "soviet"), 1, tables, "")
        if checked:
            GAME.check(created)
        super().__init__(GAME, GAME.start(created))
        self.state.turn = turn
        for id, word in zip(list(self.state.units), marks, strict=True):
            self.state.change([id], detected="*" in word, damaged="!" in word)
            self.state.strategic |= {id} if "**" in word else set()
        self.log, self.rolls, self.asked, self.lines, self.dice = [], [], [], [], {}

    def __getitem__(self, id):
        return self.state.units[id]

    def set(self, id, **values):
        """Give a counter other printed values."""
        counter = self[id].counter
        row = counter.row | {name: str(value) for name, value in values.items()}
        self.state.change([id], counter=replace(counter, row=row))
        return self

    def put(self, **fields):
        for name, value in fields.items():
            setattr(self.state, name, value)
        return self

    def on_cap(self, *planes):
        self.state.patrols |= dict.fromkeys(planes, True)
        return self

    def spend(self, holder, box, leaving=0):
        self.state.spent[holder, box] = self.state.boxes[holder][box] - leaving
        return self

    def run(self, rule, orders="", dice=(), side="allied"):
        """Play a phase or segment. Every line must be used."""
        self.log, self.rolls, self.asked = [], [], []
        self.dice = {k: list(v) if isinstance(v, list) else [v] for k, v in dict(dice).items()}
        self.lines = [
            (self.state.enemy(side) if text[0] == ">" else side, text.lstrip("> "))
            for text in orders.split(" / ")
            if text
        ]
        while rule(self):
            pass
        assert not any(self.dice.values()), f"dice left: {self.dice}"
        assert [text for _, text in self.lines if not text.startswith("targets")] == []
        return self

    def do(self, orders, dice=()):
        """A segment of the first unit or group that the orders name."""
        state, name = self.state, orders.split()[1]
        unit = self[state.groups[int(name[2:])][0] if name[:2] in ("TF", "TG") else name]
        state.active, state.moving = unit.side, unit.kind
        return self.run(lambda step: action_phase(step) and state.active, orders, dice, unit.side)

    def next_turn(self):
        ActionClosed().apply(self.state)
        self.state.turn += 1
        return self

    def refuses(self, orders, rule, phase=None, dice=(), side="allied", cause=""):
        """The position is left as it was."""
        before = clone(self.state)
        with pytest.raises(OrderError) as refusal:
            self.run(phase, orders, dice, side) if phase else self.do(orders, dice)
        self.state = before
        assert rule in (refusal.value.rule or refusal.value.cause), refusal.value
        assert cause in refusal.value.reason
        return self

    def write(self, event):
        self.log.append(event)

    def answers(self, questions):
        self.asked += questions
        return [self._answer(question) for question in questions]

    def _answer(self, question):
        language, answer = GAME.language, None
        level = language.level(question.verbs[0])
        for line in [line for line in self.lines if line[0] == question.side]:
            verb = language.verb_of(line[1])
            if verb in question.verbs:
                order = language.parse(line[1], self.state, question.side)
                answer = question.take(order, answer)
                if not question.keeps(order, answer):
                    self.lines.remove(line)
                self.lines += [(question.side, text) for text in question.riders(order, answer)]
                if not question.several:
                    break
            elif level and language.level(verb):
                break
        answer = question.default() if answer is None else answer
        spelt = question.spell(answer)
        assert question.spell(language.answer(question, spelt)) == spelt
        assert question.prompt() and list(question.offers())
        return answer

    def roll(self, purpose, side, rule, read, *, modifiers=(), table="", **more):
        self.rolls.append((purpose, {m.reason: m.value for m in modifiers if m.value}, table))
        return super().roll(purpose, side, rule, read, modifiers=modifiers, table=table, **more)

    def die(self, sides, lowest):
        assert (sides, lowest) == (10, 0)
        for start, faces in self.dice.items():
            if faces and self.rolls[-1][0].startswith(start):
                return len(self.rolls), faces.pop(0), False
        return None

    def events(self, name):
        return [event for event in self.log if type(event).__name__ == name]

    def rolled(self, start):
        return [roll for roll in self.rolls if roll[0].startswith(start)]

    def mods(self, start):
        return self.rolled(start)[-1][1]

    def net(self, start):
        return sum(self.mods(start).values())

    def outcomes(self):
        return [event.outcome.replace("\u2020", "") for event in self.events("Rolled")]

    def marker(self, id):
        return (
            "" if not self[id].detected else "strategic" if id in self.state.strategic else "local"
        )

    def left(self, holder, box):
        return self.state.left(holder, box)

    @property
    def points(self):
        return sum(share.points for share in self.events("AttackDeclared")[-1].shares)

    @property
    def totals(self):
        return [event.total for event in self.events("Totalled")]

    @property
    def shots(self):
        return self.events("TargetsNamed")[-1].points

    @property
    def hurt(self):
        units = self.state.units.values()
        return {unit.id: unit.gone or "damaged" for unit in units if unit.gone or unit.damaged}
