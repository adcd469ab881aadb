"""The Jinja environment. A file in the home's `templates` folder overrides the shipped one.

An override that fails gives way to the shipped template, so that it can stop no mail.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import jinja2

from pbem.core.hexes import label
from pbem.core.log.dice import beacon_time
from pbem.core.views import percent
from pbem.reports import overrides
from pbem.reports.printable import printable
from pbem.reports.tables import blocks, coded, lines, unbroken
from pbem.resources import TEMPLATES

T = TypeVar("T")


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Only a saving: a report must not fail because this folder is gone, full or read-only."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, exist_ok=True)
            super().dump_bytecode(bucket)


class _Overrides(jinja2.FileSystemLoader):
    """A file that cannot be read or compiled is recorded, and is then as good as missing."""

    def __init__(self, home: Path) -> None:
        super().__init__(home / overrides.FOLDER, "utf-8-sig")
        self.home = home
        self.loaded: set[Path] = set()

    def load(self, environment: jinja2.Environment, name: str, globals: Any = None) -> Any:
        file = self.home / overrides.FOLDER / name
        try:
            template = super().load(environment, name, globals)
        except jinja2.TemplateNotFound:
            raise
        except Exception as error:
            overrides.blame(self.home, error, [file])
            raise jinja2.TemplateNotFound(name) from error
        self.loaded.add(file)
        return template


class _Template(jinja2.Template):
    environment: "Environment"

    def render(self, *args: Any, **named: Any) -> str:
        given = dict(*args, **named).items()  # An iterator could not be read a second time.
        values = {key: [*value] if isinstance(value, Iterator) else value for key, value in given}
        return self.environment.attempt(
            lambda env: jinja2.Template.render(env.get_template(self.name or ""), values)
        )


class Environment(jinja2.Environment):
    template_class = _Template
    own: _Overrides | None = None
    shipped: "Environment"  # the same without the overrides

    def attempt(self, use: Callable[["Environment"], T]) -> T:
        """Use the overrides or, if that fails, only the shipped templates."""
        try:
            return use(self)
        except Exception as error:
            if not (self.own and self.own.loaded):
                raise
            result = use(self.shipped)  # If this fails too, no override is to blame.
            overrides.blame(self.own.home, error, self.own.loaded)
            return result

    def macros(self, name: str, values: Mapping[str, Any]) -> dict[str, Callable[..., Any]]:
        """A host's file need hold only the macros that it changes."""
        found = vars(self.get_template(f"shipped:{name}").make_module(dict(values)))
        with suppress(jinja2.TemplateNotFound):
            return found | vars(self.get_template(f"own:{name}").make_module(dict(values)))
        return found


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


def environment(home: Path | None, title: str = "", folder: Path | None = None) -> Environment:
    """`title` and `folder` are those of the game whose own templates are wanted too.

    A name that begins with `shipped:` finds no override, and one with `own:` only an override.
    """
    edition = (
        tuple((file, file.stat().st_mtime_ns) for file in overrides.files(home)) if home else ()
    )
    return _environment(home, title, folder, edition)


@lru_cache(32)
def _environment(
    home: Path | None, title: str, folder: Path | None, edition: tuple[tuple[Path, int], ...]
) -> Environment:
    games = [_game_loader(title, folder)] if folder else []
    shipped = jinja2.ChoiceLoader([jinja2.FileSystemLoader(TEMPLATES), *games])
    own = _Overrides(home) if home and edition else None
    first = own or jinja2.DictLoader({})
    apart = jinja2.PrefixLoader({"shipped": shipped, "own": first}, delimiter=":")
    env = Environment(
        loader=jinja2.ChoiceLoader([apart, first, shipped]),
        bytecode_cache=_Compiled(str(home / "cache")) if home else None,
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    env.own, env.shipped = own, _environment(home, title, folder, ()) if own else env
    env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    env.filters["wordwrap"] = _wordwrap
    env.filters["line"] = lambda text: " ".join(printable(text).split())
    env.filters["hex"] = label
    env.filters.update(lines=lines, unbroken=unbroken, blocks=blocks, coded=coded)
    env.filters["beacon_time"] = lambda round: f"{beacon_time(round):%Y-%m-%d %H:%M:%S} UTC"
    env.filters["percent"] = percent
    env.filters["signed"] = "{:+d}".format
    return env
