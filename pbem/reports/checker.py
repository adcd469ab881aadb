"""The checker: one page, the same for every game, that checks an export's chain, seals and dice."""

import re

from pbem.resources import TEMPLATES

_PARTS = ("bytes", "chain", "seals", "dice", "check", "page")
_MODULE_WORDS = re.compile(r"(?m)^import .*\n|^export ")


def page() -> str:
    """No host's template overrides it, so a player can compare it with the published copy."""
    folder = TEMPLATES / "checker"
    script = "\n".join((folder / f"{part}.js").read_text("utf-8") for part in _PARTS)
    html = (folder / "page.html").read_text("utf-8")
    return html.replace("SCRIPT\n", _MODULE_WORDS.sub("", script))
