"""Looking after a host: backups, the index, the database and a check-up."""

from collections.abc import Mapping
from pathlib import Path

import click

from pbem.cli.common import echo_json, json_flag, open_host, output_file
from pbem.core.errors import Refused


@click.command()
@output_file
def backup(output: Path) -> None:
    """Write every game, its secrets and the settings to one file. The host can be running.

    \b
    pbem backup -o monday.zip
    """
    from pbem.mail import settings
    from pbem.referee.upkeep.backup import back_up

    host = open_host()
    file, left_out, lacks = back_up(host, output, settings.files(host.home))
    click.echo(f"Wrote {file}. It holds every secret, so keep it from the players.")
    faults = [f"{part} is damaged, and was left out" for part in left_out]
    if lacks:
        faults.append(f"{output} was kept, as it holds {lacks} that this host lacks")
    if faults:
        raise Refused("; ".join([*faults, "run `pbem doctor`"]))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_obj
def restore(home: Path, file: Path) -> None:
    """Make a new home from a backup. Its games go on with new dice and reply keys.

    \b
    pbem --home new-home restore monday.zip
    """
    from pbem.referee.upkeep import backup

    games, running, broken = backup.restore(file, home)
    click.echo(f"Games restored to {home}: {games}, of which running on new dice: {len(running)}.")
    click.echo("Stop the old host. The next `pbem mail run` here tells the players.")
    _refuse_broken(broken)


@click.command()
def reindex() -> None:
    """Rebuild the list of games and their deadlines from the logs.

    \b
    pbem reindex
    """
    from pbem.referee.upkeep.index import rebuild

    indexed, broken = rebuild(open_host())
    click.echo(f"Games indexed: {indexed}.")
    _refuse_broken(broken)


def _refuse_broken(broken: Mapping[str, str]) -> None:
    if broken:
        lines = [f"{game}: {why}" for game, why in broken.items()]
        raise Refused("\n  ".join(["these games cannot be opened:", *lines]))


@click.command()
@click.argument("url")
@click.pass_obj
def migrate(home: Path, url: str) -> None:
    """Move this host from SQLite to PostgreSQL; or, in a new home, join a host that is there.

    \b
    pbem migrate postgresql://pbem@db.example.org/pbem
    """
    from pbem.store import copying, location

    if copying.migrate(home, url):
        click.echo(f"Moved and compared. {home / location.SQLITE_FILE} is no longer used.")
    click.echo(f"{home} now uses PostgreSQL, as set in {location.SETTING}.")


@click.command()
@json_flag
def doctor(as_json: bool) -> None:
    """Check the store, the games, templates, permissions, mail and the clock. Changes nothing.

    \b
    pbem doctor
    """
    from pbem.mail.health import mail
    from pbem.mail.sending import waiting
    from pbem.referee.upkeep import health

    found: dict[str, list[str]] = {}
    try:
        host = open_host()
    except Refused as error:
        if as_json:
            echo_json({"ok": False, "why": str(error), "faults": {"store": [str(error)]}})
        raise
    checks = health.store, health.games, health.templates, health.permissions, mail, health.clock
    for check in checks:
        faults = found[check.__name__] = []
        try:
            faults.extend(check(host))
        except (Refused, OSError, ValueError) as error:
            faults.append(f"the check stopped: {error}")
        for fault in [] if as_json else faults or ["ok"]:
            click.echo(f"{check.__name__:<12} {fault}")
    count, notes = (
        sum(map(len, found.values())),
        [*health.notes(host), *waiting.alerts_on_file(host)],
    )
    if as_json:
        echo_json({"ok": not count, "faults": found, "notes": notes})
    for note in [] if as_json else notes:
        click.echo(f"{'note':<12} {note}")
    if count:
        raise Refused(f"faults found: {count}")
