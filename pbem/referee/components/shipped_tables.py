"""The component tables that come with a game."""

from pbem.core.errors import Refused, did_you_mean
from pbem.referee import library


def shipped(title: str) -> dict[str, str]:
    """Each table's name and CSV text."""
    title = title.removeprefix(library.TABLE)
    if title not in (known := library.titles()):
        hint = did_you_mean(title, known, f"choose from {', '.join(known)}")
        raise Refused(f"There is no game {title}; {hint}")
    paths = sorted(library.folder_of(title).glob("*.csv"))
    return {path.stem: path.read_text("utf-8") for path in paths}
