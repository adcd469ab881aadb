"""Dice from drand's quicknet, a public beacon that signs a round number every three seconds."""

import os
import ssl
from datetime import datetime, timedelta
from hashlib import sha256
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec
import truststore

from pbem.core.errors import Refused
from pbem.core.log.dice import beacon_time

CHAIN = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLIC_KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
DST = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
RELAYS = "https://api.drand.sh https://drand.cloudflare.com"

# A relay says "not yet" also for a round that it cannot get, so that is believed only briefly.
OVERDUE = timedelta(minutes=5)
_NOT_YET = (404, 425)
_HEADERS = {"User-Agent": "pbem"}  # some networks refuse Python's own
_LONGEST_ANSWER = 4096


class _Answer(msgspec.Struct):
    round: int
    signature: str


def genuine(round: int, signature: str) -> bool:
    """Raises `ImportError` without the `drand` extra."""
    from py_arkworks_bls12381 import GT, G1Point, G2Point

    try:
        signed = G1Point.from_compressed_bytes(bytes.fromhex(signature))
        message = G1Point.hash_to_curve(sha256(round.to_bytes(8)).digest(), DST)
    except (ValueError, OverflowError):
        return False
    key = G2Point.from_compressed_bytes(bytes.fromhex(PUBLIC_KEY))
    return bool(GT.pairing_check([signed, -message], [G2Point(), key]))


def fetch(round: int, now: datetime) -> str | None:
    """That round's signature, or None if it is not out yet. No relay is trusted."""
    failures, early = [], False
    trusted = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for relay in (os.environ.get("PBEM_DRAND") or RELAYS).split():
        try:
            request = Request(f"{relay.rstrip('/')}/{CHAIN}/public/{round}", headers=_HEADERS)
            with urlopen(request, timeout=10, context=trusted) as response:
                answer = msgspec.json.decode(response.read(_LONGEST_ANSWER), type=_Answer)
            if answer.round == round and genuine(round, answer.signature):
                return answer.signature
            failures.append(f"{relay}: its answer is not signed by drand")
        except (OSError, ValueError, HTTPException) as error:
            early |= isinstance(error, HTTPError) and error.code in _NOT_YET
            failures.append(f"{relay}: {error}")
        except ImportError as error:
            raise Refused('dice from drand need an extra: pip install ".[drand]"') from error
    if early and now < beacon_time(round) + OVERDUE:
        return None
    raise Refused(f"cannot get drand round {round} ({'; '.join(failures)})")
