"""The kinds of attack, the missions and the fates of units.

Events store these words, so none may be respelled or dropped.
"""

from typing import Literal

AttackKind = Literal["torpedo", "ssm", "cruise", "bomb", "asw", "gunnery", "close"]
MissionKind = Literal["interception", "reconnaissance", "coordination", "mining"]
Fate = Literal["sunk", "destroyed", "removed", "unloaded"]  # how a unit leaves play
Effect = Literal["no effect", "damaged", "sunk"]  # what a combat result does to a vessel
