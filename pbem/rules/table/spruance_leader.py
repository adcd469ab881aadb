"""Spruance Leader on a table: the Player Log, and attacks."""

from msgspec.structs import asdict, replace

from pbem.core import views
from pbem.core.events import GameCreated, Play
from pbem.core.game import Outline
from pbem.core.words import Words
from pbem.rules.spruance_leader.components.box import US
from pbem.rules.spruance_leader.events import campaign as e
from pbem.rules.spruance_leader.game import GAME as FULL
from pbem.rules.spruance_leader.state import Entry, State
from pbem.rules.table.game import PHASE, read_setup, table_game
from pbem.rules.table.journal import Journal
from pbem.rules.table.orders import Order, Perform, Rules, recording, worded
from pbem.rules.table.spruance import bookkeeping, cards
from pbem.rules.table.spruance.attacks import Struck, read_own_attack
from pbem.rules.table.spruance.cards import CardSet
from pbem.rules.table.spruance.enemy_attacks import HitsTaken, read_enemy_attack
from pbem.rules.table.spruance.names import enemy_cards, find_name

_NO_CAMPAIGN = 'game = ""\ntitle = ""\ncampaign = "north-atlantic"\nlength = "long"\n'


class TableState(State):
    clock: int = 1  # turns, counted through the whole campaign
    journal: Journal = Journal()

    def overdrawn(self) -> set[tuple[str, str]]:
        return {key for key in self.fired if self.rounds(*key) < 0}


class TurnPassed(Play, frozen=True):
    topic = "table.turn/1"
    turn: int

    def apply(self, state: TableState) -> None:
        state.clock = self.turn


def _with_campaign(created: GameCreated) -> GameCreated:
    campaign = read_setup(created.scenario_text).campaign
    return created if campaign else replace(created, scenario_text=_NO_CAMPAIGN)


def _start(created: GameCreated) -> TableState:
    state = FULL.start(_with_campaign(created))
    so = state.so if read_setup(created.scenario_text).campaign else 0
    return replace(TableState(**asdict(state)), so=so, mission=1, log=[Entry(so)], stage="")


def _attack(state: State, side: str, words: Words) -> Perform:
    """The target comes first. An enemy card of its name is meant before a unit of ours."""
    text = " ".join(words.rest())
    own = find_name(Words(text), [*state.ships, *state.helicopters])
    incoming = own and not find_name(Words(text), enemy_cards(state.box))
    return (read_enemy_attack if incoming else read_own_attack)(state, Words(text))


def _next(state: TableState, side: str, words: Words) -> Perform:
    turn = TurnPassed(state.clock + 1)
    if words.one_of("`turn` or `mission`", ("turn", "mission")) == "turn":
        return recording(turn)
    return recording(e.MissionEnded(), e.MissionBegan(state.mission + 1, 0, 0), turn)


def _when(state: TableState) -> str:
    return f"Mission {state.mission}, turn {state.clock}"


def _position(state: TableState) -> views.Position:
    full = FULL.position(state)
    listings = [listing for listing in full.listings if listing.title == "Commanders"]
    listings.append(views.Listing("Campaign", (("SO", str(state.so)),)))
    units = tuple(replace(unit, hex=None) for unit in full.units)
    return views.Position(state.clock, _when(state), PHASE, units, tuple(listings))


def _log(state: TableState, side: str) -> views.Roster:
    missions = [
        (str(n), str(entry.opening), str(entry.left if n < state.mission else state.so))
        for n, entry in enumerate(state.log, 1)
    ]
    listing = views.Listing("Missions", (("Mission", "Starting SO", "SO left"), *missions))
    log = FULL.roster(state, side)
    return replace(log, title="Player Log", subtitle=_when(state), listings=(listing,))


RULES = Rules(
    {
        "add": Order(
            worded(cards.read_addition),
            (
                "add CARD [LEVEL] [on SHIP] [VALUE N ...]",
                "add ship|helicopter|commander NAME [LEVEL] [on SHIP] VALUE N ...",
            ),
        ),
        "set": Order(worded(cards.read_change), ("set UNIT LEVEL", "set UNIT VALUE N ...")),
        "refill": Order(worded(bookkeeping.read_refill), ("refill UNIT [N] WEAPON ...",)),
        "spend": Order(worded(bookkeeping.read_spending), ("spend UNIT [N] WEAPON ...",)),
        "stress": Order(worded(bookkeeping.read_stress), ("stress UNIT +N|-N [for TEXT]",)),
        "xp": Order(worded(bookkeeping.read_xp), ("xp UNIT +N [for TEXT]",)),
        "promote": Order(worded(bookkeeping.read_promotion), ("promote UNIT",)),
        "so": Order(worded(bookkeeping.read_so), ("so +N|-N [for TEXT]",)),
        "damage": Order(worded(bookkeeping.read_damage), ("damage SHIP [HULL HITS]",)),
        "sink": Order(worded(bookkeeping.read_loss), ("sink UNIT",)),
        "next": Order(worded(_next), ("next turn", "next mission")),
        "attack": Order(
            worded(_attack),
            (
                "attack ENEMY with UNIT [N] WEAPON range N level N [hits N] [modifier N]",
                "attack UNIT with ENEMY [N] [WEAPON] range N level N [DEFENSES] [modifier N]",
                "attack SHIPS with AIRCRAFT range N [hits N] [DEFENSES] [modifier N]",
                "  DEFENSES: [shield SHIP] [protected [SHIPS]] [nixie]",
            ),
            "dice",
        ),
    },
    {"load": "refill", "experience": "xp", "fire": "attack"},
)

GAME = table_game(
    FULL,
    RULES,
    (TurnPassed, CardSet, Struck, HitsTaken),
    outline=lambda text: Outline(read_setup(text).title, {US: "US"}),
    check=lambda created: FULL.check(_with_campaign(created)),
    start=_start,
    step=lambda step: RULES.play(step, {US: "US"}),
    turn=lambda state: state.clock,
    position=_position,
    roster=_log,
)
