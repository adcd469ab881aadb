"""The demonstration game."""

import click

from pbem.cli.common import open_host
from pbem.mail.demo import play


@click.command()
@click.option("--seed", type=int, default=1, help="Other dice give another game.")
def demo(seed: int) -> None:
    """Play a whole game by mail between built-in players. Nothing leaves this computer.

    \b
    pbem demo
    pbem --home trial demo --seed 2
    """
    host = open_host(create=True)
    played = play(host, seed)
    match, home = played.session.match, host.home.resolve()
    assert match.ledger.ending
    click.echo(f"{played.session.papers.outline.title}: {match.ledger.ending.result}.")
    click.echo(f"{match.turn} turns, {played.received} order mails and {played.sent} reports.")
    verdict = played.session.verify()
    if not verdict.ok:
        raise click.ClickException(f"the log fails at {verdict.first_fault}")
    click.echo(f"Verified: {verdict.events} events and {verdict.rolls} rolls.")
    click.echo("\nOpen these:")
    for what, path in {**played.files, "All the mail": home / "outbox"}.items():
        click.echo(f"  {what + ':':<21} {path.resolve()}")
