"""A long run: python -m tests.components.libreoffice [LOCALE ...]

Every shipped table and scenario goes out to a workbook, and every table to CSV. LibreOffice
opens and saves them under each locale's settings, and they must come back with no change.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from pbem.referee import library
from pbem.referee.components import check, export
from pbem.referee.components.packs import open_pack
from tests.components.support import workbook

# The separator and character set, in LibreOffice's numbers, in which each saves CSV.
LOCALES = {"en-US": (44, 76), "de-DE": (59, 1), "fr-FR": (59, 65535)}
_LANGUAGES = {"en-US": 1033, "de-DE": 1031, "fr-FR": 1036}
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop></item></oor:items>"""


def convert(profile, files, folder, *options):
    command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", *options]
    subprocess.run([*command, "--outdir", folder, *files], check=True, capture_output=True)


def faults(title, path):
    found = check(title, path)
    return [str(each) for each in (*found.errors, *found.warnings, *found.changes)]


def profile_for(locale, work):
    """LibreOffice's settings, which are proved by how it then writes one and a half."""
    profile = work / locale / "profile"
    (profile / "user").mkdir(parents=True)
    (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS.format(locale), "utf-8")
    probe = workbook(work / "probe.xlsx", probe=[[1.5]])
    convert(profile, [probe], profile, "--convert-to", "csv")
    assert ("1.5" if locale == "en-US" else "1,5") in (profile / "probe.csv").read_text("utf-8")
    return profile


def through(locale, work, books, tables):
    profile, saved = profile_for(locale, work), work / locale / "saved"
    convert(profile, books, saved, "--convert-to", "xlsx")
    for book, title in books.items():
        yield from faults(title, saved / book.name)
        if open_pack(book).fingerprint != open_pack(saved / book.name).fingerprint:
            yield f"{book.name}: its cells or its scenario came back changed"

    separator, characters = LOCALES[locale]
    opened = f"--infilter=CSV:44,34,76,1,,{_LANGUAGES[locale]},false,true"  # it detects dates
    form = f"csv:Text - txt - csv (StarCalc):{separator},34,{characters}"
    convert(profile, tables, saved, opened, "--convert-to", form)
    for title in library.titles():
        (saved / title).mkdir()
        for file in saved.glob(f"{title}--*.csv"):
            file.rename(saved / title / file.name.partition("--")[2])
        yield from faults(title, saved / title)


def main(locales):
    with tempfile.TemporaryDirectory() as folder:
        work, books, tables = Path(folder), {}, []
        for title in library.titles():
            for scenario in ("", *library.scenario_ids([title])):
                name = (scenario or title).replace("/", "-")
                books[export(title, work / f"{name}.xlsx", scenario)[0]] = title
            for file in export(title, work / title):
                if file.suffix == ".csv":
                    tables.append(file.rename(work / f"{title}--{file.name}"))
        failed = False
        for locale in locales:
            found = list(through(locale, work, books, tables))
            print(f"{locale}: {len(books)} workbooks, {len(tables)} CSV files, {len(found)} faults")
            print(*found[:20], sep="\n", end="\n" if found else "")
            failed = failed or bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or LOCALES))
