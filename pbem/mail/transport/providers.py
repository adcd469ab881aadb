"""The servers of the big providers, as Thunderbird's database of them has it.

See `ispdb/` in https://github.com/thunderbird/autoconfig.
"""

import re

from msgspec import Struct
from msgspec.structs import replace


class Provider(Struct, frozen=True):
    imap: str
    smtp: str
    smtp_port: int = 465
    domains: str = ""  # a pattern for the part of an address after the @
    advice: str = ""
    oauth_only: bool = False
    short_imap_user: bool = False  # IMAP wants only the part before the @
    spaced_passwords: bool = False  # its page shows them with spaces that are no part of them

    def password(self, pasted: str) -> str:
        return re.sub(r"[\s\u200b\u2060\ufeff]", "", pasted) if self.spaced_passwords else pasted


_COUNTRY = r"(com?\.)?[a-z]{2}"
_APP_PASSWORD = "{} needs an app password, not your usual one. Make one in the account's settings."

GOOGLE = Provider(
    "imap.gmail.com",
    "smtp.gmail.com",
    domains=r"(gmail|googlemail)\.com",
    advice="""\
Gmail needs an app password, not your usual one:
  1. Turn on 2-Step Verification at https://myaccount.google.com/security
  2. Make an app password at https://myaccount.google.com/apppasswords
  3. Give its 16 letters below.""",
    spaced_passwords=True,
)
MICROSOFT_365 = Provider(
    "outlook.office365.com",
    "smtp.office365.com",
    587,
    domains=r".+\.onmicrosoft\.com",
    advice="""\
Microsoft takes no password, only OAuth, so pbem needs a command that prints a token.
docs/microsoft-token.py is one, and mutt_oauth2.py is another. The steps are under
"Outlook.com and Microsoft 365" in docs/hosts-guide.md.""",
    oauth_only=True,
)
GMX = Provider(
    "imap.gmx.net",
    "mail.gmx.net",
    domains=r"gmx\.(net|de|at|ch|eu|biz|org|info)",
    advice="GMX keeps IMAP off until you allow it in the account's e-mail settings.",
)
PROVIDERS = (
    GOOGLE,
    MICROSOFT_365,
    replace(
        MICROSOFT_365,
        smtp="smtp-mail.outlook.com",
        domains=rf"(outlook|hotmail|live)\.(com|{_COUNTRY})|(msn|windowslive)\.com",
    ),
    Provider(
        "imap.mail.me.com",
        "smtp.mail.me.com",
        587,
        domains=r"(icloud|me|mac)\.com",
        advice=_APP_PASSWORD.format("iCloud"),
        short_imap_user=True,
    ),
    Provider(
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        # Yahoo Japan is another company, with other servers.
        domains=rf"yahoo\.(?!co\.jp)(com|{_COUNTRY})|(ymail|rocketmail)\.com",
        advice=_APP_PASSWORD.format("Yahoo"),
    ),
    GMX,
    replace(GMX, imap="imap.gmx.com", smtp="mail.gmx.com", domains=rf"gmx\.(com|{_COUNTRY})"),
)


def of_address(address: str) -> Provider:
    """For a domain that is not listed, the names that servers most often have."""
    domain = address.rpartition("@")[2].casefold()
    listed = (provider for provider in PROVIDERS if re.fullmatch(provider.domains, domain))
    return next(listed, Provider(f"imap.{domain}", f"smtp.{domain}"))


def of_server(name: str) -> Provider | None:
    """A firm's own domain shows its provider only by the server."""
    return next((each for each in PROVIDERS if name.casefold() in (each.imap, each.smtp)), None)
