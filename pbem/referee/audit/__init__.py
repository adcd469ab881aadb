"""Settling a dispute from the log alone. `verify(read(path))` needs no host."""

from pbem.referee.audit.exports import Copy, read
from pbem.referee.audit.levels import verify
from pbem.referee.audit.verdict import Verdict

__all__ = ["Copy", "Verdict", "read", "verify"]
