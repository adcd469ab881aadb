"""The tactical display and the campaign map, as diagrams."""

from collections.abc import Iterator, Sequence

from pbem.core.events import Event
from pbem.core.views import Diagram, Panel, Point, Region, Token
from pbem.rules.spruance_leader.actions.weapons import reach_of
from pbem.rules.spruance_leader.components.box import Box
from pbem.rules.spruance_leader.components.cards import GUN, SHIP
from pbem.rules.spruance_leader.components.display import FORCE, Display
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import POSITIONS
from pbem.rules.spruance_leader.views.wording import enemy_line, when

# The display is drawn as a grid, since a fan's inner cells are too small for a phone.
LEFT, RIGHT, ROW = 11.0, 79.0, 10.0
BERTH, BERTH_HIGH = 24.0, 8.0  # a ship's box, below the grid
MOST_WEAPONS = 3  # named beside one range


def board(state: State, latest: Sequence[Event]) -> Diagram:
    fighting = state.squadrons or any(enemy.cell for enemy in state.present())
    return Diagram(when(state), (*([_display(state)] if fighting else []), _map(state)))


def _box(x: float, y: float, wide: float, high: float) -> tuple[Point, ...]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple((x + dx * wide / 2, y + dy * high / 2) for dx, dy in corners)


def _grid(display: Display, foot: float) -> tuple[list[Region], dict[str, int]]:
    """The task force's space and the cells, with the index of each one's region."""
    middle, wide = (LEFT + RIGHT) / 2, RIGHT - LEFT
    centre = (middle, foot + ROW * 0.35)
    regions, index = [Region(_box(*centre, wide, ROW * 0.7), centre, marked=True)], {FORCE: 0}
    for distance in range(1, display.edge + 1):
        ring = display.ring(distance)
        for n, cell in enumerate(ring):
            centre = (LEFT + (n + 0.5) * wide / len(ring), _level(foot, distance))
            index[cell.cell] = len(regions)
            outline = _box(*centre, wide / len(ring), ROW)
            regions.append(Region(outline, centre, cell.cell, name=cell.cell))
    return regions, index


def _level(foot: float, distance: int) -> float:
    return foot + ROW * (distance + 0.2)


def _margins(state: State, foot: float) -> Iterator[tuple[Point, str]]:
    """Each range with its modifier, and the weapons aboard that reach just so far."""
    display, reaching = state.box.display, dict[int, dict[str, None]]()
    for ship in state.warships():
        gun = [GUN] if state.box.ships[ship.name].gun else []
        for weapon in (*(w for w, left in state.magazine(ship.name).items() if left), *gun):
            if most := max(reach_of(state, ship.name, weapon), default=0):
                reaching.setdefault(min(most, display.edge), {})[weapon] = None
    top = _level(foot, display.edge) + ROW / 2 + 2
    yield from (((LEFT / 2, top), "Range"), (((RIGHT + 100) / 2, top), "Reach of"))
    for distance in range(1, display.edge + 1):
        y, names = _level(foot, distance), list(reaching.get(distance, ()))[:MOST_WEAPONS]
        yield (LEFT / 2, y), f"{distance} ({display.modifier(distance):+d})"
        for n, name in enumerate(names):
            yield ((RIGHT + 100) / 2, y + 3 * ((len(names) - 1) / 2 - n)), name


def _forces(state: State) -> list[Region]:
    """A row for each force that has ships, the Screening Force nearest to the enemy."""
    regions, rows = [], [[s for s in state.afloat() if s.force == force] for force in POSITIONS]
    for row, ships in enumerate(reversed([ships for ships in rows if ships])):
        for n, ship in enumerate(sorted(ships, key=lambda ship: ship.position)):
            x = 50 + (n - (len(ships) - 1) / 2) * (BERTH + 1)
            centre = (x, (row + 0.5) * (BERTH_HIGH + 1))
            levels = [level for (_, unit), level in state.contacts.items() if unit == ship.name]
            name = f"{ship.name} (F)" if ship.name == state.flagship else ship.name
            note = f"{ship.force}, held {max(levels)}" if levels else ship.force
            outline = _box(*centre, BERTH, BERTH_HIGH)
            regions.append(Region(outline, centre, name, (note,), bool(levels), ship.name))
    return regions


