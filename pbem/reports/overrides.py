"""The host's own templates, and a record of those that have failed.

A fault is filed under the template's text, so mending the file clears it.
"""

import traceback
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pbem.error_log import WARNINGS

FOLDER = "templates"


def files(home: Path) -> list[Path]:
    """Other files there, such as an editor's copies, are never used."""
    found = (home / FOLDER).rglob("[!.]*.*")
    return sorted(file for file in found if file.suffix in (".txt", ".html") and file.is_file())


def blame(home: Path, error: Exception, suspects: Collection[Path]) -> None:
    """Record a fault against the innermost suspect that was running, or else against them all."""
    frames = traceback.extract_tb(error.__traceback__)
    running = [frame for frame in frames if Path(frame.filename) in suspects]
    reason = f"{type(error).__name__}: {str(error)[:200]}"
    if line := getattr(error, "lineno", None):
        reason = f"line {line}: {reason}"
    for file in [Path(running[-1].filename)] if running else suspects:
        WARNINGS.warning(_worded(file, reason))
        with suppress(OSError):
            (home / "cache").mkdir(mode=0o700, exist_ok=True)
            _record(home, file).write_text(reason, "utf-8", "replace")


def faults(home: Path) -> Iterator[tuple[str, str]]:
    """The name of each template that has failed as it now stands, and what went wrong."""
    for file in files(home):
        with suppress(FileNotFoundError):
            reason = _record(home, file).read_text("utf-8", "replace")
            yield file.relative_to(home).as_posix(), _worded(file, reason)


def _worded(file: Path, reason: str) -> str:
    return f"the template {file} fails ({reason}), so pbem's own is used; mend it or delete it"


def _record(home: Path, file: Path) -> Path:
    digest = sha256(bytes(file.relative_to(home)))
    with suppress(OSError):
        digest.update(file.read_bytes())
    return home / "cache" / f"{digest.hexdigest()}.fault"
