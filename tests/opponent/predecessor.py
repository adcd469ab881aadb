"""The built-in player of release 0.2.0, taken from git and joined to today's rules.

Its text is changed only where a module or a name that it uses has since been renamed or removed.
"""

import re
import subprocess
import sys
from functools import cache
from types import ModuleType

from tests.support import ROOT

COMMIT = "7743723"
FILES = {
    "sixth-fleet": ("objectives", "appraisal", "admiral"),
    "third-fleet": ("appraisal", "admiral"),
}
RENAMED = {
    r"\.fleet\.checks ": ".fleet.legality ",
    r"\.fleet\.(force|movement) ": r".fleet.action.\1 ",
    r"\.fleet\.missions ": ".fleet.air.missions ",
    r"\.fleet\.(targets|damage) ": r".fleet.combat.\1 ",
    r"\.action\.task_forces ": ".groups ",
    r"\.advanced\.fuel ": ".advanced.logistics ",
    r"\.air\.search ": ".air.reconnaissance ",
    r"pbem\.rules\.(\w+_fleet)\.players": r"old_\1",
    r"neutrality\.touchy": "neutrality.risky",
    r"values\.defense\(": "values.defense_of(",
    r"values\.out_of_ammo\(state, unit\)": (
        'any(state.out_of(unit.id, box) for box in "SSM SSM2 ASW AAA TORP ORD".split())'
    ),
    r"question\.unseen\(\)": "question.ranked()",
    r"question\.template\(\)": "[offer.text for offer in question.offers()][:-1]",
    r"scenario\.exits": "scenario.objectives",
    r'victory\.worth\(state, unit.side, unit, "exited", e.name\)': (
        "terms.objective_worth(state, unit, e, int(e.primary[0])) or 0"
    ),
    r"victory\.(awards|covers|worth)\(": r"terms.\1(",
}


def _source(path):
    shown = subprocess.run(
        ["git", "show", f"{COMMIT}:{path}"], cwd=ROOT, capture_output=True, check=True
    )
    text = shown.stdout.decode()
    for old, new in RENAMED.items():
        text = re.sub(old, new, text)
    return "from pbem.rules.fleet import victory as terms\n" + text


@cache
def player(title):
    folder = title.replace("-", "_")
    package = sys.modules[f"old_{folder}"] = ModuleType(f"old_{folder}")
    for name in FILES[title]:
        module = sys.modules[f"old_{folder}.{name}"] = ModuleType(f"old_{folder}.{name}")
        path = f"pbem/rules/{folder}/players/{name}.py"
        exec(compile(_source(path), f"{COMMIT}:{path}", "exec"), vars(module))
        setattr(package, name, module)
    return package.admiral.orders
