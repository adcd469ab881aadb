"""Ordering a stack under attack, and sharing an attack's points among targets."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pbem.core.errors import Illegal, NoGround, Unreadable
from pbem.core.hexes import label
from pbem.core.offers import Offer
from pbem.core.questions import Question
from pbem.core.words import Words
from pbem.rules.fleet.names import (
    Name,
    among,
    fold,
    listed,
    members,
    names_of,
    pick,
    read_enemies,
    read_name,
    read_names,
)
from pbem.rules.fleet.questions import answer_offers, ranking_policy
from pbem.rules.fleet.state import FleetState, ids
from pbem.rules.fleet.units import Unit

MOST_SUPPORT = 3


class Aim(NamedTuple):
    """A target as ordered: `Kirov`, `Kirov 12`, `Kirov 50%`, `Kirov 12 +1`."""

    name: Name
    points: int = 0
    percent: bool = False
    support: int = 0  # Tactical Coordination units

    def __str__(self) -> str:
        points = f" {self.points}{'%' if self.percent else ''}" if self.points else ""
        return f"{self.name.typed}{points}" + (f" +{self.support}" if self.support else "")


class Shot(NamedTuple):
    target: str  # a unit, or a base's name
    points: int
    support: int = 0


def read_aims(
    words: Words, state: FleetState, side: str, until: Sequence[str] = ()
) -> tuple[Aim, ...]:
    aims = []
    while words and words.peek() not in until:
        if words.accept("or", "and", "else"):
            continue
        if (hex := state.theatre.places.get(fold(words.peek()), 0)) in state.bases:
            name = Name(words.next(""), (state.base_name(hex),))
        else:
            name = read_name(words, state, state.enemy(side))
        points, percent = 0, words.peek().endswith("%")
        if percent:
            points = Words(words.next("").rstrip("%")).number("a share", 1)
        elif words.at_number() and not words.peek().startswith("+"):
            points = words.number("a number of points", 1)
        support = words.number("a number of units") if words.peek().startswith("+") else 0
        aims.append(Aim(name, points, percent, support))
    if sum(aim.support for aim in aims) > MOST_SUPPORT:
        raise Illegal("at most three coordination units help in one combat", "10.1", "lower the +")
    return tuple(aims)


def read_targets(words: Words, state: FleetState, side: str) -> tuple[Aim, ...]:
    if not words:
        raise Unreadable("a target is missing")
    return read_aims(words, state, side)


def share_out(total: int, weights: Sequence[float]) -> list[int]:
    """Whole points in proportion, at least 1 each. Too few points leave out the last."""
    weights = weights[:total]
    points = [max(1, int(total * weight / sum(weights))) for weight in weights]
    while excess := sum(points) - total:
        gaps = [points[i] - total * w / sum(weights) for i, w in enumerate(weights)]
        if excess < 0:
            points[gaps.index(min(gaps))] += 1
        else:
            points[max((i for i, p in enumerate(points) if p > 1), key=gaps.__getitem__)] -= 1
    return points


class Allocate(Question[FleetState, tuple[Shot, ...]]):
    candidates: Sequence[str]  # the most valuable first
    total: int
    full: int  # what the force would have had with no losses, which an order may have counted on
    most: int  # targets; 0 for any number
    cites: str  # the weapon's rule, for its errors

    kind = "targets"
    about_enemy = True
    rule = "10.4"
    verbs = ("targets",)
    automatic = "if the attack names no target, everything on the most valuable"
    policies = ("first UNITS",)

    def prompt(self) -> str:
        return f"Share {self.total} points among {', '.join(self.candidates)}."

    def idle(self) -> bool:
        return len(self.candidates) == 1

    def default(self) -> tuple[Shot, ...]:
        return (Shot(self.candidates[0], self.total),)

    def offers(self) -> list[Offer]:
        return answer_offers(self, *(self.follow(names_of([id])) for id in self.candidates))

    def read(self, order: tuple[Aim, ...]) -> tuple[Shot, ...]:
        """A bare list is ranked: all goes on the first that can be hit. Numbers split it."""
        split, rule = any(aim.points for aim in order), self.cites
        found: dict[str, Aim] = {}
        for aim in order:
            named = members(self.state, aim.name)
            target = next((id for id in self.candidates if id in named and id not in found), None)
            if target:
                found[target] = aim
            elif any(id in found for id in named):
                raise Illegal(f"{aim.name.typed} is named twice", rule, "name each target once")
            elif split and any(
                id not in self.state.units or self.state.living([id]) for id in named
            ):
                raise self._no_target(aim)
        if not found:
            raise self._no_target(order[0])
        if not split:
            target, aim = next(iter(found.items()))
            return (Shot(target, self.total, aim.support),)
        if 0 < self.most < len(order):
            limit = "only one target" if self.most == 1 else f"at most {self.most} targets"
            raise Illegal(f"this attack can have {limit}", rule, "drop one")
        weight = dict(zip(order, self._weights(order), strict=True))
        points = share_out(self.total, [weight[aim] for aim in found.values()])
        return tuple(Shot(id, p, found[id].support) for id, p in zip(found, points, strict=False))

    def _weights(self, order: Sequence[Aim]) -> list[float]:
        given = [aim.points * (self.total / 100 if aim.percent else 1) for aim in order]
        bare = given.count(0)
        rest = self.total - sum(given)
        over = sum(given) + bare > max(self.full, self.total) + 0.01
        rounding = 0.015 * self.total if any(aim.percent for aim in order) else 0
        if over or (not bare and rest > rounding):
            raise Illegal(
                f"the attack has {self.total} points, and {sum(given):g} are given{self.lack()}",
                self.cites,
                "make them add up, or leave the last number out",
            )
        return [points or max(rest / bare, 1) for points in given]

    def lack(self) -> str:
        """Why it has fewer points than its player may think, as the end of a sentence."""
        return ""

    def _no_target(self, aim: Aim) -> NoGround:
        fix = f"choose from {', '.join(self.candidates)}"
        return NoGround(f"{aim.name.typed} is not a target of this attack", self.cites, fix)

    def spell(self, answer: tuple[Shot, ...]) -> tuple[str, ...]:
        aims = (Aim(Name(shot.target, ()), shot.points, False, shot.support) for shot in answer)
        return (f"targets {', '.join(map(str, aims))}",)

    policy = ranking_policy(read_enemies)

    def follow(self, policy: tuple[Name, ...]) -> tuple[Shot, ...] | None:
        target = next((id for id in listed(self.state, policy) if id in self.candidates), None)
        return (Shot(target, self.total),) if target else None

    def subjects(self) -> Sequence[str]:
        return self.candidates


class Reallocate(Allocate):
    """After losses to defensive fire: fewer points, the same targets."""

    shots: Sequence[Shot]
    floors: Mapping[str, int] = {}  # nuclear points, which cannot move

    kind = "reallocate"
    rule = "10.5"
    automatic = "cut from the last-named target, leaving it 1"
    policies = ("protect UNITS",)

    @classmethod
    def lacks(cls, state: FleetState) -> str:
        bombers = any(unit.counter.row["bombing"] for unit in state.units.values())
        return "" if bombers else "aircraft that can bomb"

    def prompt(self) -> str:
        return f"Your bombers now have {self.total} points for {', '.join(self.candidates)}."

    def moot(self) -> bool:
        return (
            self.total == sum(self.floors.get(id, 1) for id in self.candidates)
            or len(self.candidates) == 1
        )

    def default(self) -> tuple[Shot, ...]:
        return self.follow(())

    def read(self, order: tuple[Aim, ...]) -> tuple[Shot, ...]:
        shots = super().read(order)
        if len(shots) < len(self.candidates):
            raise Illegal("the same targets must be attacked", self.rule, "give each at least 1")
        for target, points, _ in shots:
            if points < self.floors.get(target, 0):
                fix = f"give {target} at least {self.floors[target]}"
                raise Illegal("a nuclear bomb stays on its target", "19.2, ruling R89", fix)
        if any(shot.support for shot in shots):
            return shots
        ordered = {shot.target: shot.support for shot in self.shots}
        return tuple(shot._replace(support=ordered[shot.target]) for shot in shots)

    policy = ranking_policy(read_enemies, "protect")

    def follow(self, policy: tuple[Name, ...]) -> tuple[Shot, ...]:
        points = {shot.target: shot.points for shot in self.shots}
        protected = listed(self.state, policy)
        last_first = list(reversed(points))
        for target in sorted(last_first, key=protected.__contains__):
            points[target] -= min(
                sum(points.values()) - self.total, points[target] - self.floors.get(target, 1)
            )
        return tuple(shot._replace(points=points[shot.target]) for shot in self.shots)


class Restack(Question[FleetState, tuple[str, ...]]):
    ships: Sequence[Unit]
    attack: str
    stake: Callable[[Unit], float] = lambda ship: ship.counter.worth  # what its loss would cost

    kind = "restack"
    rule = "6.1"
    verbs = ("restack",)
    automatic = "the ships that matter most to victory on top, each over the best Close AA left"
    policies = ("order UNITS", "as formed")

    def prompt(self) -> str:
        return f"{self.attack} on {label(self.ships[0].hex)}: order your ships from the top."

    def moot(self) -> bool:
        return len(self.ships) < 2

    def default(self) -> tuple[str, ...]:
        return self._below(())

    def offers(self) -> list[Offer]:
        return answer_offers(self, *(self._below([ship.id]) for ship in self.ships))

    def _below(self, top: Sequence[str]) -> tuple[str, ...]:
        order, left = list(top), [ship for ship in self.ships if ship.id not in top]
        while left:
            covers = (len(order) - len(top)) % 2
            ship = max(left, key=lambda s: s.printed("close_aa") if covers else self.stake(s))
            left.remove(ship)
            order.append(ship.id)
        return tuple(order)

    def read(self, order: tuple[Name, ...]) -> tuple[str, ...]:
        """Ships left unnamed go underneath."""
        check = among(ids(self.ships), "in the stack under attack", self.rule)
        return self._below(ids(pick(self.state, order, check)))

    def spell(self, answer: tuple[str, ...]) -> tuple[str, ...]:
        return (" ".join(["restack", *answer]),)

    @classmethod
    def policy(cls, words: Words, state: FleetState, side: str) -> tuple[Name, ...]:
        if words.one_of("a way to stack", ("order", "as")) == "order":
            return read_names(words, state, side)
        words.one_of("the word `formed`", ["formed"])
        return ()

    def follow(self, policy: tuple[Name, ...]) -> tuple[str, ...] | None:
        lists = [listed(self.state, policy)] if policy else self.state.groups.values()
        top = dict.fromkeys(id for ships in lists for id in ships if id in ids(self.ships))
        return self._below(list(top)) if top else None

    def subjects(self) -> Sequence[str]:
        return ids(self.ships)
