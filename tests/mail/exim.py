"""Two whole games through Exim: one that it delivers to Dovecot, and one through its pipe.

python -m tests.mail.exim

It needs Debian's exim4-daemon-light and dovecot-imapd. Exim runs on loopback from a temporary
folder, and has no router that could reach another host. Started by root, all of it runs as
`nobody`, who must be able to run this Python and read the project.
"""

import os
import pwd
import smtplib
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from pbem import Host
from pbem.mail import settings
from tests.mail import servers
from tests.mail.support import block, parse, reply
from tests.support import ROOT

EXIM = "/usr/sbin/exim4"
DOMAIN = "example.org"

# The transport `to_pbem` has `return_output`, as Exim's stock `address_pipe` has.
CONFIG = """
primary_hostname = mail.{domain}
exim_user = {uid}
exim_group = {gid}
deliver_drop_privilege = true
keep_environment =
spool_directory = {dir}/spool
log_file_path = {dir}/%slog
pid_file_path = {dir}/pid
local_interfaces = 127.0.0.1.{port}
disable_ipv6 = true
host_lookup =
tls_advertise_hosts =
acl_smtp_rcpt = recipient

begin acl
recipient:
  require message = relay not permitted
          domains = {domain}
  accept

begin routers
piped:
  driver = accept
  domains = {domain}
  local_parts = pipe : loud
  transport = to_pbem
mailboxes:
  driver = accept
  domains = {domain}
  local_parts = us : soviet : host : games
  transport = to_dovecot

begin transports
to_pbem:
  driver = pipe
  command = {python} -m pbem --home {dir}/pipe mail ingest \\
    "${{if eq{{$local_part_data}}{{pipe}}{{--quiet}}{{-}}}}"
  environment = PYTHONPATH={path}
  return_output
to_dovecot:
  driver = pipe
  command = /usr/lib/dovecot/dovecot-lda -c {dovecot}/dovecot.conf -d $local_part_data@usual
  message_prefix =
  message_suffix =
  return_path_add
  log_output
"""


def until(what, test):
    for _ in range(600):
        if found := test():
            return found
        time.sleep(0.1)
    raise TimeoutError(what)


@contextmanager
def exim(folder, dovecot):
    port, config = servers.free_port(), folder / "exim.conf"
    values = {"dir": folder, "port": port, "uid": os.getuid(), "gid": os.getgid()}
    values["path"] = "::".join(sys.path)  # in a list of Exim's, two colons stand for one
    text = CONFIG.format(domain=DOMAIN, python=sys.executable, dovecot=dovecot.folder, **values)
    config.write_text(text, encoding="utf-8")
    config.chmod(0o600)
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen([EXIM, "-C", config, "-bdf"], stderr=log) as process,
    ):
        try:
            servers.wait_for(port)
            yield port
        except Exception:
            for file in folder.glob("*log"):
                print(file.read_text("utf-8")[-2000:])
            raise
        finally:
            process.terminate()


class Post:
    """The players read by IMAP and write by SMTP, and the host only runs pbem's commands."""

    def __init__(self, folder, dovecot, port):
        self.folder, self.dovecot, self.port = folder, dovecot, port

    def account(self, name):
        return settings.Mailbox(
            servers.LOOPBACK, self.dovecot.port, user=f"{name}@usual", ca_file=self.dovecot.ca
        )

    def find(self, name, subject):
        with self.dovecot.client(self.account(name)) as client:
            client.select()
            found = client.search(None, "SUBJECT", f'"{subject}"')[1][0].split()
            return [parse(client.fetch(number, "(BODY[])")[1][0][1]) for number in found]

    def send(self, message):
        with smtplib.SMTP(servers.LOOPBACK, self.port, "player") as client:
            client.send_message(message)

    def pbem(self, home, *arguments):
        command = [sys.executable, "-m", "pbem", "--home", self.folder / home, *arguments]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

    def play(self, name, inbox):
        """The name is that of the game, the home and pbem's address. Gives the number of mails."""
        smtp = settings.Server(servers.LOOPBACK, self.port, "none")
        chosen = settings.Settings(f"{name}@{DOMAIN}", f"host@{DOMAIN}", smtp=smtp, imap=inbox)
        with Host(self.folder / name, create=True) as host:
            settings.save(host.home, chosen)
            self.pbem(name, "mail", "test")
            players = [f"--player={side}={side}@{DOMAIN}" for side in ("us", "soviet")]
            self.pbem(name, "new", name, "--scenario=sixth-fleet/3", "--seed=1", *players)
            sent = 0
            while not (game := host.open(name)).match.over:
                side, length = next(iter(game.match.ledger.waiting)), len(game.match.events)
                self.send(reply(self.report(game, side), block(game.suggest(side))))
                sent += 1
                if inbox:
                    until("the reply in the inbox", lambda: self.dovecot.count(inbox))
                    self.pbem(name, "mail", "run")
                until("the orders in the log", lambda n=length: host.store.length(name) > n)
            assert all("game over" in self.report(game, s)["Subject"] for s in ("us", "soviet"))
            assert game.verify().ok
            until("an empty outbox", lambda: not host.store.letters())
            for side, ends in game.match.ledger.reports.items():
                assert len(self.find(side, f"[{name}]")) == len(ends)
            return sent, self.report(game, "us")

    def report(self, game, side):
        number = len(game.match.ledger.reports[side])

        def arrived():
            mail = self.find(side, f"[{game.name}]")
            return [message for message in mail if f".{side}.{number}." in message["Subject"]]

        return until(f"report {number} for {side}", arrived)[0]


def main():
    if os.getuid() == 0:  # Exim will not deliver as root
        user = pwd.getpwnam("nobody")
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
    os.environ["PBEM_MAIL_PASSWORD"] = servers.PASSWORD
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        servers.dovecot() as dovecot,
        exim(Path(name), dovecot) as port,
    ):
        post = Post(Path(name), dovecot, port)
        with smtplib.SMTP(servers.LOOPBACK, port, "player") as client:
            client.ehlo()
            client.mail(f"us@{DOMAIN}")
            assert client.rcpt("someone@elsewhere.invalid") == (550, b"relay not permitted")

        inbox = post.account("games")
        sent, _ = post.play("games", inbox)
        assert (dovecot.count(inbox), dovecot.count(inbox, "pbem")) == (0, sent)
        print(f"Through Dovecot: a whole game of {sent} order mails, verified.")

        sent, last = post.play("pipe", None)
        assert not any(post.find(side, "delivery failed") for side in ("us", "soviet"))
        print(f"Through the pipe: a whole game of {sent} order mails, verified, with no bounce.")

        post.send(reply(last, block("status"), To=f"loud@{DOMAIN}"))
        until("the bounce", lambda: post.find("us", "delivery failed"))
        print("Without --quiet, Exim does bounce a mail that pbem has handled.")


if __name__ == "__main__":
    main()
