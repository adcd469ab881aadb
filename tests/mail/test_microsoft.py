"""The guide's token script, with Microsoft's library and a stand-in for its sign-in service."""

import base64
import json
import os
import runpy
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.support import ROOT

requests = pytest.importorskip("requests")
pytest.importorskip("msal")


def packed(value):
    return base64.urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


@pytest.fixture
def script(tmp_path, monkeypatch, capsys):
    """Runs it, and gives what it printed. No request leaves the process."""

    def answer(url, form):
        base = "https://login.microsoftonline.com/common/oauth2/v2.0"
        if "openid-configuration" in url:
            return {
                "authorization_endpoint": f"{base}/authorize",
                "token_endpoint": f"{base}/token",
                "device_authorization_endpoint": f"{base}/devicecode",
                "issuer": "https://login.microsoftonline.com/{tenantid}/v2.0",
            }
        if "discovery/instance" in url:
            return {"metadata": []}
        if "devicecode" in url:
            run.scopes = set(form["scope"][0].split())
            return {"user_code": "ABC", "device_code": "d", "message": "Enter ABC", "interval": 0}
        renewed = form.get("refresh_token", ["r"])[0] + "+"
        return {
            "access_token": f"token-{renewed}",
            "refresh_token": renewed,
            "expires_in": 0,
            "client_info": packed({"uid": "u", "utid": "t"}),
            "id_token": f"e30.{packed({'sub': 'u', 'preferred_username': 'games@example.org'})}.",
        }

    def send(adapter, request, **_):
        response = requests.Response()
        response.status_code, response.request = 200, request
        response._content = json.dumps(answer(request.url, parse_qs(request.body or ""))).encode()
        return response

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["microsoft-token.py", "an-id", *arguments])
        runpy.run_path(str(ROOT / "docs" / "microsoft-token.py"))
        return capsys.readouterr().out

    monkeypatch.setattr(requests.adapters.HTTPAdapter, "send", send)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return run


def test_one_sign_in_gives_fresh_tokens_from_then_on(script, tmp_path):
    with pytest.raises(SystemExit, match="--sign-in"):
        script()
    assert script("--sign-in") == "Enter ABC\nSigned in.\n"
    wanted = {"offline_access", "IMAP.AccessAsUser.All", "SMTP.Send"}
    assert wanted <= {scope.removeprefix("https://outlook.office.com/") for scope in script.scopes}
    assert [script(), script()] == ["token-r++\n", "token-r+++\n"]
    assert os.name != "posix" or not (tmp_path / ".pbem-microsoft.json").stat().st_mode & 0o077
