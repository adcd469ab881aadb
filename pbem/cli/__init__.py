"""The `pbem` command. Each subcommand's module is imported only when it is run."""

import io
import json
import logging
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from pbem.cli.progress import bar
from pbem.core.errors import OrderError, Refused
from pbem.error_log import FILE, LOG, WARNINGS, keep_in
from pbem.progress import DISPLAY
from pbem.reports.printable import printable

# Module to its commands. A command's function has its name, or that name and an underscore.
COMMANDS = {
    "demo": ("demo",),
    "games": ("scenarios", "new", "games"),
    "play": ("status", "check", "odds", "submit", "suggest", "autoplay"),
    "board": ("play", "board"),
    "papers": ("report", "roster", "blank-roster", "map", "log", "show"),
    "controls": ("deadline", "pause", "replace", "watch", "seats", "end", "archive"),
    "mail": ("mail",),
    "club": ("club",),
    "audit": ("roll", "export", "verify", "luck", "replay", "checker", "import"),
    "rulings": ("dispute", "rule", "amend", "beacon"),
    "components": ("components",),
    "upkeep": ("backup", "restore", "reindex", "migrate", "doctor"),
    "completion": ("completion",),
}

# In `Context.meta`, from --json until the value is printed: the keys that a failure prints too.
JSON_OWED = "pbem.json"


# These run from a scheduler, where nobody may see what they print.
UNATTENDED = ("mail", "backup")


def default_home() -> Path:
    """On Windows, offices move the roaming folder to a share. A home already there stays there."""
    local, roaming = (Path(click.get_app_dir("pbem", roaming)) for roaming in (False, True))
    return roaming if roaming.exists() and not local.exists() else local


class _Warnings(logging.Handler):
    """Prints each warning once."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (text := record.getMessage()) not in self.seen:
            self.seen.add(text)
            click.echo(f"Warning: {text}.", err=True)


def _summed_up(command: click.Command) -> click.Command:
    """A list of commands gives each one's first sentence whole. click would cut it to one line."""
    command.short_help = command.get_short_help_str(limit=200)
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        _summed_up(each)
    return command


class Commands(click.Group):
    def main(self, *args: Any, **named: Any) -> Any:
        """On Windows, click would otherwise rewrite `?`, `%` and `$`, even in a password."""
        return super().main(*args, **named, windows_expand_args=False)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in COMMANDS.items():
            if cmd_name in names:
                found = vars(import_module(f"pbem.cli.{module}"))
                name = cmd_name.replace("-", "_")
                return _summed_up(found.get(f"{name}_") or found[name])
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refused, OrderError) as error:
            raise _expected(ctx, str(error)) from error
        except (BrokenPipeError, click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise _expected(ctx, f"{where}{error.strerror or error}") from error
        except Exception as error:
            if not (ctx.obj and ctx.obj.is_dir()):
                raise
            keep_in(ctx.obj)
            LOG.exception("`pbem %s` failed", ctx.invoked_subcommand)
            reason = f"pbem has a fault ({error!r:.200}); the traceback is in {ctx.obj / FILE}"
            raise _failure(ctx, reason) from error


def _expected(ctx: click.Context, reason: str) -> click.ClickException:
    if ctx.invoked_subcommand in UNATTENDED and ctx.obj.is_dir():
        keep_in(ctx.obj)
        LOG.error("`pbem %s` failed: %s", ctx.invoked_subcommand, reason)
    return _failure(ctx, reason)


def _failure(ctx: click.Context, reason: str) -> click.ClickException:
    if (keys := ctx.meta.get(JSON_OWED)) is not None:
        click.echo(json.dumps({**keys, "ok": False, "why": reason}))
    return click.ClickException(printable(reason))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    envvar="PBEM_HOME",
    type=click.Path(file_okay=False, path_type=Path),
    help="The host's folder. Also PBEM_HOME.",
)
@click.version_option(package_name="pbem")
@click.pass_context
def main(ctx: click.Context, home: Path | None) -> None:
    """Adjudicate naval wargames by e-mail. Every command has its own --help.

    \b
    pbem demo
    pbem scenarios
    pbem new --help
    """
    ctx.obj = home or default_home()
    WARNINGS.addHandler(warnings := _Warnings())
    ctx.call_on_close(lambda: WARNINGS.removeHandler(warnings))
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO(), encoding="utf-8")  # if it is closed
    if sys.stderr and sys.stderr.isatty():
        token = DISPLAY.set(bar)
        ctx.call_on_close(lambda: DISPLAY.reset(token))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
