"""A position laid out by hand, with the dice and cards of a test's choosing."""

from collections import deque
from copy import copy
from functools import cache

import pytest
from msgspec.structs import replace

from pbem.core.errors import OrderError
from pbem.core.events import GameCreated, Rolled
from pbem.core.step import Step
from pbem.referee import components
from pbem.rules.spruance_leader.actions import procedures
from pbem.rules.spruance_leader.campaign import outfit
from pbem.rules.spruance_leader.components.box import Box, Scenario
from pbem.rules.spruance_leader.components.cards import LEVELS
from pbem.rules.spruance_leader.components.display import Display
from pbem.rules.spruance_leader.encounter import battle, enemy_actions, enemy_movement
from pbem.rules.spruance_leader.game import GAME
from pbem.rules.spruance_leader.state import Entry, Fight, Turn
from pbem.rules.spruance_leader.units import Commander, Enemy, Helicopter, Ship

TABLES = components.shipped("spruance-leader")
LEYTE, SPRUANCE, RODGERS, SCOTT = FORCE = ("Leyte Gulf", "Spruance", "John Rodgers", "Scott")
SHAKEN, UNFIT = 6, 11  # stress for an Average ship, or for Kinsley when Skilled


@cache
def _box(campaign, length):
    return Box(TABLES, Scenario("x", "x", campaign, length))


def own_box(campaign, length):
    """A box whose cards a test may change."""
    box = copy(_box(campaign, length))
    vars(box).update({name: copy(part) for name, part in vars(box).items()})
    box.display = Display(TABLES)
    return box


