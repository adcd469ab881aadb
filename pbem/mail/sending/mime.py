"""A letter's parts as one MIME message."""

from collections.abc import Mapping
from email.generator import BytesGenerator
from email.message import EmailMessage, Message
from email.policy import SMTP
from io import BytesIO

from msgspec import Struct

MAP = "map@pbem.invalid"  # its Content-ID

# Headers are folded only at RFC 5322's hard limit. At 78 columns the `email` package would turn a
# long Message-ID, and with it the reply key, into encoded words.
_POLICY = SMTP.clone(max_line_length=998)
_BODY = SMTP.clone(cte_type="7bit")
_TYPES = {"png": "image/png", "pdf": "application/pdf", "txt": "text/plain", "csv": "text/csv"}


class Content(Struct):
    subject: str
    text: str
    html: str = ""
    map: bytes = b""
    files: dict[str, bytes] = {}


class _Generator(BytesGenerator):
    """The library finds these methods by a part's type. Its own would write line by line."""

    def _handle_image(self, part: Message) -> None:
        self.write(str(part.get_payload()).replace("\n", _POLICY.linesep))

    _handle_application = _handle_image


def message(headers: Mapping[str, str], content: Content) -> bytes:
    mail = EmailMessage(_BODY)
    mail.set_content(content.text, cte="quoted-printable")
    mail.add_alternative(content.html, "html", cte="quoted-printable")
    if content.map:
        *_, page = mail.iter_parts()
        page.add_related(
            content.map, "image", "png", cid=f"<{MAP}>", filename="map.png", disposition="inline"
        )
        page.set_param("type", "text/html")
    for name, data in content.files.items():
        kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        charset = {"charset": "utf-8"} if kind == "text/plain" else None
        mail.add_attachment(data, *kind.split("/"), filename=name, params=charset)
    # Neither quoted-printable nor base64 can hold "=_", so no part need be searched (RFC 2045).
    for number, part in enumerate(each for each in mail.walk() if each.is_multipart()):
        part.set_boundary(f"=_pbem_{number}_")
    for name, value in headers.items():
        mail[name] = " ".join(value.split())
    _Generator(file := BytesIO(), policy=_POLICY).flatten(mail)
    return file.getvalue()
