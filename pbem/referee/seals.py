"""A seal: the log's length and head, signed by the host."""

import re
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from pbem.core.errors import Refused

_SEAL = re.compile(r"seal:([0-9]{1,9})-([0-9a-f]{64})-([0-9a-f]{128})")
_FOOT = re.compile(r"(?m)^Seal:")
_WRAPPING = re.compile(r"[\s>]+")  # what mail programs put into a long quoted line


class Seal(NamedTuple):
    length: int
    head: bytes
    signature: bytes

    def __str__(self) -> str:
        return f"{self.length}-{self.head.hex()}-{self.signature.hex()}"

    def signed_by(self, host_key: str) -> bool:
        try:
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(host_key))
            key.verify(self.signature, _message(self.length, self.head))
        except (InvalidSignature, ValueError):
            return False
        return True


def _message(length: int, head: bytes) -> bytes:
    return f"pbem seal {length} {head.hex()}".encode()


def _key(signing: bytes) -> "Ed25519PrivateKey":
    return Ed25519PrivateKey.from_private_bytes(signing)


def public_key(signing: bytes) -> str:
    return _key(signing).public_key().public_bytes_raw().hex()


def sign(signing: bytes, length: int, head: bytes) -> Seal:
    return Seal(length, head, _key(signing).sign(_message(length, head)))


def found_in(text: str) -> list[Seal]:
    """The seals in a report, or in a reply that quotes one."""
    return [
        Seal(int(length), bytes.fromhex(head), bytes.fromhex(signature))
        for length, head, signature in _SEAL.findall(_WRAPPING.sub("", text).casefold())
    ]


def at_foot(report: str) -> Seal | None:
    """The host's own seal of a report. Any other has been written into press or orders."""
    *_, foot = _FOOT.split(report)
    return next(iter(found_in(f"seal:{foot}")), None) if _FOOT.search(report) else None


def read(text: str) -> Seal:
    found = found_in(f"seal:{text}")
    if not found:
        raise Refused(f"{text[:40]!r} is not a seal; copy all that follows `Seal:` in a report")
    return found[0]
