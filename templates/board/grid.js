// Where the hexes lie, and their outlines as SVG paths. A hex is 100 units wide.

export const HEX = 100;
const RISE = HEX / Math.sqrt(12);
const ROW = 3 * RISE;

// Clockwise from the top, so that side n runs from corner n to the next and faces neighbour n.
const CORNERS = [
  [0, -2],
  [1, -1],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-1, -1],
].map(([x, y]) => [(x * HEX) / 2, y * RISE]);
const NEIGHBOURS = CORNERS.map(([x, y], n) => [
  x + CORNERS[(n + 1) % 6][0],
  y + CORNERS[(n + 1) % 6][1],
]);

/** @type {(x: number, y: number) => string} */
const placeKey = (x, y) => `${Math.round((2 * x) / HEX)} ${Math.round(y / ROW)}`;

/** @type {(cell: Cell, n: number) => string} */
const corner = (cell, n) =>
  `${cell.x + CORNERS[n % 6][0]} ${(cell.y + CORNERS[n % 6][1]).toFixed(1)}`;

export class Grid {
  /** @param {Ground["hexes"]} hexes */
  constructor(hexes) {
    this.all = hexes.map(([hex, label, x, y, terrain, zone]) => ({
      hex,
      label,
      x,
      y,
      terrain,
      zone,
    }));
    this.byHex = new Map(this.all.map((cell) => [cell.hex, cell]));
    this.byPlace = new Map(this.all.map((cell) => [placeKey(cell.x, cell.y), cell]));
  }

  /**
   * Those that are on the map.
   * @param {(Hex | undefined)[]} hexes
   */
  cells(hexes) {
    return hexes.flatMap((hex) => this.byHex.get(hex ?? Number.NaN) ?? []);
  }

  /** @param {Point} point */
  at([x, y]) {
    const gap = (/** @type {Cell} */ cell) => Math.hypot(cell.x - x, cell.y - y);
    const nearest = this.all.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best));
    return gap(nearest) <= 2 * RISE ? nearest : undefined;
  }

  /**
   * @param {Cell} centre
   * @param {number} hexes
   */
  around(centre, hexes) {
    return this.all.filter(({ x, y }) => {
      const rows = Math.abs(y - centre.y) / ROW;
      return Math.max(rows, rows / 2 + Math.abs(x - centre.x) / HEX) < hexes + 0.1;
    });
  }

  /**
   * The sides of these hexes that pass the test, which is given the hex beyond each.
   * @param {Cell[]} cells
   * @param {(cell: Cell, beyond: Cell | undefined) => boolean} drawn
   */
  sides(cells, drawn) {
    const side = (/** @type {Cell} */ cell) =>
      NEIGHBOURS.map(([x, y], n) => {
        const beyond = this.byPlace.get(placeKey(cell.x + x, cell.y + y));
        return drawn(cell, beyond) ? `M${corner(cell, n)}L${corner(cell, n + 1)}` : "";
      });
    return cells.flatMap(side).join("");
  }

  /** @param {Cell[]} cells */
  edge(cells) {
    const inside = new Set(cells);
    return this.sides(cells, (_, beyond) => !beyond || !inside.has(beyond));
  }
}

/** @param {Cell[]} cells */
export function area(cells) {
  return cells.map((cell) => `M${CORNERS.map((_, n) => corner(cell, n)).join("L")}Z`).join("");
}

/**
 * @param {Cell[]} cells
 * @param {number} margin
 * @returns {Box}
 */
export function bounds(cells, margin) {
  const xs = cells.map((cell) => cell.x);
  const ys = cells.map((cell) => cell.y);
  return [
    Math.min(...xs) - margin,
    Math.min(...ys) - margin,
    Math.max(...xs) + margin,
    Math.max(...ys) + margin,
  ];
}
