"""Running the post office."""

import time
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import IO

import click

from pbem.cli.common import deliver, open_host
from pbem.core.errors import Refused

TRY_AGAIN = 75  # EX_TEMPFAIL, as mail servers know it


@click.group()
def mail() -> None:
    """Read and send the games' mail.

    \b
    pbem mail setup
    pbem mail serve
    """


@mail.command()
@click.argument("files", nargs=-1, type=click.File("rb", lazy=True), metavar="[FILE]...")
@click.option("-q", "--quiet", is_flag=True, help="Print nothing, as Exim bounces any output.")
@click.pass_context
def ingest(ctx: click.Context, files: Sequence[IO[bytes]], quiet: bool) -> None:
    """Handle raw messages, from standard input by default.

    Exits with 0 once they are dealt with, even by refusal, and with 75 to ask for a retry.

    \b
    pbem mail ingest reply.eml
    """
    from pbem.mail import settings
    from pbem.mail.reading.parts import LARGEST, MEGABYTE
    from pbem.mail.replies.dispatch import handle

    if quiet:
        ctx.with_resource(redirect_stdout(StringIO()))
        ctx.with_resource(redirect_stderr(StringIO()))
    try:
        host = open_host()
        chosen = settings.load(host.home)
        for file in files or [click.open_file("-", "rb")]:
            with file:
                raw = file.read(LARGEST + 1)
                while not files and file.read(MEGABYTE):  # a server wants its pipe read out
                    pass
            click.echo(handle(host, chosen, raw))
    except (Refused, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        ctx.exit(TRY_AGAIN)
    deliver(host)


@mail.command()
@click.option("-q", "--quiet", is_flag=True, help="Print only errors.")
def run(quiet: bool) -> None:
    """Fetch, adjudicate, apply deadlines and send, once.

    \b
    pbem mail run --quiet
    """
    from pbem.mail import rounds, settings

    host = open_host()
    rounds.run(host, settings.load(host.home), (lambda line: None) if quiet else click.echo)


@mail.command()
@click.option("--every", type=click.FloatRange(0.05, 86400), default=60, help="Seconds; 60.")
@click.pass_obj
def serve(home: Path, every: float) -> None:
    """Do what `run` does, again and again until stopped.

    \b
    pbem mail serve --every 300
    """
    from pbem.mail import rounds, settings
    from pbem.referee.host import Host

    def log(line: str) -> None:
        click.echo(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}")

    settings.load(open_host().home)
    log(f"serving {home}; Ctrl+C stops")
    complaint = ""
    try:
        while True:
            # Each round opens everything afresh, so sleep or a lost network costs one round.
            try:
                with Host(home) as host:
                    rounds.run(host, settings.load(home), log)
                if complaint:
                    log("working again")
                complaint = ""
            except Exception as error:
                if complaint != (complaint := str(error) or repr(error)):
                    log(f"{complaint}; still trying")
            time.sleep(every)
    except KeyboardInterrupt:
        log("stopped")


@mail.command()
def setup() -> None:
    """Choose the mailbox, and test the connection.

    \b
    pbem mail setup
    """
    from pbem.cli.mail_setup import interview

    interview(open_host(create=True))


@mail.command()
def test() -> None:
    """Try the servers in mail.toml: make the folder for handled mail, and send you a mail.

    \b
    pbem mail test
    """
    from pbem.cli.mail_setup import try_servers
    from pbem.mail import settings

    host = open_host()
    try_servers(host, settings.load(host.home))
