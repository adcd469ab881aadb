"""The packs that a host has installed: one zip for each, in the home."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from pbem.core.errors import Refused, did_you_mean
from pbem.referee.components import archives
from pbem.referee.components.packs import NOTE, Pack, open_pack, pack_name

PACKS = "packs"

Named = Path | str | Pack
"""A workbook, folder or zip, or the name of an installed pack."""


def _file(home: Path, name: str) -> Path:
    return home / PACKS / f"{pack_name(name)}.zip"


def names(home: Path | None) -> list[str]:
    return sorted(path.stem for path in (home / PACKS).glob("*.zip")) if home else []


def find(named: Named | Sequence[Named] | None, home: Path | None = None) -> list[Pack]:
    """A file or folder of that name comes before an installed pack."""
    listed = [named] if isinstance(named, Named) else named or []
    return [each if isinstance(each, Pack) else _find(str(each), home) for each in listed]


def _find(name: str, home: Path | None) -> Pack:
    return open_pack(Path(name)) if Path(name).exists() else installed(name, home)


def installed(name: str, home: Path | None) -> Pack:
    if not home or name.casefold() not in names(home):
        hint = did_you_mean(name, names(home), "see `components list`")
        raise Refused(f"There is no file, folder or installed pack {name[:200]}; {hint}")
    return replace(open_pack(_file(home, name)), name=name.casefold())


def install(home: Path, pack: Pack, supersede: bool = False) -> None:
    """Games keep their own tables, so superseding a pack changes none of them."""
    file = _file(home, pack.name)
    if file.exists() and not supersede:
        old = installed(pack.name, home)
        if old.fingerprint != pack.fingerprint:
            raise Refused(
                f"{old} is installed, and this differs; use --replace, or another --name."
            )
    files = {name: data for name, data in pack.files.items() if name.lower() != NOTE.lower()}
    file.parent.mkdir(mode=0o700, exist_ok=True)
    draft = file.with_suffix(".draft")
    draft.write_bytes(archives.pack(files | {NOTE: f"Game: {pack.title}\n".encode()}))
    draft.replace(file)


def uninstall(home: Path, name: str) -> None:
    if name.casefold() not in names(home):
        hint = did_you_mean(name, names(home), "see `components list`")
        raise Refused(f"There is no installed pack {name[:60]}; {hint}")
    _file(home, name).unlink()
