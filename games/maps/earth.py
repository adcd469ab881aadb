"""Natural Earth's countries, warped onto a hex grid so that named places fall in their hexes."""

import json
from pathlib import Path

import numpy as np
import shapely
from scipy.interpolate import RBFInterpolator

from pbem.core.hexes import centre

HEXES_PER_RADIAN = 69  # at about 50 nautical miles a hex; the unit of `reach` and `smoothing`


class Warp:
    """Longitude and latitude to board coordinates: a stereographic projection, then a fit.

    Two anchors only turn and scale the projection; more bend it with a thin-plate spline.
    """

    def __init__(self, anchors: list[dict], smoothing: float) -> None:
        places = np.array([(anchor["lon"], anchor["lat"]) for anchor in anchors])
        up = _on_sphere(places).mean(axis=0)
        up /= np.linalg.norm(up)
        east = np.cross((0, 0, 1), up)
        east /= np.linalg.norm(east)
        self._axes = np.array([east, np.cross(up, east), up]).T
        targets = [np.add(centre(int(a["hex"])), a.get("nudge", (0, 0))) for a in anchors]
        self.bend = _fit(self.project(places), np.array(targets), smoothing)

    def project(self, places: np.ndarray) -> np.ndarray:
        local = _on_sphere(places) @ self._axes
        return 2 * HEXES_PER_RADIAN * local[:, :2] / (1 + local[:, 2:])

    def __call__(self, places: np.ndarray) -> np.ndarray:
        return self.bend(self.project(places))


def countries(atlas: Path, warp: Warp, reach: float, board: shapely.Geometry) -> dict:
    """Each country's land on the board, from what lies within `reach` hexes of its middle."""
    near = shapely.Point(0, 0).buffer(reach)
    found = {}
    for name, polygons in _read_topojson(atlas):
        pieces = []
        for rings in polygons:
            shell, *holes = (warp.project(ring) for ring in rings)
            if len(shell) > 3 and np.hypot(*shell.T).min() < reach:
                flat = shapely.Polygon(shell, [hole for hole in holes if len(hole) > 3])
                piece = flat.buffer(0).intersection(near).segmentize(0.25)
                pieces.append(shapely.transform(piece, warp.bend).buffer(0))
        land = shapely.union_all(pieces).intersection(board)
        if not land.is_empty:
            found[name] = land
    return found


def _fit(sources: np.ndarray, targets: np.ndarray, smoothing: float):
    if len(sources) > 2:
        return RBFInterpolator(sources, targets, degree=2, smoothing=smoothing)
    (a, b), (p, q) = sources @ (1, 1j), targets @ (1, 1j)
    return lambda points: (
        (p + (points @ (1, 1j) - a) * (q - p) / (b - a)).view(float).reshape(-1, 2)
    )


def _on_sphere(places: np.ndarray) -> np.ndarray:
    lon, lat = np.radians(places).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


def _read_topojson(path: Path):
    topology = json.loads(path.read_text(encoding="utf-8"))
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(indexes):
        return np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indexes])

    for country in topology["objects"]["countries"]["geometries"]:
        polygons = country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]
        yield country["properties"]["name"], [[ring(r) for r in rings] for rings in polygons]
