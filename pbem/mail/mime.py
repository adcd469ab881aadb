"""A letter's parts as one MIME message.

The `email` package folds the headers. Its generator would take the bodies a line at a time, which
for a map costs more than compressing it, so the parts are joined here (RFC 2046, 5.1.1).
"""

import base64
import binascii
from collections.abc import Mapping
from email.message import Message

from msgspec import Struct

MAP = "map@pbem.invalid"  # its Content-ID

_POLICY = Message().policy  # writes headers as they are given, and costs little to import
_TYPES = {"png": "image/png", "pdf": "application/pdf", "txt": "text/plain; charset=utf-8"}


class Content(Struct):
    subject: str
    text: str
    html: str = ""
    map: bytes = b""
    files: dict[str, bytes] = {}


def message(headers: Mapping[str, str], content: Content, key: str) -> bytes:
    """`key` makes the boundaries."""
    page = _text("html", content.html)
    if content.map:
        picture = _headers({"Content-ID": f"<{MAP}>"}) + _file("map.png", content.map, "inline")
        page = _multipart("related", key, page, picture, more='; type="text/html"')
    body = _multipart("alternative", key, _text("plain", content.text), page)
    if files := [_file(name, data, "attachment") for name, data in content.files.items()]:
        body = _multipart("mixed", key, body, *files)
    return (_headers({**headers, "MIME-Version": "1.0"}) + body).replace(b"\n", b"\r\n")


def _headers(headers: Mapping[str, str]) -> bytes:
    return b"".join(_POLICY.fold_binary(name, " ".join(v.split())) for name, v in headers.items())


def _multipart(kind: str, key: str, *parts: bytes, more: str = "") -> bytes:
    boundary = f"=_{kind}-{key}"  # "=_" cannot occur in quoted-printable or base64
    head = _headers({"Content-Type": f'multipart/{kind}; boundary="{boundary}"{more}'})
    return f"\n--{boundary}\n".encode().join([head, *parts]) + f"\n--{boundary}--\n".encode()


def _text(subtype: str, text: str) -> bytes:
    head = {
        "Content-Type": f"text/{subtype}; charset=utf-8",
        "Content-Transfer-Encoding": "quoted-printable",
    }
    data = text.replace("\r", "").encode("utf-8", "replace")
    return _headers(head) + b"\n" + binascii.b2a_qp(data)


def _file(name: str, data: bytes, disposition: str) -> bytes:
    head = {
        "Content-Type": _TYPES.get(name.rpartition(".")[2], "application/octet-stream"),
        "Content-Transfer-Encoding": "base64",
        "Content-Disposition": f'{disposition}; filename="{name}"',
    }
    return _headers(head) + b"\n" + base64.encodebytes(data)
