"""20.5 Soviet Submarines and Mines."""

from pbem.core.errors import Illegal, NoGround
from pbem.core.hexes import Hex, label, neighbours
from pbem.core.offers import Offer
from pbem.core.questions import Batch
from pbem.core.step import Step
from pbem.rules.fleet.dice import succeeds
from pbem.rules.fleet.mines import MOST_IN_HEX
from pbem.rules.fleet.questions import line_offers, needing, ranking_policy
from pbem.rules.fleet.readers import read_hex_list
from pbem.rules.fleet.units import SUBMARINE
from pbem.rules.sixth_fleet.mines import lay
from pbem.rules.sixth_fleet.scenario import SOVIET
from pbem.rules.sixth_fleet.state import State


class SubmarineMine(Batch[State, Hex]):
    allowed: bool = True  # by the roll. An order sent ahead of a roll that fails is dropped

    kind = "seamine"
    rule = "20.5"
    verbs = ("seamine",)
    automatic = "submarines lay no mine without an order"
    policies = ("first HEXES",)

    lacks = needing("submarine-mines")
    policy = ranking_policy(read_hex_list)

    def hexes(self) -> list[Hex]:
        state = self.state
        boats = (boat for boat in state.find(self.side, SUBMARINE) if boat.nation == "SO")
        near = dict.fromkeys(hex for boat in boats for hex in neighbours(boat.hex))
        coast = (hex for hex in near if state.map.terrain.get(hex) == "coast")
        return [hex for hex in coast if state.mines.get(hex, 0) < MOST_IN_HEX]

    def prompt(self) -> str:
        return f"A submarine may mine one of {' '.join(map(label, self.hexes()))}."

    def moot(self) -> bool:
        return not (self.allowed and self.hexes())

    def offers(self) -> list[Offer]:
        return line_offers(self, self.hexes(), lambda hex: {"hex": hex})

    def add(self, order: tuple[Hex, ...], earlier: tuple[Hex, ...]) -> tuple[Hex, ...]:
        if earlier:
            raise Illegal("submarines lay one mine a day", self.rule, "rank the hexes on one line")
        if not (found := self.follow(order)):
            raise NoGround("that is not a coastal hex next to a Soviet submarine", self.rule)
        if not self.allowed:
            raise NoGround("today's roll was not a 1 or 2", self.rule)
        return found

    def line(self, item: Hex) -> str:
        return f"seamine {label(item)}"

    def follow(self, policy: tuple[Hex, ...]) -> tuple[Hex, ...]:
        return tuple(filter(self.hexes().__contains__, policy))[:1]


def submarine_mining(step: Step[State]) -> None:

    question = SubmarineMine(step.state, SOVIET)
    if question.hexes():
        texts = "one may be laid", "none"
        question.allowed = succeeds(step, "a submarine's mine", SOVIET, "20.5", (1, 2), texts, True)
    for hex in step.ask(question):
        lay(step, SOVIET, hex)
