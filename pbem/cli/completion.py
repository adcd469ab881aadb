"""Tab completion of commands and options, and of games, sides and scenarios."""

from collections.abc import Callable, Iterable
from functools import wraps

import click
from click.shell_completion import CompletionItem, get_completion_class

from pbem.cli import default_home
from pbem.core.errors import Refused
from pbem.referee import library
from pbem.referee.host import Host

Source = Callable[[click.Context], Iterable[str]]
Completer = Callable[[click.Context, click.Parameter, str], list["CompletionItem"]]


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes the Tab key complete pbem's commands.

    \b
    pbem completion bash >> ~/.bashrc
    pbem completion zsh >> ~/.zshrc
    pbem completion fish > ~/.config/fish/completions/pbem.fish
    """
    kind = get_completion_class(shell)
    assert kind
    click.echo(kind(ctx.find_root().command, {}, "pbem", "_PBEM_COMPLETE").source())


def completer(source: Source) -> Completer:
    """Offers those of the source's words that fit; never an error."""

    @wraps(source)
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list["CompletionItem"]:
        try:
            words = [word for word in source(ctx) if word.startswith(typed.casefold())]
        except (Refused, OSError):
            words = []
        if not words and "FILE" in (param.metavar or ""):
            return [CompletionItem(typed, type="file")]
        return [*map(CompletionItem, words)]

    return complete


def _host(ctx: click.Context) -> "Host":
    return Host(ctx.find_root().params.get("home") or default_home())


@completer
def games(ctx: click.Context) -> list[str]:
    with _host(ctx) as host:
        return [summary.game for summary in host.games()]


@completer
def sides(ctx: click.Context) -> Iterable[str]:
    # While an option lacks its value, click leaves the arguments before it unparsed.
    game = next(filter(None, [*map(ctx.params.get, ("game", "source", "scenario")), *ctx.args]), "")
    if "/" in game:
        return library.scenario(game).outline.sides
    with _host(ctx) as host:
        return host.open(game).match.created.sides


@completer
def scenarios(ctx: click.Context) -> list[str]:
    return library.scenario_ids()


@completer
def options(ctx: click.Context) -> Iterable[str]:
    return library.scenario(ctx.params.get("scenario") or "").game.options


@completer
def titles(ctx: click.Context) -> list[str]:
    return library.titles()
