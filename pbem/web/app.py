"""The addresses that the page calls. Each begins with a token that only this run knows."""

import hmac
import secrets
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Flask, Response, abort, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException

from pbem.core.errors import OrderError, Refused
from pbem.error_log import FILE, LOG
from pbem.mail.reply_keys import scrub
from pbem.referee.host import Host
from pbem.referee.session import Session
from pbem.referee.texts import LARGEST_FILE
from pbem.reports import page
from pbem.reports.page import Data, board, replay
from pbem.web import advice, lobby, seats

T = TypeVar("T")

LOOPBACK = "127.0.0.1"
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Lines(Struct):
    side: str
    text: str = ""
    level: int = 0
    events: int = 0  # the length of the log when the page was drawn


class Start(Struct):
    scenario: str
    people: list[str]
    options: list[str] = []
    easy: bool = False


class Table:
    """With a `game`, and perhaps a `side`, it serves no other."""

    def __init__(
        self,
        host: Host,
        game: str | None = None,
        side: str | None = None,
        deliver: Callable[[], None] = lambda: None,
    ) -> None:
        self.host, self.game, self.side, self.deliver = host, game, side, deliver
        self.token = secrets.token_urlsafe(18)
        self.app = app = Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = 2 * LARGEST_FILE
        routes = Blueprint("table", __name__, url_prefix=f"/{self.token}")
        routes.get("/")(self.front)
        routes.get("/<game>/")(self.board)
        routes.get("/<game>/replay")(self.replay)
        for view in (self.look, self.check, self.offers, self.suggest, self.submit):
            routes.post(f"/<game>/{view.__name__}")(view)
        routes.post("/start")(self.start)
        app.register_blueprint(routes)
        app.before_request(self._admit)
        app.after_request(_guarded)
        app.register_error_handler(Exception, self._failure)
        self._one_at_a_time()

    def address(self, port: int) -> str:
        return f"http://{LOOPBACK}:{port}/{self.token}/" + (f"{self.game}/" if self.game else "")

    def front(self) -> str:
        """The games here, and the scenarios that could be started."""
        if self.game:
            abort(404)
        return page.html(self.host.home, "pbem", {"served": True, "lobby": lobby.data(self.host)})

    def start(self) -> Response:
        if self.game:
            abort(404)
        asked = _body(Start)
        session = lobby.start(self.host, asked.scenario, asked.people, asked.options, asked.easy)
        return _json({"game": session.name})

    def board(self, game: str) -> str:
        """Where two people share the computer, the page asks who is there before it shows any."""
        session = self._open(game)
        seats.play_on(session)
        served = {"served": True, "seats": self._seats(session)}
        return page.html(self.host.home, session.name, served)

    def replay(self, game: str) -> str:
        return replay.page(self._open(game).papers)

    def look(self, game: str) -> Response:
        """The game as the side sees it, unless the page has that already."""
        session, asked = self._asked(game)
        fresh = asked.events == len(session.match.events)
        return _json(None if fresh else self._view(session, asked.side))

    def check(self, game: str) -> Response:
        session, asked = self._asked(game)
        return _json(advice.checked(session, asked.side, asked.text))

    def offers(self, game: str) -> Response:
        session, asked = self._asked(game)
        return _json(advice.offered(session, asked.side, asked.text, asked.level))

    def suggest(self, game: str) -> Response:
        session, asked = self._asked(game)
        return _json(session.suggest(asked.side, strict=True))

    def submit(self, game: str) -> Response:
        session, asked = self._asked(game)
        if asked.events != len(session.match.events):
            raise Refused("The game has moved on since this page was drawn. Look again first.")
        answer = seats.submit(session, asked.side, asked.text, self.deliver)
        return _json(self._view(session, asked.side) | {"answer": answer})

    def _view(self, session: Session, side: str) -> Data:
        return board.data(session.papers, side) | {"seats": self._seats(session)}

    def _seats(self, session: Session) -> Data:
        names, match = session.papers.outline.sides, session.match
        return {
            "here": {side: names[side] for side in seats.sides_here(session, self.side)},
            "waiting": [] if match.over else list(match.ledger.waiting),
            "copy": session.elsewhere,
            "lobby": not self.game,
        }

    def _open(self, game: str) -> Session:
        if self.game not in (None, game):
            abort(404)
        return self.host.open(game)

    def _asked(self, game: str) -> tuple[Session, Lines]:
        session, asked = self._open(game), _body(Lines)
        if asked.side not in seats.sides_here(session, self.side):
            abort(403, "That side is not played at this computer.")
        asked.text = scrub(asked.text)
        return session, asked

    def _admit(self) -> None:
        """Another site can make a browser call this port, but it cannot pass these tests."""
        own = f"{LOOPBACK}:{request.environ['SERVER_PORT']}".removesuffix(":80")
        token = request.path.split("/")[1].encode()
        if request.host != own or not hmac.compare_digest(token, self.token.encode()):
            abort(403, "Open the address that `pbem play` printed.")

    def _failure(self, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return _json({"errors": [(0, error.description)]}, error.code or 400)
        if isinstance(error, Refused | OrderError):
            refusal = error if isinstance(error, Refused) else Refused(str(error))
            return _json({"errors": advice.errors_of(refusal)}, 422)
        LOG.error("`pbem play` failed", exc_info=error)
        fault = f"pbem has a fault; the traceback is in {self.host.home / FILE}"
        return _json({"errors": [(0, fault)]}, 500)

    def _one_at_a_time(self) -> None:
        """A browser holds several connections open, but a game in memory serves one request."""
        lock, views = Lock(), self.app.view_functions

        def locked(view: Callable[..., Any]) -> Callable[..., Any]:
            def call(**named: str) -> Any:
                request.get_data()
                with lock:
                    return view(**named)

            return call

        views.update({name: locked(view) for name, view in views.items()})


def _body(kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (ValueError, RecursionError) as error:
        abort(400, f"The request cannot be read: {error}")


def _json(value: object, status: int = 200) -> Response:
    return Response(page.encoded(value), status, mimetype="application/json")


def _guarded(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
