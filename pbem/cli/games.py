"""Starting and listing games."""

import click

from pbem.cli import completion
from pbem.cli.common import deliver, echo_json, game_argument, json_flag, open_host
from pbem.cli.components import components_option, packs_of, warn_of_unread
from pbem.mail import settings
from pbem.mail.sending import waiting
from pbem.referee import library
from pbem.referee.components.scenarios import choose
from pbem.referee.notices import say
from pbem.referee.schedule.overview import listing


@click.command()
@json_flag
def scenarios(as_json: bool) -> None:
    """List the scenarios.

    \b
    pbem scenarios --json
    """
    found = [library.scenario(name) for name in library.scenario_ids()]
    if as_json:
        echo_json(
            [
                {
                    "id": s.id,
                    "title": s.outline.title,
                    "sides": list(s.outline.sides),
                    "options": list(s.game.options),
                }
                for s in found
            ]
        )
        return
    width = max(len(scenario.id) for scenario in found)
    for id, _, _, outline in found:
        click.echo(f"{id:<{width}}  {outline.title} ({', '.join(outline.sides)})")


def _players(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if len(pairs) == 1 and "=" not in pairs[0]:
        return {"": pairs[0].strip()}
    parts = [pair.partition("=") for pair in pairs]
    players = {side.strip().casefold(): address.strip() for side, _, address in parts}
    if len(players) < len(pairs) or not all(players.values()):
        raise click.BadParameter(
            "give SIDE=ADDRESS, once for each side; to share a seat, SIDE=ADDRESS,ADDRESS"
        )
    return players


def _faces(ctx: click.Context, param: click.Parameter, text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(face.isdecimal() and len(face) < 4 for face in faces):
        raise click.BadParameter('give die faces, such as "3 5 6"')
    return [int(face) for face in faces]


@click.command()
@game_argument
@click.option(
    "--scenario",
    required=True,
    metavar="ID|FILE",
    shell_complete=completion.scenarios,
    help="See `pbem scenarios`.",
)
@click.option(
    "--player", "players", multiple=True, required=True, metavar="SIDE=ADDRESS", callback=_players
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME",
    shell_complete=completion.options,
    help="Such as logistics.",
)
@components_option
@click.option(
    "--table",
    is_flag=True,
    help="Keep only dice and rosters. The scenario may be a title, and the player one ADDRESS.",
)
@click.option("--deadline", metavar="SPAN", help="The time for each answer, or off; 7 days.")
@click.option("--allowance", metavar="SPAN|none", help="Of pauses and vacation, for each side.")
@click.option(
    "--silence", type=click.Choice(["pause", "built-in", "forfeit"]), help="After it; pause."
)
@click.option("--seed", type=int, help="Practice game: dice from this seed.")
@click.option("--dice", default="", callback=_faces, help="Practice game: the first rolls.")
@click.option("--host-plays", default="", metavar="SIDE", help="The host's own side.")
@click.option(
    "--dice-from", type=click.Choice(["drand"]), help="For a playing host: a public beacon."
)
def new(
    game: str,
    scenario: str,
    players: dict[str, str],
    options: tuple[str, ...],
    components: tuple[str, ...],
    table: bool,
    deadline: str | None,
    silence: str | None,
    allowance: str | None,
    seed: int | None,
    dice: list[int],
    host_plays: str,
    dice_from: str | None,
) -> None:
    """Start a game and mail each side. The address `built-in` or `built-in-easy` seats pbem.

    \b
    pbem new med --scenario sixth-fleet/3 --option logistics \\
        --player us=a@example.org --player soviet=b@example.org
    """
    terms = {"deadline": deadline, "silence": silence, "allowance": allowance}
    packs = packs_of(components)
    if "" in players:
        if not table:
            raise click.BadParameter("give SIDE=ADDRESS, once for each side", param_hint="--player")
        players = dict.fromkeys(choose(scenario, packs, table).outline.sides, players[""])
    host = open_host(create=True)
    mail = settings.load(host.home)
    session = host.new(
        game,
        scenario,
        players,
        options=options,
        components=packs,
        seed=seed,
        dice=dice,
        host_plays=host_plays,
        own=mail.own,
        dice_from=dice_from or "",
        table=table,
        terms=[f"{word} {value}" for word, value in terms.items() if value],
    )
    warn_of_unread(packs, session.match.created.title)
    deliver(host)
    waiting = " and ".join(session.match.ledger.waiting) or session.match.created.dice_from
    practice = " as a practice game" * session.match.created.practice
    sides = " or ".join(session.match.created.sides)
    due = f"Waiting for {waiting}" if waiting else f"Send orders at any time, as {sides}"
    ending = session.match.ledger.ending  # built-in players in every seat finish at once
    click.echo(f"Started {session.name}{practice}. {ending.result if ending else due}.")
    if side := session.match.created.host_plays:
        click.echo(f"The host plays {side}; see docs/audit.md for what that changes.")


@click.command()
@json_flag
@click.option("--all", "archived", is_flag=True, help="Archived games too.")
def games(as_json: bool, archived: bool) -> None:
    """List every game, and who owes what by when.

    \b
    pbem games
    """
    host = open_host()
    rows = listing(host, archived)
    if as_json:
        echo_json(
            [
                {
                    "game": s.game,
                    "scenario": s.scenario,
                    "turn": s.turn,
                    "waiting_for": list(s.waiting),
                    "owed": s.waiting,
                    "since": s.since,
                    "due": deadlines.due,
                    "paused": deadlines.paused,
                    "result": s.result,
                    "practice": s.practice,
                }
                for s, deadlines in rows
            ]
        )
        return
    click.echo(say(host, "games", rows, host.now()) or "No games yet.")
    if warnings := [*waiting.faults(host), *waiting.alerts_on_file(host)]:
        click.echo("\n".join(["", *warnings]))