def _display(state: State) -> Panel:
    display, ships = state.box.display, _forces(state)
    foot = max((y for ship in ships for _, y in ship.outline), default=0) + 1
    regions, index = _grid(display, foot)
    tokens, key = [Token(0, FORCE, 0)], []
    for enemy in state.present():
        text = enemy.name.split()[1] + ("*" if state.card(enemy).critical else "")
        kind = "surface" if enemy.kind == SHIP else "submarine"
        found = enemy.level is not None
        tokens.append(Token(index.get(enemy.cell, 0), text, 1, kind, found, enemy.name))
        key.append(f"{state.label(enemy.name)}: {enemy_line(state, enemy)}")
    for squadron in state.squadrons.values():
        text = squadron.name.split()[1]
        tokens.append(Token(index[squadron.cell], text, 1, "air", name=squadron.name))
        key.append(f"{state.label(squadron.name)}: strength {squadron.strength}")
    for helicopter in state.embarked():
        if helicopter.cell:
            name = helicopter.name
            tokens.append(Token(index[helicopter.cell], name[:1], 0, "air", name=name))
            key.append(f"{helicopter.name}: {helicopter.cell}")
    tokens += [Token(index[cell], "B", 0, "marker") for cell, _ in state.buoys]
    tokens += [Token(index[cell], "N", None, "marker") for cell in state.neutrals]
    key.append(
        "Enemy ships are solid and subs hollow; a gold ring is detected, and * critical. B is a"
        " sonobuoy, N a neutral and F your flagship. Held is the level at which the enemy has"
        " detected your ship."
    )
    height = _level(foot, display.edge) + ROW / 2 + 4
    labels = tuple(_margins(state, foot))
    return Panel(
        "Tactical display", height, (*regions, *ships), tuple(tokens), (), labels, tuple(key)
    )


def _centres(box: Box) -> dict[str, tuple[float, float]]:
    """Areas that their table does not place stand in rows, by their distance from the base."""
    if all(area.x or area.y for area in box.areas.values()):
        return {name: (area.x, area.y) for name, area in box.areas.items()}
    centres: dict[str, tuple[float, float]] = {}
    steps, y = box.distances(box.base), 8.0
    for away in sorted({steps.get(name, len(box.areas)) for name in box.areas}):
        names = [name for name in box.areas if steps.get(name, len(box.areas)) == away]
        for row in (names[start : start + 3] for start in range(0, len(names), 3)):
            centres |= {name: (100 * (n + 0.5) / len(row), y) for n, name in enumerate(row)}
            y += 22
    return centres


def _map(state: State) -> Panel:
    box = state.box
    names, left = list(box.areas), {*state.deck, *state.drawn, *state.kept}
    left |= {state.target} if not state.outcome else set()
    regions, centres = [], _centres(box)
    for area in box.areas.values():
        targets = [f"{n}!" if n in area.red else n for n in area.targets if int(n) in left]
        air = f"air {area.one}+" if area.aircraft else ""
        facts = (
            "base" if area.start else "",
            f"targets {' '.join(targets)}" if targets else "",
            f"{air} mines {area.mines}+".strip() if area.mines else air,
        )
        marked = not state.outcome and box.sites.get(state.target) == area.area
        centre, notes = centres[area.area], tuple(filter(None, facts))
        regions.append(Region(_box(*centre, 26, 15.5), centre, area.area, notes, marked, area.area))
    tokens = [Token(names.index(state.area or box.base), FORCE, 0)]
    tokens += [Token(names.index(area), "?", 1) for area in state.forces]
    links = tuple(
        (names.index(area.area), names.index(there))
        for area in box.areas.values()
        for there in area.neighbours
        if there in box.areas
    )
    key = ("The target's area is gold. ? is an enemy task force, and ! a red target.",)
    height = max(y for _, y in centres.values()) + 8
    title = f"Map: {box.campaign.title}, {box.campaign.year}"
    return Panel(title, height, tuple(regions), tuple(tokens), links, key=key)
