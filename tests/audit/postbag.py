"""Players at their mail programs."""

import itertools

from pbem.mail import delivery
from pbem.mail.demo import reply_to
from pbem.mail.replies.dispatch import handle
from pbem.mail.settings import Settings
from tests.mail.support import parse, prose

SETTINGS = Settings(host="referee@example.org")

_ids = itertools.count(1)


def mail_to(host, address):
    """Everything that has reached this person, oldest first."""
    delivery.deliver(host, SETTINGS)
    files = sorted((host.home / "outbox").glob("*.eml"))
    wanted = f"To: {address}@example.org".encode()
    return [raw for file in files if wanted in (raw := file.read_bytes())]


def latest(host, address):
    """The text of the last mail, on one line."""
    return prose(parse(mail_to(host, address)[-1]))


def files(host, address):
    parts = parse(mail_to(host, address)[-1]).iter_attachments()
    return {part.get_filename(): part.get_content() for part in parts}


def send(host, address, orders, answering=None, id=None, keep=None, file=None):
    """Press Reply, by default on the last mail. The player may `keep` a copy in a folder."""
    message = reply_to(answering or mail_to(host, address)[-1], f"orders\n{orders}\nend")
    message["Message-ID"] = id or f"<{next(_ids)}@player.example>"
    if file:
        message.add_attachment(b"a move", "application", "octet-stream", filename=file)
    if keep:
        keep.mkdir(exist_ok=True)
        (keep / f"sent-{next(_ids)}.eml").write_bytes(message.as_bytes())
    return handle(host, SETTINGS, message.as_bytes())