class Scripted(Step):
    """A die that the test has not given is a 1, a card the first, and an answer the default."""

    def __init__(self, campaign="north-atlantic", length="short", options=()):
        text = f'game = "x"\ntitle = "x"\ncampaign = "{campaign}"\nlength = "{length}"'
        created = GameCreated("g", GAME.title, "x", text, ("us",), 1, TABLES, "", tuple(options))
        super().__init__(GAME, GAME.start(created))
        self.state.box = self.box = own_box(campaign, length)
        self.dice, self.cards, self.lines = deque(), deque(), deque()
        self.events, self.asked = [], []

    def write(self, event):
        self.events.append(event)

    def roll(self, purpose, side, rule, read, *, sides=6, lowest=1, **more):
        self.face = lowest
        if read.__qualname__.startswith("draw."):
            names = [read(face).text for face in range(1, sides + 1)]
            if self.cards and self.cards[0] in names:
                self.face += names.index(self.cards.popleft())
        elif self.dice and sides > 1:
            self.face = self.dice.popleft()
        return super().roll(purpose, side, rule, read, sides=sides, lowest=lowest, **more)

    def die(self, sides, lowest):
        return len(self.events), self.face, False

    def answers(self, questions):
        question, language, lines = questions[0], GAME.language, []
        self.asked.append(question.kind)
        while self.lines and language.verb_of(self.lines[0]) in question.verbs:
            if question.kind == "actions" and language.level(language.verb_of(self.lines[0])) > 1:
                break
            lines.append(self.lines.popleft())
            if not question.several:
                break
        answer = language.answer(question, lines) if lines else question.default()
        assert language.answer(question, question.spell(answer)) == answer
        return [answer]

    def given(self, script):
        """Numbers are dice, `"=Name"` is a card or counter, and other text is an order."""
        self.events, self.asked = [], []
        self.dice = deque(x for x in script if isinstance(x, int))
        self.cards = deque(x[1:] for x in script if isinstance(x, str) and x[0] == "=")
        self.lines = deque(x for x in script if isinstance(x, str) and x[0] != "=")

    def call(self, rule, *script):
        self.given(script)
        rule(self)
        assert not self.dice, "a die was left over"
        assert not self.cards, "a card was left over"
        assert not self.lines, "an order was left over"
        return self

    def run(self, stage, *script, until=None):
        """Play one stage, or on to the start of another."""

        def play(_):
            self.state.stage = stage
            GAME.step(self)
            while until and self.state.stage != until:
                GAME.step(self)

        return self.call(play, *script)

    def do(self, line, *script):
        def act(_):
            order = GAME.language.parse(line, self.state, "us")
            procedures.carry_out(self, battle.Act(self.state, "us").read(order))

        return self.call(act, *script)

    def stands(self, order, question):
        """The answer that a standing order gives."""
        return question.follow(GAME.language.standing(order, self.state, "us").policy)

    def refuses(self, line, cause):
        with pytest.raises(OrderError, match=cause):
            self.do(line)
        assert not self.events

    def rejects(self, stage, *lines, cause):
        with pytest.raises(OrderError, match=cause):
            self.run(stage, *lines)

    def acts(self, name, *script):
        return self.call(lambda _: enemy_actions.act(self, name), *script)

    def moves(self, name, *script):
        self.call(lambda _: enemy_movement.move(self, self.state.enemies[name]), *script)
        return self.state.enemies[name]

    def again(self, step="slow"):
        self.state.turn = Turn(step)
        return self

    def set(self, *names, **fields):
        for name in names:
            self.state.change(name, **fields)
        return self

    def edit(self, table, key, **fields):
        cards = getattr(self.box, table)
        cards[key] = replace(cards[key], **fields)
        return self

    def lead(self, name, level="Warrior"):
        self.state.commanders[name] = Commander(name, LEVELS.index(level))
        self.state.commander = name
        return self

    def add(self, name, position=0, level="Average", rounds=8):
        level = LEVELS.index(level)
        self.state.ships[name] = Ship(
            name, level, position=position, station=position, foremost=position
        )
        self.state.loaded |= {
            (name, w): rounds for w in self.state.box.carries(name) if w != "Nixie"
        }
        return self

    def embark(self, name, host, cell="", load=("Mk-46",) * 2):
        self.state.helicopters[name] = Helicopter(name, host, cell=cell, load=load)
        self.state.loaded |= {(name, weapon): 4 for weapon in self.state.box.carries(name)}
        return self

    def __getitem__(self, name):
        state = self.state
        return state.enemies.get(name) or state.squadrons.get(name) or state.unit(name)

    def rolls(self, about=""):
        return [e for e in self.events if isinstance(e, Rolled) and about in e.purpose]

    def totals(self, about=""):
        return [roll.total for roll in self.rolls(about)]

    def modifiers(self, about="", index=0):
        return {m.reason: m.value for m in self.rolls(about)[index].modifiers}

    def saw(self, kind):
        return [event for event in self.events if type(event).__name__ == kind]

    def stress(self, *names):
        return [self[name].stress for name in names or FORCE]

    def xp(self, *names):
        return [self[name].xp for name in names or FORCE]


def at_sea(target=14, **more):
    """The task force of the rulebook's target encounter, with plenty of ordnance."""
    t = Scripted(**more)
    state = t.state
    for position, name in enumerate(FORCE, 1):
        t.add(name, position)
    t.lead("Kinsley", "Skilled").embark("Skids", SCOTT)
    state.flagship, state.mission, state.target, state.so = LEYTE, 1, target, 30
    state.deck.discard(target)
    state.log.append(Entry(30, target, ("Kinsley", *FORCE)))
    state.area = t.box.sites[target]
    return t


def in_port(target=14, **more):
    """That task force, about to be fitted out for its first mission."""
    t = at_sea(target, **more).set(*FORCE, position=0)
    t.state.loaded.clear()
    t.state.log, t.state.area = [Entry(30, target)], ""
    return t.call(outfit.assemble)


def fight(*enemies, encounter=0, cc=8, step="slow", **more):
    """Each enemy is "CARD CELL" or "CARD CELL LEVEL". Ships and subs are numbered apart."""
    t = at_sea(**more).again(step)
    t.state.fight = Fight(encounter, cc, counter=5)
    for text in enemies:
        words = text.split()
        level = int(words.pop()) if words[-1].isdigit() else None
        cell, card = words.pop(), " ".join(words)
        kind = "ship" if t.box.enemies[card].kind == "ship" else "sub"
        name = f"{kind} {len(t.state.present(kind)) + 1}"
        t.state.enemies[name] = Enemy(name, card, cell, level=level)
    return t
