"""The page: one HTML file that shows a game, for giving orders or for stepping through it.

Python works out all that it shows. Its scripts, in `templates/board`, only draw and join text.
"""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from pbem.reports.printable import printable
from pbem.reports.templates import environment
from pbem.resources import TEMPLATES

Data = dict[str, Any]

FOLDER = TEMPLATES / "board"
_CHECKS = [TEMPLATES / "checker" / f"{name}.js" for name in ("bytes", "chain", "seals", "dice")]
_LINKAGE = re.compile(r'^import [^;]*? from "[./\w]+\.js";\n|^export ', re.MULTILINE)


def html(home: Path | None, title: str, data: Data) -> str:
    template = environment(home).get_template("board/page.html")
    return template.render(
        title=printable(title),
        data=encoded(data).replace("<", "\\u003c"),
        served=bool(data.get("served")),
        style=(FOLDER / "page.css").read_text("utf-8"),
        script=_script(),
        script_hash=b64encode(sha256(_script().encode()).digest()).decode(),
    )


def encoded(data: object) -> str:
    return printable(msgspec.json.encode(data).decode())


@cache
def _script() -> str:
    """The modules as one, since a file that fetches nothing cannot import. `main.js` runs last."""
    files = sorted(FOLDER.glob("*.js"), key=lambda file: (file.stem == "main", file.stem))
    return "\n".join(_LINKAGE.sub("", file.read_text("utf-8")) for file in [*_CHECKS, *files])
