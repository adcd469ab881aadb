"""Real mail servers on loopback: Dovecot, and aiosmtpd with TLS and a login."""

import asyncio
import base64
import imaplib
import itertools
import os
import select
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pbem.mail.settings import Mailbox, Server
from tests.mail.support import parse

DOVECOT = shutil.which("dovecot", path=os.defpath + os.pathsep + "/usr/sbin")
LOOPBACK = "127.0.0.1"
PASSWORD = "sésame"
TOKEN = "an-oauth-token" * 40  # too long for the line of a command
_users = itertools.count(1)

CONFIG = """
base_dir = {dir}/run
state_dir = {dir}/run
log_path = {dir}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{dir}/cert.pem
ssl_key = <{dir}/key.pem
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
mail_location = maildir:{dir}/mail/%u
mail_fsync = never
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = passwd-file
  args = username_format=%d {dir}/kinds
  default_fields = uid={user} gid={group} home={dir}/mail/%u
}}
namespace inbox {{
  inbox = yes
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""

# An account's domain says how the server treats it.
KINDS = {
    "usual": "",
    "prefixed": "userdb_namespace/inbox/prefix=INBOX. userdb_namespace/inbox/separator=.",
    "basic": "userdb_imap_capability=IMAP4rev1",
    "small": "userdb_imap_capability=IMAP4rev1 userdb_mail_plugins=quota userdb_quota=maildir"
    " userdb_quota_rule=*:messages=3",
}


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(port):
    for _ in range(200):
        with suppress(OSError), socket.create_connection((LOOPBACK, port)):
            return
        time.sleep(0.05)


def certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, folder.name)])
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(signed.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return str(folder / "cert.pem")


class Dovecot:
    def __init__(self, folder):
        self.folder = folder
        self.ca, self.port, self.plain = certificate(folder), free_port(), free_port()

    def account(self, kind="usual", **more):
        user = f"user{next(_users)}@{kind}"
        return Mailbox(LOOPBACK, self.port, user=user, ca_file=self.ca, **more)

    @contextmanager
    def client(self, account):
        context = ssl.create_default_context(cafile=self.ca)
        with imaplib.IMAP4_SSL(LOOPBACK, self.port, ssl_context=context) as client:
            client.authenticate("PLAIN", lambda _: f"\0{account.user}\0{PASSWORD}".encode())
            yield client

    def put(self, account, *messages, date=None):
        with self.client(account) as client:
            for raw in messages:
                assert client.append("INBOX", None, date, raw)[0] == "OK"

    def count(self, account, folder="INBOX", which="ALL"):
        with self.client(account) as client:
            if client.select(folder, readonly=True)[0] != "OK":
                return 0
            return len(client.search(None, which)[1][0].split())


@contextmanager
def dovecot():
    import grp
    import pwd

    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", user.pw_uid)
        server = Dovecot(folder)
        config = CONFIG.format(
            dir=folder,
            user=user.pw_name,
            group=grp.getgrgid(user.pw_gid).gr_name,
            password=PASSWORD,
            port=server.port,
            plain=server.plain,
        )
        kinds = "".join(f"{kind}:::::::{fields}\n" for kind, fields in KINDS.items())
        (folder / "kinds").write_text(kinds, encoding="utf-8")
        (folder / "dovecot.conf").write_text(config, encoding="utf-8")
        with subprocess.Popen([DOVECOT, "-F", "-c", folder / "dovecot.conf"]) as process:
            try:
                wait_for(server.plain)
                yield server
            finally:
                process.terminate()


class Smtp:
    """Keeps what it accepts, and who got it.

    `answers` scripts its next replies to RCPT and DATA. After those, `refusals` holds the lasting
    ones, by address or by the name of a command, and `screen` may give one for a message.
    """

    def __init__(self):
        self.offered, self.accepted, self.copies, self.greetings = [], [], [], []
        self.refusals, self.delay = {}, 0
        self.answers = {"RCPT": [], "DATA": []}
        self.screen = lambda message: None
        self.forward = lambda to, raw: None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.answers["RCPT"]:
            return self.answers["RCPT"].pop(0)
        if refusal := self.refusals.get(address) or self.refusals.get("RCPT"):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(message := parse(envelope.content))
        if self.answers["DATA"]:
            return self.answers["DATA"].pop(0)
        if refusal := self.refusals.get("DATA") or self.screen(message):
            return refusal
        self.accepted.append(message)
        self.copies += [(address, message) for address in envelope.rcpt_tos]
        self.greetings.append(session.host_name)
        await asyncio.sleep(self.delay)
        self.forward(envelope.rcpt_tos, envelope.content)
        return "250 OK"

    async def auth_XOAUTH2(self, server, args):
        given = base64.b64decode(args[1]) if args[1:] else await server.challenge_auth("")
        right = given == f"user=pbem\1auth=Bearer {TOKEN}\1\1".encode()
        return AuthResult(success=right, handled=False)

    def got(self, address):
        return [message for to, message in self.copies if to == address]

    def latest(self, address, game=""):
        mine = (m for m in reversed(self.accepted) if m["To"] == address)
        return next(m for m in mine if m["Subject"].startswith(f"[{game}]" if game else ""))


@contextmanager
def smtp(folder, security="starttls", **more):
    def log_in(server, session, envelope, mechanism, data):
        return AuthResult(success=data.password == PASSWORD.encode(), handled=False)

    ca, handler = certificate(folder), Smtp()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(ca, folder / "key.pem")
    if security == "starttls":
        more |= {"tls_context": context, "require_starttls": True, "auth_required": True}
    else:  # aiosmtpd cannot tell that such a connection is already encrypted
        more |= {"ssl_context": context, "auth_require_tls": False}
    controller = Controller(
        handler, LOOPBACK, free_port(), server_hostname="test", authenticator=log_in, **more
    )
    handler.settings = Server(LOOPBACK, controller.port, security, "pbem", ca_file=ca)
    controller.start()
    try:
        yield handler
    finally:
        controller.stop()


@contextmanager
def dropping(port, writes):
    """A port that passes one connection on, and cuts it at the client's nth write."""

    def relay():
        client, _ = listener.accept()
        with client, socket.create_connection((LOOPBACK, port)) as server, suppress(OSError):
            left = writes
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(65536)
                (server if source is client else client).sendall(data)
                left -= source is client
                if not (data and left):
                    return

    with socket.create_server((LOOPBACK, 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield listener.getsockname()[1]


def log_in(client):
    client.ehlo()
    response = base64.b64encode(f"\0player\0{PASSWORD}".encode()).decode()
    assert client.docmd("AUTH", f"PLAIN {response}")[0] == 235
