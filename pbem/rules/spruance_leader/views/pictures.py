"""The tactical display and the campaign map, as diagrams."""

import math
from collections.abc import Sequence

from pbem.core.events import Event
from pbem.core.views import Diagram, Panel, Point, Region, Token
from pbem.rules.spruance_leader.components.cards import SHIP
from pbem.rules.spruance_leader.components.display import FORCE, Display
from pbem.rules.spruance_leader.state import State
from pbem.rules.spruance_leader.units import POSITIONS
from pbem.rules.spruance_leader.views.wording import enemy_line, when

HUB, INNER, OUTER, FAN = (50.0, 13.0), 12.0, 49.0, math.radians(160)


def board(state: State, latest: Sequence[Event]) -> Diagram:
    fighting = state.squadrons or any(enemy.cell for enemy in state.present())
    return Diagram(when(state), (*([_display(state)] if fighting else []), _map(state)))


def _polar(radius: float, across: float) -> Point:
    """`across` runs from 0 at the left edge of the display to 1 at the right."""
    angle = (across - 0.5) * FAN
    return HUB[0] + radius * math.sin(angle), HUB[1] + radius * math.cos(angle)


def _box(x: float, y: float, wide: float, high: float) -> tuple[Point, ...]:
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple((x + dx * wide / 2, y + dy * high / 2) for dx, dy in corners)


def _fan(display: Display) -> tuple[list[Region], dict[str, int], list[tuple[Point, str]]]:
    """The regions of the hub and the cells, the index of each cell's region, and the labels."""
    depth = (OUTER - INNER - 2) / display.edge
    hub = (HUB, *(_polar(INNER, n / 16) for n in range(17)))
    regions, index = [Region(hub, _polar(INNER / 2, 0.5), marked=True)], {FORCE: 0}
    labels = []
    for distance in range(1, display.edge + 1):
        ring, near = display.ring(distance), INNER + depth * (distance - 1)
        for n, cell in enumerate(ring):
            arc = [(n + part / 6) / len(ring) for part in range(7)]
            outline = (
                *(_polar(near, a) for a in arc),
                *(_polar(near + depth, a) for a in arc[::-1]),
            )
            index[cell.cell] = len(regions)
            regions.append(Region(outline, _polar(near + depth / 2, arc[3])))
            if distance == display.edge:
                labels.append((_polar(OUTER - 0.3, arc[3]), cell.sector))
        for edge, words in ((0, str(distance)), (1, f"{display.modifier(distance):+d}")):
            x, y = _polar(near + depth / 2, edge)
            labels.append(((x, y - 2), words))
    return regions, index, labels


def _display(state: State) -> Panel:
    regions, index, labels = _fan(state.box.display)
    tokens = [Token(0, FORCE, 0)]
    key = [
        "Range on the left, its modifier on the right. A gold ring marks a detected unit.",
        "Enemy ships are solid and subs hollow. * is critical, and F your flagship.",
    ]
    for enemy in state.present():
        text = enemy.name.split()[1] + ("*" if state.card(enemy).critical else "")
        kind = "surface" if enemy.kind == SHIP else "submarine"
        tokens.append(Token(index.get(enemy.cell, 0), text, 1, kind, enemy.level is not None))
        key.append(f"{state.label(enemy.name)}: {enemy_line(state, enemy)}")
    for squadron in state.squadrons.values():
        tokens.append(Token(index[squadron.cell], squadron.name.split()[1], 1, "air"))
        key.append(f"{state.label(squadron.name)}: strength {squadron.strength}")
    for helicopter in state.embarked():
        if helicopter.cell:
            tokens.append(Token(index[helicopter.cell], helicopter.name[:2], 0, "air"))
            key.append(f"{helicopter.name}: {helicopter.cell}")
    tokens += [Token(index[cell], "buoy", 0, "marker") for cell, _ in state.buoys]
    tokens += [Token(index[cell], "N", None, "marker") for cell in state.neutrals]
    held = {unit for _, unit in state.contacts}
    ships = {ship.position: ship for ship in state.afloat()}
    for gaps, (force, positions) in enumerate(POSITIONS.items()):
        for position in positions:
            x, ship = 10.8 * position - 5.4 + 1.4 * gaps, ships.get(position)
            name = (ship.name,) if ship else ()
            regions.append(Region(_box(x, 5.5, 10.6, 10), (x, 5.5), force.capitalize(), name))
            if ship:
                text = f"{position}F" if ship.name == state.flagship else str(position)
                tokens.append(Token(len(regions) - 1, text, 0, ringed=ship.name in held))
    return Panel(
        "Tactical display", 64, tuple(regions), tuple(tokens), (), tuple(labels), tuple(key)
    )


def _map(state: State) -> Panel:
    box = state.box
    names, left = list(box.areas), {*state.deck, *state.drawn, *state.kept}
    left |= {state.target} if not state.outcome else set()
    regions = []
    for area in box.areas.values():
        targets = [f"{n}!" if n in area.red else n for n in area.targets if int(n) in left]
        air = f"air {area.one}+" if area.aircraft else ""
        facts = (
            "base" if area.start else "",
            f"targets {' '.join(targets)}" if targets else "",
            f"{air} mines {area.mines}+".strip() if area.mines else air,
        )
        marked = not state.outcome and box.sites.get(state.target) == area.area
        outline = _box(area.x, area.y, 21, 12.5)
        regions.append(
            Region(outline, (area.x, area.y), area.area, tuple(filter(None, facts)), marked)
        )
    tokens = [Token(names.index(state.area or box.base), FORCE, 0)]
    tokens += [Token(names.index(area), "?", 1) for area in state.forces]
    links = tuple(
        (names.index(area.area), names.index(there))
        for area in box.areas.values()
        for there in area.neighbours
        if there in box.areas
    )
    key = ("The target's area is gold. ? is an enemy task force, and ! a red target.",)
    height = max(area.y for area in box.areas.values()) + 7
    title = f"{box.campaign.title}, {box.campaign.year}"
    return Panel(title, height, tuple(regions), tuple(tokens), links, key=key)
