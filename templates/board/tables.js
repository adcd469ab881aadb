// The tabs that are only read: the forces, the rosters and the game's tables.

import { unitRow } from "./cards.js";
import { el, folding } from "./dom.js";
import { grouped } from "./lists.js";

/** @param {Listing} listing */
export function drawListing({ title, header, rows, note }) {
  /** @type {(tag: "th" | "td", cells: string[]) => Child} */
  const row = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, { colspan: cells.length === 1 ? 9 : undefined }, cell)),
    );
  const table = el(
    "table",
    {},
    header.length > 0 && row("th", header),
    rows.map((cells) => row("td", cells)),
  );
  return [
    el("h3", {}, title),
    el("div", { class: "wide" }, table),
    note && el("p", { class: "remark" }, note),
  ];
}

/**
 * @param {Scene} scene
 * @param {Record<string, string>} sides
 * @param {(side: string) => string} livery
 * @param {(name: string) => unknown} find
 */
export function drawForces(scene, sides, livery, find) {
  return [...grouped(Object.values(scene.units), (unit) => unit.side)].map(([side, units]) => {
    const places = [...grouped(units, (unit) => unit.hex ?? "out of play")].sort(([a], [b]) =>
      a.localeCompare(b),
    );
    /** @param {Unit} unit */
    const row = (unit) => el("div", { click: () => find(unit.name) }, unitRow(unit, livery(side)));
    const list = () => places.map(([place, some]) => [el("h3", {}, place), some.map(row)]);
    return folding(`forces ${side}`, true, el("b", {}, sides[side] ?? side), list);
  });
}

/** @param {Track} track */
function drawTrack({ label, boxes, spent, note, port_only, nuclear, round, shaded }) {
  const box = (/** @type {unknown} */ _, /** @type {number} */ n) =>
    el("i", { class: n < spent ? "spent" : undefined }, n >= boxes - nuclear && "N");
  const style = `track ${round ? "round" : ""} ${shaded ? "shaded" : ""}`;
  return el(
    "div",
    { class: style },
    el("span", {}, label, port_only && "*"),
    el("span", {}, Array.from({ length: boxes }, box), ` ${note}`),
  );
}

/** @param {Scene} scene */
export function drawRosters(scene) {
  return Object.entries(scene.rosters).map(([side, [title, sections, listings, footnote]], n) =>
    folding(`roster ${side}`, n === 0, el("b", {}, title), () => [
      sections.map(([heading, category, rows]) => [
        el("h3", {}, [heading, category].filter(Boolean).join(": ")),
        rows
          .map((key) => scene.rows[key])
          .map(({ name, type, tracks, marks, lost }) =>
            el(
              "div",
              { class: lost ? "row gone" : "row" },
              el("b", {}, name),
              ` ${type} `,
              el("em", {}, [lost, ...marks].filter(Boolean).join(", ")),
              tracks.map(drawTrack),
            ),
          ),
      ]),
      listings.map(drawListing),
      el("p", { class: "remark" }, footnote),
    ]),
  );
}
