"""What stops a login or a message, with stand-ins for the servers and the token command."""

import os
import smtplib
import subprocess
import sys
from unittest.mock import MagicMock, Mock

import pytest

from pbem.mail.settings import Mailbox, MailTrouble, Server
from pbem.mail.transport import imap, login, smtp

SERVER = Server("localhost", 25)
US = "us@example.org"


@pytest.fixture(autouse=True)
def _no_passwords(monkeypatch):
    for name in ("MAIL", "IMAP", "SMTP"):
        monkeypatch.delenv(f"PBEM_{name}_PASSWORD", raising=False)


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except MailTrouble as trouble:
        return str(trouble)


def secret(home, server):
    return outcome(lambda: login.credentials(home, server, "SMTP").secret)


@pytest.mark.parametrize("security", ["none", "starttls", "tls"])
@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "::1", "localhost.invalid"])
def test_a_password_goes_in_the_clear_only_to_this_computer(tmp_path, monkeypatch, security, name):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "sesame")
    exposed = (security, name) == ("none", "localhost.invalid")
    found = secret(tmp_path, Server(name, 25, security))
    assert found == (f"no password is sent to {name} without TLS" if exposed else "sesame")


def test_a_token_needs_tls_as_a_password_does(tmp_path):
    assert "without TLS" in secret(tmp_path, Server("a.invalid", 25, "none", token_command=["x"]))


def test_a_user_and_a_certificate_are_no_password(tmp_path):
    assert "no SMTP password" in secret(tmp_path, Server("localhost", 25, user="u", ca_file="c"))


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize("mode", [0o400, 0o700, 0o640, 0o620, 0o610, 0o604, 0o602, 0o601])
def test_only_its_owner_may_have_rights_to_a_password(tmp_path, mode):
    (tmp_path / "password").write_text("sesame\n")
    (tmp_path / "password").chmod(mode)
    found = secret(tmp_path, Server("localhost", 25, password_file="password"))
    assert found == "sesame" if mode in (0o400, 0o700) else "chmod 600" in found


def test_windows_has_no_file_modes_to_check(tmp_path, monkeypatch):
    (tmp_path / "password").write_text("sesame\n")
    (tmp_path / "password").chmod(0o666)
    windows = Mock(environ={})
    windows.name = "nt"
    monkeypatch.setattr(login, "os", windows)
    assert secret(tmp_path, Server("localhost", 25, password_file="password")) == "sesame"


@pytest.mark.parametrize(
    ("status", "printed", "said", "found"),
    [
        (0, " abc\n", "refreshed", "abc"),
        (1, "abc", "", "status 1: it gave no reason"),
        (2, "", "Traceback\nexpired\n", "status 2: expired"),
        (-9, "abc", "", "status -9: it gave no reason"),
        (0, "Bearer abc", "", "the token and nothing else"),
        (0, "abc\nabc", "", "the token and nothing else"),
        (0, " \n", "", "the token and nothing else"),
    ],
)
def test_a_token_is_one_word_from_a_command_that_succeeds(
    tmp_path, monkeypatch, status, printed, said, found
):
    done = subprocess.CompletedProcess([], status, printed, said)
    monkeypatch.setattr(subprocess, "run", lambda *command, **options: done)
    server = Server("localhost", 25, token_command=[sys.executable])
    assert secret(tmp_path, server).endswith(found)


def sent(error):
    courier = smtp.Courier(Mock(sendmail=Mock(side_effect=error)), SERVER, "pbem@example.org")
    try:
        return courier.send([US], b"")[US].about
    except MailTrouble:
        return "all mail"


@pytest.mark.parametrize(
    ("code", "text", "of_sender", "of_data", "of_recipient"),
    [
        (552, "5.3.4 Too big", "size", "size", "unclear"),
        (552, "5.2.3 Too big", "size", "size", "address"),
        (552, "Too big, see 5.7.1", "size", "size", "address"),
        (552, "5.2.2 Full", "all mail", "unclear", "address"),
        (552, "5.7.0 Blocked", "all mail", "unclear", "unclear"),
        (551, "No", "all mail", "unclear", "address"),
        (553, "No", "all mail", "unclear", "address"),
        (452, "No", "all mail", "unclear", "address"),
        (550, "Not 5.4.5 at all", "all mail", "unclear", "address"),
        (421, "Closing", "all mail", "all mail", "all mail"),
        (530, "Log in", "all mail", "all mail", "all mail"),
        (552, "5.4.5 Daily limit", "all mail", "all mail", "all mail"),
        (554, "5.2.252 Not you", "all mail", "all mail", "all mail"),
        (554, "5.2.0 SendAsDenied", "all mail", "all mail", "all mail"),
    ],
)
def test_what_a_refusal_is_about_at_each_stage(code, text, of_sender, of_data, of_recipient):
    errors = (
        smtplib.SMTPSenderRefused(code, text.encode(), "pbem@example.org"),
        smtplib.SMTPDataError(code, text.encode()),
        smtplib.SMTPRecipientsRefused({US: (code, text.encode())}),
    )
    assert [*map(sent, errors)] == [of_sender, of_data, of_recipient]


@pytest.mark.parametrize("code", [220, 250, 334, 454, 503, 535])
def test_only_235_is_a_login(code):
    client = Mock(esmtp_features={"auth": "PLAIN"}, docmd=Mock(return_value=(235, b"")))
    smtp._log_in(client, login.Login("PLAIN", "u", "sesame"))
    client.docmd.return_value = code, b""
    with pytest.raises(smtplib.SMTPAuthenticationError):
        smtp._log_in(client, login.Login("PLAIN", "u", "sesame"))


@pytest.mark.parametrize(
    ("answer", "body"),
    [
        ({7: {b"BODY[]<0>": b"mail"}}, b"mail"),
        ({7: {b"BODY[]": b"mail"}}, b"mail"),
        ({7: {b"BODY[]": b""}}, None),
        ({7: {b"BODY[]<0>": None}}, None),
        ({8: {b"BODY[]": b"mail"}}, None),
    ],
)
def test_a_message_with_no_bytes_has_not_been_fetched(answer, body):
    client = MagicMock(fetch=Mock(return_value=answer))
    inbox = imap.Inbox(client, Mailbox("localhost", 143))
    if body:
        assert inbox.fetch(7, 100) == body
    else:
        with pytest.raises(imap.Declined, match="sent nothing"):
            inbox.fetch(7, 100)


@pytest.mark.parametrize("field", ["folder", "done"])
@pytest.mark.parametrize("name", ["", " ", "old\tmail", "mail\n"])
def test_each_folder_needs_a_name_on_one_line(field, name):
    Mailbox("localhost", 143, **{field: "Alte Gr\xfc\xdfe"})
    with pytest.raises(ValueError, match="the name of a folder"):
        Mailbox("localhost", 143, **{field: name})


def test_a_token_command_must_be_a_program_that_exists(tmp_path):
    assert "was not found" in secret(
        tmp_path, Server("localhost", 25, token_command=[str(tmp_path / "token")])
    )
