"""Prints an OAuth token for a Microsoft mailbox, as pbem's `token_command`. It needs `msal`.

python microsoft-token.py CLIENT_ID --sign-in     once, to sign in with a browser
python microsoft-token.py CLIENT_ID               prints a token

What keeps you signed in is saved in `.pbem-microsoft.json` in your user folder. Keep it private.
"""

import argparse
import sys
from pathlib import Path

import msal

SCOPES = [
    "https://outlook.office.com/IMAP.AccessAsUser.All",
    "https://outlook.office.com/SMTP.Send",
]

parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
parser.add_argument("client_id", help="the Application (client) ID of your app registration")
parser.add_argument("--sign-in", action="store_true")
parser.add_argument("--tenant", default="common", help="for an app that serves one organisation")
given = parser.parse_args()

saved, cache = Path.home() / ".pbem-microsoft.json", msal.SerializableTokenCache()
if saved.exists() and not given.sign_in:
    cache.deserialize(saved.read_text(encoding="utf-8"))
authority = f"https://login.microsoftonline.com/{given.tenant}"
app = msal.PublicClientApplication(given.client_id, authority=authority, token_cache=cache)

result = None
if given.sign_in:
    result = app.initiate_device_flow(SCOPES)
    if "user_code" in result:
        print(result["message"], flush=True)
        result = app.acquire_token_by_device_flow(result)
elif accounts := app.get_accounts():
    result = app.acquire_token_silent_with_error(SCOPES, accounts[0])

if not result or "access_token" not in result:
    reason = (result or {}).get("error_description", "Nobody is signed in.").splitlines()[0]
    sys.exit(f"{reason} To sign in, run this with --sign-in.")
if cache.has_state_changed:
    draft = saved.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(cache.serialize(), encoding="utf-8")
    draft.replace(saved)
print("Signed in." if given.sign_in else result["access_token"])
