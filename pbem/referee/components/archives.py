"""Unpacks a zip, or a workbook, which is one too. All stays in memory, within limits."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from pbem.core.errors import Refused

MAX_UNPACKED = 10_000_000  # bytes
MAX_FILES = 200

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile cannot bound the others' output
_ENTRY = b"PK\x01\x02"


def unpack(data: bytes) -> dict[str, bytes]:
    """Each file by its name inside the archive."""
    too_many = Refused(f"it is over the limit of {MAX_FILES} files inside")
    if data.count(_ENTRY) > 50 * MAX_FILES:  # before zipfile builds its list of them
        raise too_many
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) > MAX_FILES:
                raise too_many
            limit_size(sum(member.file_size for member in members))
            files = {}
            for member in members:
                name = member.filename.replace("\\", "/")
                if name.startswith("/") or ".." in name.split("/") or name in files:
                    raise Refused(f"it holds {name[:60]!r} twice, or outside its own folder")
                if member.compress_type not in _METHODS:
                    raise Refused("it is not compressed in the usual way; zip it again")
                with archive.open(member) as file:
                    files[name] = file.read(member.file_size)
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise Refused(f"it is damaged, has a password or is of another kind ({error})") from None


def limit_size(size: int) -> None:
    if size > MAX_UNPACKED:
        raise Refused(f"it is over the limit of {MAX_UNPACKED // 1_000_000} MB unpacked")


def pack(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return data.getvalue()
