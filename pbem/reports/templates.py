"""The Jinja environment. A file in the home's `templates` folder overrides the shipped one."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from pbem.core.hexes import label
from pbem.core.log.dice import beacon_time
from pbem.reports.tables import blocks, coded, lines, unbroken
from pbem.resources import TEMPLATES


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Only a saving: a report must not fail because this folder is gone, full or read-only."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, exist_ok=True)
            super().dump_bytecode(bucket)


@jinja2.pass_environment
def _wordwrap(env: jinja2.Environment, text: str, width: int = 79, *more: Any, **named: Any) -> str:
    """Jinja's filter, which is slow even on a line that fits, as most do."""
    if len(text) <= width and text.isprintable():
        return text.rstrip(" ")
    return jinja2.filters.do_wordwrap(env, text, width, *more, **named)


def _game_loader(title: str, folder: Path) -> jinja2.BaseLoader:
    """Finds `TITLE/NAME` in the game's folder, and `table/TITLE/NAME` in its `table` folder."""
    title = title.removeprefix("table/")
    table = jinja2.PrefixLoader({title: jinja2.FileSystemLoader(folder / "table")})
    return jinja2.PrefixLoader({title: jinja2.FileSystemLoader(folder), "table": table})


@cache
def environment(
    home: Path | None, title: str = "", folder: Path | None = None
) -> jinja2.Environment:
    """`title` and `folder` are those of the game whose own templates are wanted too.

    A name that begins with `shipped:` finds no override, and one with `own:` only an override.
    """
    games = [_game_loader(title, folder)] if folder else []
    shipped = jinja2.ChoiceLoader([jinja2.FileSystemLoader(TEMPLATES), *games])
    own = jinja2.FileSystemLoader([home / "templates"] if home else [])
    apart = jinja2.PrefixLoader({"shipped": shipped, "own": own}, delimiter=":")
    env = jinja2.Environment(
        loader=jinja2.ChoiceLoader([apart, own, shipped]),
        bytecode_cache=_Compiled(str(home / "cache")) if home else None,
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    env.filters["wordwrap"] = _wordwrap
    env.filters["hex"] = label
    env.filters.update(lines=lines, unbroken=unbroken, blocks=blocks, coded=coded)
    env.filters["beacon_time"] = lambda round: f"{beacon_time(round):%Y-%m-%d %H:%M:%S} UTC"
    env.filters["signed"] = "{:+d}".format
    return env
