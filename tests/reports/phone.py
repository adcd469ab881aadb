"""Reports as they are mailed, opened on a phone in light and dark.

    python -m tests.reports.phone [--turns N] [--every N] [--pictures FOLDER] [SCENARIO ...]

plays each scenario by mail between built-in players, opens every report, and prints their sizes.
"""

import argparse
import base64
import re
import statistics
import tempfile
from pathlib import Path

from pbem.referee import library
from pbem.reports.drawing import PHONE, PHONE_TYPE
from tests.audit import chromium
from tests.mail.support import Office, files, html, text

WIDE, HIGH = 390, 640  # what is left of a small phone's screen under a mail program's own bars
SCENARIOS = (
    "sixth-fleet/5",
    "sixth-fleet/13",
    "sixth-fleet/14",
    "third-fleet/4",
    "spruance-leader/north-atlantic-short",
)

# What both Gmail and Outlook keep. Outlook for Windows ignores the widths and word breaking.
TAGS = {
    *("html", "head", "meta", "title", "body", "table", "tr", "td", "th", "div", "pre", "img"),
    *("h2", "h3", "b", "i", "br"),
}
STYLES = re.compile(
    r"(margin|padding|border)(-(top|bottom|left))?|font(-family|-size|-weight)?|line-height|color"
    r"|background|(max-)?width|height|table-layout|word-(wrap|break)|white-space|display"
)

MEASURE = """(() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const light = colour => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map(n => (n / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  const ground = element => {
    if (!element) return dark ? "rgb(18, 18, 18)" : "rgb(255, 255, 255)";
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? ground(element.parentElement) : colour;
  };
  let screen = "", contrast = 21;
  for (let node; (node = walker.nextNode()); ) {
    if (!node.data.trim()) continue;
    const range = document.createRange();
    range.selectNode(node);
    if (range.getBoundingClientRect().bottom <= innerHeight) screen += " " + node.data;
    const element = node.parentElement;
    const ratio = light(getComputedStyle(element).color) / light(ground(element));
    contrast = Math.min(contrast, Math.max(ratio, 1 / ratio));
  }
  return {
    screen: screen.replace(/\\s+/g, " "),
    contrast,
    wide: document.documentElement.scrollWidth,
    map: document.images[0]?.getBoundingClientRect().width,
    drawn: document.images[0]?.naturalWidth,
  };
})()"""


def show(tab, mail, folder, scheme):
    page = html(mail)
    if picture := files(mail).get("map.png"):
        data = base64.b64encode(picture).decode()
        page = re.sub(r'cid:[^"]+', lambda _: f"data:image/png;base64,{data}", page)
    file = Path(folder, "mail.html")
    file.write_text(page, "utf-8")
    tab.screen(WIDE, HIGH, touch=True, scheme=scheme)
    tab.open(file.as_uri())
    return tab.run(MEASURE)


def faults(tab, mail, folder, report=True):
    """What is wrong with a mail on a phone. A `report` must also begin as a report should."""
    page = html(mail)
    found = [f"<{tag}>" for tag in set(re.findall(r"<(\w+)", page)) - TAGS]
    styles = ";".join(re.findall(r'<[^<>]* style="([^"]*)"', page))
    found += [name for name in set(re.findall(r"([\w-]+):", styles)) if not STYLES.fullmatch(name)]
    for scheme in ("light", "dark"):
        seen = show(tab, mail, folder, scheme)
        over = "The game is over" in seen["screen"]
        wanted = {
            "scrolls sideways": seen["wide"] <= WIDE,
            "has faint text": seen["contrast"] >= 4.5,
        }
        if report:
            wanted |= {
                "does not say what is owed": over
                or re.search("are due|Waiting for", seen["screen"]),
                "does not say how to answer": over or "between" in seen["screen"],
                "does not begin what changed": re.search(r"What changed \S", seen["screen"]),
                "has no legible map": seen["drawn"] and seen["map"] / PHONE * PHONE_TYPE >= 9,
            }
        found += [f"in {scheme} it {fault}" for fault, holds in wanted.items() if not holds]
    return found


def sizes(mail):
    """Its lines of text, the line on which its order block begins, and its HTML's bytes as sent."""
    lines = text(mail).splitlines()
    block = lines.index("orders") + 1 if "orders" in lines else None
    return len(lines), block, len(mail.get_body(("html",)).get_payload().encode())


def mailed(office, scenario, turns=None):
    """Every report of a game between built-in players who write by mail."""
    name = re.sub(r"\W", "-", scenario)[:40]
    options = ["logistics"] if "logistics" in library.scenario(scenario).game.options else []
    yield from office.start(name, scenario, options=options)
    while not (match := office.game(name).match).over and match.turn <= (turns or match.turn):
        yield from office.move(name)


def whole_page(tab):
    high = tab.run("document.documentElement.scrollHeight")
    clip = {"x": 0, "y": 0, "width": WIDE, "height": high, "scale": 1}
    shot = tab.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
    return base64.b64decode(shot["data"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--turns", type=int, help="stop after so many")
    parser.add_argument("--every", type=int, default=1, help="open only every nth report")
    parser.add_argument("--pictures", type=Path, help="keep every tenth report's picture here")
    given, failed = parser.parse_args(), 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        chromium.tab(Path(folder, "profile")) as tab,
    ):
        for n, scenario in enumerate(given.scenarios):
            measured = []
            for mail in mailed(Office(Path(folder, str(n))), scenario, given.turns):
                measured.append(sizes(mail))
                for fault in () if len(measured) % given.every else faults(tab, mail, folder):
                    failed += 1
                    print(f"{mail['Subject']}: {fault}")
                if given.pictures and len(measured) % 10 == 1:
                    scheme = "dark" if len(measured) % 20 == 1 else "light"
                    show(tab, mail, folder, scheme)
                    file = given.pictures / f"{scenario.replace('/', '-')}-{len(measured)}.png"
                    file.write_bytes(whole_page(tab))
            lines, blocks, pages = zip(*measured, strict=True)
            blocks = [block for block in blocks if block]
            print(
                f"{scenario}: {len(lines)} reports; lines, median {statistics.median(lines):.0f}"
                f" and most {max(lines)}; order block on line {statistics.median(blocks):.0f}, and"
                f" by {max(blocks)}; HTML at most {max(pages) / 1000:.0f} kB"
            )
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
