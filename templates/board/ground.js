// The printed map: sea, land, hexes, zones and their names.

import { svg } from "./dom.js";
import { area, HEX } from "./grid.js";
import { grouped } from "./lists.js";

/** @typedef {import("./grid.js").Grid} Grid */

export const PLAIN = ["sea", "coast", "land"];

/**
 * A coast is stored with north upwards.
 * @param {number[][]} lines
 * @param {string} ending
 */
function coastPath(lines, ending) {
  return lines
    .map((line) => `M${line.map((n, i) => (i % 2 ? -n : n)).join(" ")}${ending}`)
    .join("");
}

/**
 * @param {Ground} ground
 * @param {Grid} grid
 */
export function drawGround({ coast, closed }, grid) {
  /** @type {(style: string, d: string) => Element} */
  const path = (style, d) => svg("path", { class: style, d });
  const shut = new Set(closed.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const repainted = grouped(
    grid.cells(Object.keys(coast.repainted).map(Number)),
    (c) => coast.repainted[c.hex],
  );
  const waters = grouped(grid.all, (cell) => cell.terrain);
  /** @type {(test: (cell: Cell, beyond: Cell) => boolean) => string} */
  const borders = (test) =>
    grid.sides(grid.all, (a, b) => b !== undefined && a.hex < b.hex && test(a, b));
  return [
    path("sea", area(grid.all)),
    path("shore", coastPath(coast.land, "Z")),
    [...repainted].map(([word, cells]) => path(`repainted ${word}`, area(cells))),
    [...waters].map(([word, cells]) => !PLAIN.includes(word) && path(`water ${word}`, area(cells))),
    path("inland", area(waters.get("land") ?? [])),
    path("border", coastPath(coast.borders, "")),
    path("grid", borders(() => true) + grid.edge(grid.all)),
    path(
      "zone",
      borders((a, b) => a.zone !== b.zone && Boolean(a.zone && b.zone)),
    ),
    path(
      "closed",
      borders((a, b) => shut.has(`${a.hex} ${b.hex}`)),
    ),
    coast.names.map(([name, x, y]) => svg("text", { class: "country", x, y: -y }, name)),
    zoneNames(coast.zones, grid),
  ];
}

/**
 * @param {Record<string, string>} names
 * @param {Grid} grid
 */
function zoneNames(names, grid) {
  const wet = grid.all.filter((cell) => cell.zone && cell.terrain !== "land");
  return [...grouped(wet, (cell) => cell.zone)].map(([zone, cells]) => {
    const x = cells.reduce((sum, cell) => sum + cell.x, 0) / cells.length;
    const y = cells.reduce((sum, cell) => sum + cell.y, 0) / cells.length;
    return svg(
      "text",
      { class: "zone-name", x, y },
      names[zone] ? `${names[zone]} (${zone})` : zone,
    );
  });
}

/**
 * Only the hexes in view get their numbers, as thousands of them would slow the panning.
 * @param {Grid} grid
 * @param {Box} box
 */
export function hexNumbers(grid, [left, top, right, bottom]) {
  return grid.all
    .filter(({ x, y }) => x > left - HEX && x < right + HEX && y > top - HEX && y < bottom + HEX)
    .map(({ x, y, label }) => svg("text", { x, y: y - 30 }, label));
}
