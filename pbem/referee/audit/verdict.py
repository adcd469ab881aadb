"""What an audit finds."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from pbem.core import events as e

PASSED, FAILED, UNCHECKED, SEALED = "passed", "failed", "unchecked", "sealed"


class Fault(Exception):
    def __init__(self, event: int, why: str) -> None:
        super().__init__(f"event {event}: {why}")
        self.event, self.why = event, why


def difference(logged: e.Event, due: e.Event) -> str:
    """Why the event in the log is not the one that the referee gives."""
    if isinstance(due, e.Answered):
        return f"the orders of {due.side} give `{'; '.join(due.lines):.300}`"
    if type(logged) is not type(due):
        return f"it is {logged.topic}, where the referee gives {due!r:.200}"
    if isinstance(logged, e.Plan) and isinstance(due, e.Plan):
        if replace(logged, notes=due.notes) == due:
            return f"this is not what became of the orders of {due.side}"
        return f"the pending orders of {due.side} are not those that it sent"
    if isinstance(logged, e.Rolled) and isinstance(due, e.Rolled):
        found, wanted = (
            ", ".join(f"{m.value:+d} {m.reason} ({m.rule})" for m in roll.modifiers) or "none"
            for roll in (logged, due)
        )
        if found != wanted:
            return f"the modifiers of roll {due.number} are {found}; the rules give {wanted}"
    name = next(f for f in due.__struct_fields__ if getattr(logged, f) != getattr(due, f))
    return (
        f"it has {name} {getattr(logged, name)!r:.120}; the rules give {getattr(due, name)!r:.120}"
    )


class Verdict(Struct):
    """`levels` has chain, dice, rules and orders, each passed, failed, unchecked or sealed."""

    events: int
    rolls: int = 0
    created: e.GameCreated | None = None
    levels: dict[str, str] = {}
    faults: dict[str, Fault] = {}  # the first at each level
    unchecked: list[int] = []  # where steps begin that now run differently
    versions: set[int] = set()  # of the rules that played those
    remarks: list[tuple[int, str]] = []  # lawful, but worth a look
    seals: int = 0  # how many earlier seals the log was found to extend
    sealed_to: int = 0  # the last event that one of them covers
    own: bool = False  # the host has checked its own database
    earlier: int = 0  # how many events an earlier version wrote
    incomplete: set[str] = set()  # the levels that had to leave something out
    changed: list[str] = []  # from the shipped tables and scenario
    packs_compared: bool = False  # with the player's own copies
    mailed: bool = False  # it was held against a player's mail
    matched: int = 0  # how many order sets were found in the player's mail
    missing: list[tuple[str, bool]] = []  # unlogged mail, and if answered
    not_in_mail: list[int] = []  # acts in the player's name that it lacks
    unproved: list[int] = []  # arrivals whose word that mail lacks
    undone: list[int] = []  # the player's reports that a restore undid

    def fail(self, level: str, fault: Fault) -> None:
        if level not in self.faults or fault.event < self.faults[level].event:
            self.faults[level], self.levels[level] = fault, FAILED

    def leave_unchecked(self, level: str, event: int, why: str) -> None:
        self.remarks.append((event, why))
        self.incomplete.add(level)
        if level not in self.faults:
            self.levels[level] = UNCHECKED

    @property
    def outcome(self) -> Literal["verified", "failed", "unchecked"]:
        if self.faults or not self.levels:
            return "failed"
        return "unchecked" if UNCHECKED in self.levels.values() else "verified"

    @property
    def ok(self) -> bool:
        """No fault was found, and nothing that can be seen went unchecked."""
        return self.outcome == "verified"

    @property
    def first_fault(self) -> Fault | None:
        return min(self.faults.values(), key=lambda fault: fault.event, default=None)

    @property
    def host(self) -> str:
        if not self.created or not self.created.host_plays:
            return "neutral"
        return "plays" if len(self.created.sides) > 1 else "self-hosted"

    def as_json(self) -> dict[str, Any]:
        fault, created = self.first_fault, self.created
        return {
            "ok": self.ok,
            "verdict": self.outcome,
            "events": self.events,
            "rolls": self.rolls,
            "first_fault": fault and fault.event,
            "why": fault and fault.why,
            "levels": self.levels,
            "unchecked": self.unchecked,
            "unchecked_versions": sorted(self.versions),
            "remarks": [{"event": event, "text": text} for event, text in self.remarks],
            "changed": self.changed,
            "seals": self.seals,
            "orders_matched": self.matched,
            "never_arrived": [name for name, answered in self.missing if not answered],
            "not_in_mail": self.not_in_mail,
            "host": self.host,
            "host_key": created and created.host_key,
            "practice": created and created.practice,
            "scripted_rolls": len(created.scripted_dice) if created else 0,
        }
