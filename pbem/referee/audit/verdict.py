"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Any

from pbem.core.events import GameCreated

PASSED, FAILED, UNCHECKED, SEALED = "passed", "failed", "unchecked", "sealed"


class Fault(Exception):
    def __init__(self, event: int, why: str) -> None:
        super().__init__(f"event {event}: {why}")
        self.event, self.why = event, why


class Unchecked(Exception):
    """A level has found no fault, but could not look at everything."""


@dataclass
class Verdict:
    """`levels` has chain, dice, rules and orders, each passed, failed, unchecked or sealed."""

    events: int
    rolls: int = 0
    created: GameCreated | None = None
    levels: dict[str, str] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)  # the first at each level
    unchecked: list[int] = field(default_factory=list)  # where steps begin that now run differently
    versions: set[int] = field(default_factory=set)  # of the rules that played those
    remarks: list[tuple[int, str]] = field(default_factory=list)  # lawful, but worth a look
    seals: int = 0  # how many earlier seals the log was found to extend

    @property
    def ok(self) -> bool:
        return not self.faults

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
            "events": self.events,
            "rolls": self.rolls,
            "first_fault": fault and fault.event,
            "why": fault and fault.why,
            "levels": self.levels,
            "unchecked": self.unchecked,
            "unchecked_versions": sorted(self.versions),
            "remarks": [{"event": event, "text": text} for event, text in self.remarks],
            "host": self.host,
            "host_key": created and created.host_key,
            "practice": created and created.practice,
            "scripted_rolls": len(created.scripted_dice) if created else 0,
        }
