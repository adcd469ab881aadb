"""The board page: as a file, and served to this computer."""

import logging
import socket
import webbrowser
from pathlib import Path

import click

from pbem.cli import completion
from pbem.cli.common import (
    as_side,
    deliver,
    game_argument,
    open_game,
    open_host,
    output_file,
    side_option,
)
from pbem.core.errors import Refused
from pbem.error_log import keep_in
from pbem.reports.page.board import page


@click.command()
@game_argument
@as_side
@output_file
def board(game: str, side: str, output: Path) -> None:
    """Write the page on which a side plans and writes its orders.

    \b
    pbem board med --as us -o board.html
    """
    output.write_text(page(open_game(game).papers, side), encoding="utf-8")


@click.command()
@click.argument("game", required=False, shell_complete=completion.games)
@side_option(help="Play this side only.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play(game: str | None, side: str | None, port: int, no_browser: bool) -> None:
    """Play in a browser on this computer. With no GAME, choose a scenario there.

    \b
    pbem play
    pbem play med --as us
    """
    from werkzeug.serving import make_server  # Flask is slow to load.

    from pbem.web.app import LOOPBACK, Table

    if side and not game:
        raise click.UsageError("--as needs a GAME")
    host = open_host(create=not game)
    keep_in(host.home)
    session = open_game(game) if game else None
    table = Table(host, session.name if session else None, side, lambda: deliver(host))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # Its lines would show the token.
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise Refused(f"port {port} cannot be used; leave out --port for a free one") from error
    with listener:
        port = listener.getsockname()[1]
        server = make_server(LOOPBACK, port, table.app, threaded=True, fd=listener.fileno())
        click.echo(table.address(port))
        click.echo("Games are saved as you play. Press Ctrl+C to stop.")
        if not no_browser:
            webbrowser.open(table.address(port))
        server.serve_forever()
