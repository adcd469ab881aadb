"""Where the shipped data lives: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "games").is_dir() else _PACKAGE.parent

GAMES = _ROOT / "games"
TEMPLATES = _ROOT / "templates"
