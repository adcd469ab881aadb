"""Setting a mailbox up, and logging in. Providers are only named here, never reached."""

import os
import ssl
import sys
from pathlib import Path

import pytest
import truststore
from imapclient import IMAPClient
from msgspec.structs import replace

from pbem.cli import mail_setup
from pbem.mail import settings
from pbem.mail.settings import MailTrouble, Server, Settings
from pbem.mail.transport import login
from tests.mail import servers
from tests.mail.support import HOST, prose
from tests.support import run


def typed(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def mail_test(home, **servers):
    settings.save(home, Settings("pbem@example.org", HOST, **servers))
    return run(home, "mail", "test")


def complaint(home, **servers):
    result = mail_test(home, **servers)
    assert result.exit_code == 1
    return result.output


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The settings that some answers give, with no server tried."""
    monkeypatch.setattr(mail_setup, "try_servers", lambda *_, **__: None)

    def interview(*answers):
        result = run(tmp_path, "mail", "setup", input=typed(*answers, *["x"] * 3))
        return settings.load(tmp_path), result.output

    return interview


@pytest.mark.parametrize(
    ("domain", "imap", "smtp"),
    [
        ("gmail.com", "imap.gmail.com", "smtp.gmail.com:465 tls"),
        ("Hotmail.co.uk", "outlook.office365.com", "smtp-mail.outlook.com:587 starttls"),
        ("outlook.com", "outlook.office365.com", "smtp-mail.outlook.com:587 starttls"),
        ("club.onmicrosoft.com", "outlook.office365.com", "smtp.office365.com:587 starttls"),
        ("icloud.com", "imap.mail.me.com", "smtp.mail.me.com:587 starttls"),
        ("yahoo.fr", "imap.mail.yahoo.com", "smtp.mail.yahoo.com:465 tls"),
        ("gmx.de", "imap.gmx.net", "mail.gmx.net:465 tls"),
        ("gmx.com", "imap.gmx.com", "mail.gmx.com:465 tls"),
        ("aol.com", "imap.aol.com", "smtp.aol.com:465 tls"),
        ("live.example", "imap.live.example", "smtp.live.example:465 tls"),
    ],
)
def test_each_provider_s_own_servers_are_offered(offered, domain, imap, smtp):
    chosen, said = offered(f"games@{domain}", *[""] * 11)
    assert (chosen.imap.server, chosen.imap.port, chosen.imap.security) == (imap, 993, "tls")
    assert f"{chosen.smtp.server}:{chosen.smtp.port} {chosen.smtp.security}" == smtp
    assert chosen.smtp.user == f"games@{domain}"
    assert chosen.imap.user == ("games" if domain == "icloud.com" else chosen.smtp.user)
    microsoft = "office365" in imap
    assert ("microsoft-token.py" in said) == bool(chosen.smtp.token_command) == microsoft


def test_a_firm_s_provider_is_known_by_its_imap_server(offered):
    command = r'"C:\My Tools\token.cmd" C:\pbem#1'
    chosen, _ = offered("games@example.org", "", "outlook.office365.com", *[""] * 7, '"', command)
    assert (chosen.smtp.server, chosen.smtp.port) == ("smtp.office365.com", 587)
    assert chosen.imap.token_command == [r"C:\My Tools\token.cmd", r"C:\pbem#1"]
    assert offered(*[""] * 11)[0] == chosen


@pytest.mark.parametrize(
    ("server", "kept"), [("imap.gmail.com", "abcdefghijklmnop"), ("imap.example.org", None)]
)
def test_only_google_s_passwords_lose_their_spaces(offered, tmp_path, monkeypatch, server, kept):
    pasted = "abcd efgh\N{NO-BREAK SPACE}ijkl\N{THIN SPACE}mnop\N{ZERO WIDTH SPACE}"
    chosen, _ = offered("games@example.org", "", server, *[""] * 8, pasted)
    assert (tmp_path / "mail-password").read_text("utf-8") == (kept or pasted)
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", pasted)
    assert login.credentials(tmp_path, chosen.smtp, "SMTP").secret == (kept or pasted)


def test_setup_keeps_the_answers_but_saves_only_what_works(tmp_path, smtp, dovecot, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD")
    home, both, account = tmp_path / "new", tmp_path / "both.pem", dovecot.account("prefixed")
    both.write_bytes(Path(dovecot.ca).read_bytes() + Path(smtp.settings.ca_file).read_bytes())
    imap = servers.LOOPBACK, dovecot.port, "tls"
    sending = servers.LOOPBACK, smtp.settings.port, "starttls"
    answers = "games@example.org", HOST, *imap, *sending, account.user, both, ""
    failed = run(home, "mail", "setup", input=typed(*answers, "wrong"))
    assert failed.exit_code == 1 and "answers are kept" in failed.output
    assert not list(home.glob("mail*"))

    # The servers are typed again, so that a fault here could not lead to any other.
    again = "", "", servers.LOOPBACK, "", "", servers.LOOPBACK, "", "", "", "", ""
    smtp.refusals["DATA"] = "554 5.2.252 SendAsDenied"
    failed = run(home, "mail", "setup", input=typed(*again, servers.PASSWORD))
    assert "IMAP server [127.0.0.1]" in failed.output
    assert failed.exit_code == 1 and "554 5.2.252" in failed.output
    assert not list(home.glob("mail*"))

    smtp.refusals.clear()
    result = run(home, "mail", "setup", input=typed(*again, ""))
    assert result.exit_code == 0 and "separate" in result.output
    assert servers.PASSWORD not in failed.output + (home / "mail.toml").read_text("utf-8")
    assert not list(home.glob("setup*"))
    assert "can send mail from games@example.org" in prose(smtp.latest(HOST))
    with dovecot.client(account) as client:
        assert client.select("INBOX.pbem")[0] == "OK"
    assert run(home, "mail", "test").output.count("works") == 2


def test_certificates_and_passwords_are_checked(office, smtp, dovecot, monkeypatch):
    home = office.home
    assert "CERTIFICATE_VERIFY" in complaint(home, smtp=replace(smtp.settings, ca_file=""))
    assert "CERTIFICATE_VERIFY" in complaint(home, imap=replace(dovecot.account(), ca_file=""))
    assert "CERTIFICATE_VERIFY" in complaint(home, smtp=replace(smtp.settings, ca_file=dovecot.ca))
    assert "mismatch" in complaint(home, imap=replace(dovecot.account(), server="localhost"))
    assert "lost.pem" in complaint(home, smtp=replace(smtp.settings, ca_file="lost.pem"))
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "wrong")
    assert ": 535 5.7.8 Auth" in complaint(home, smtp=smtp.settings)
    assert complaint(home, imap=dovecot.account()).endswith("] Authentication failed.\n")


def test_the_system_s_certificates_are_used(office, smtp, monkeypatch):
    server = replace(smtp.settings, ca_file="")
    assert type(login.tls(office.home, server)) is truststore.SSLContext
    if sys.platform == "linux":  # where OpenSSL's store is the system's
        monkeypatch.setenv("SSL_CERT_FILE", smtp.settings.ca_file)
        assert mail_test(office.home, smtp=server).exit_code == 0


def test_a_home_made_certificate_need_not_meet_the_strict_rules(tmp_path, smtp):
    assert not login.tls(tmp_path, smtp.settings).verify_flags & ssl.VERIFY_X509_STRICT


def test_a_password_needs_tls_and_a_private_file(tmp_path, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD", raising=False)
    server = Server("mail.invalid", 25, "none", "me", "password")
    with pytest.raises(MailTrouble, match="without TLS"):
        login.credentials(tmp_path, server, "SMTP")
    server.security = "tls"
    settings.write_private(tmp_path / "password", "secret\n")
    assert login.credentials(tmp_path, server, "SMTP").secret == "secret"
    if os.name == "posix":
        (tmp_path / "password").chmod(0o644)
        with pytest.raises(MailTrouble, match="others can read"):
            login.credentials(tmp_path, server, "SMTP")


def test_imap_with_only_login(office, dovecot, monkeypatch):
    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name != "AUTH=PLAIN")
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
    assert "takes only ASCII" in complaint(office.home, imap=dovecot.account())
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "wrong")
    assert complaint(office.home, imap=dovecot.account()).endswith("] Authentication failed.\n")


def test_smtp_with_implicit_tls_and_only_login(office, tmp_path, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", servers.PASSWORD)
    with servers.smtp(tmp_path, "tls", auth_exclude_mechanism=["PLAIN"]) as smtp:
        assert mail_test(office.home, smtp=smtp.settings).exit_code == 0
    assert len(smtp.accepted) == 1


def test_smtp_is_greeted_with_a_name(office, smtp):
    mail_test(office.home, smtp=smtp.settings)
    mail_test(office.home, smtp=replace(smtp.settings, helo="den.example.net"))
    assert smtp.greetings == ["example.org", "den.example.net"]


def test_an_oauth_token_command(office, smtp, monkeypatch):
    def using(program):
        return replace(smtp.settings, token_command=[sys.executable, "-S", "-c", program])

    monkeypatch.delenv("PBEM_MAIL_PASSWORD")
    assert mail_test(office.home, smtp=using(f"print({servers.TOKEN!r})")).exit_code == 0
    assert "535" in complaint(office.home, smtp=using("print('stale')"))
    failing = using("raise SystemExit('sign in again')")
    assert "status 1: sign in again" in complaint(office.home, smtp=failing)
    assert "nothing else" in complaint(office.home, smtp=using("print('Your token: x')"))
    missing = replace(smtp.settings, token_command=["no-such-program"])
    assert "no-such-program was not found" in complaint(office.home, smtp=missing)


def test_imap_takes_a_token_too(office, dovecot):
    """This Dovecot checks a token as it does a password."""

    def using(token):
        program = f"import sys; sys.stdout.write({token!a})"
        return dovecot.account(token_command=[sys.executable, "-S", "-c", program])

    assert mail_test(office.home, imap=using(servers.PASSWORD)).exit_code == 0
    assert "Authentication failed" in complaint(office.home, imap=using("stale"))


def test_a_token_command_is_found_by_its_bare_name(tmp_path, monkeypatch):
    """On Windows the file is `token.cmd`."""
    if os.name == "nt":
        (tmp_path / "token.cmd").write_text("@echo abc\n", encoding="utf-8")
    else:
        (tmp_path / "token").write_text("#!/bin/sh\necho abc\n", encoding="utf-8")
        (tmp_path / "token").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    server = Server("mail.invalid", 465, token_command=["token"])
    assert login.credentials(tmp_path, server, "SMTP").secret == "abc"


def test_setup_asks_again_for_a_faulty_address_and_starts_afresh_from_a_broken_file(
    offered, tmp_path
):
    (tmp_path / "mail.toml").write_text("address =", "utf-8")
    chosen, said = offered("games", "games@example.org", *[""] * 11)
    assert "Error: " in said and chosen.address == "games@example.org"


def test_a_trial_mail_that_is_refused_fails_the_test(office, smtp):
    smtp.refusals[HOST] = "550 5.1.1 No such user"
    assert f"refused a mail to {HOST}: 550" in complaint(office.home, smtp=smtp.settings)
