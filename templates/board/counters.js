// Counters, bases and markers on a hex map. Each is drawn about its own centre, so that it can
// be kept large enough to tap however far the map is zoomed out.

import { svg } from "./dom.js";
import { grouped } from "./lists.js";

/** @typedef {Pick<Marks, "active" | "ordered">} Chosen */

const KINDS = ["surface", "submarine", "air"];

/** @type {Record<string, string>} */
const SILHOUETTES = {
  surface: "M-17 0h9v-4h5v-5h3v5h6v4h12l-5 6h-27z",
  submarine: "M-14 -2h9v-6h7v6h12a4 4 0 0 1 0 8h-28a4 4 0 0 1 0-8z",
  air: "M0-9l2 6 13 6v2l-13-2v3l4 3h-12l4-3v-3l-13 2v-2l13-6z",
};

/**
 * The counters in each hex, with ships on top, then submarines, then aircraft.
 * @param {Scene} scene
 */
export function stacks(scene) {
  const all = Object.values(scene.counters).sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );
  return grouped(all, (counter) => counter.hex);
}

/**
 * @param {Cell} cell
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
function standing(cell, attributes, ...children) {
  const transform = `translate(${cell.x} ${cell.y})`;
  return svg("g", { transform, ...attributes }, svg("g", { class: "grown" }, children));
}

/**
 * Text that is squeezed if it would be wider than the counter.
 * @type {(style: string, y: number, text: string, room: number) => Element}
 */
function legend(style, y, text, room) {
  const squeezed = text.length > room && { textLength: 55, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: style, y, ...squeezed }, text);
}

/**
 * One side's counters in a hex.
 * @param {Counter[]} pile
 * @param {Scene} scene
 * @param {Chosen} marks
 */
function drawPile(pile, scene, marks) {
  const top = pile.find((counter) => marks.active.includes(counter.name)) ?? pile[0];
  const kinds = [...new Set(pile.map((counter) => counter.kind))];
  const values = (scene.units[top.name]?.values ?? "").split(", ");
  const half = Math.floor(values.length / 2);
  /** @type {(shift: number, style: string) => Element} */
  const card = (shift, style) =>
    svg("rect", { class: style, x: shift - 32, y: shift - 30, width: 64, height: 64, rx: 7 });
  const silhouette = (/** @type {string} */ kind, /** @type {number} */ n) => {
    const transform = `translate(${(n - (kinds.length - 1) / 2) * (56 / kinds.length)} 0) scale(${1.35 / kinds.length ** 0.85})`;
    return svg("path", { d: SILHOUETTES[kind], transform });
  };
  return [
    pile.length > 2 && card(7, "card"),
    pile.length > 1 && card(3.5, "card"),
    card(0, pile.some((counter) => counter.detected) ? "card detected" : "card"),
    svg(
      "g",
      { class: "far" },
      svg("g", { transform: "translate(0 -10)" }, kinds.map(silhouette)),
      legend("name", 24, top.name, 4),
    ),
    svg(
      "g",
      { class: "near" },
      legend("title", -16, `${top.type} ${top.name}`, 7),
      svg("g", { transform: "translate(0 -1) scale(.85)" }, kinds.map(silhouette)),
      legend("values", 18, values.slice(0, half).join(" · "), 15),
      legend("values", 28, values.slice(half).join(" · "), 15),
    ),
    pile.some((counter) => counter.damaged) &&
      svg("path", { class: "damage", d: "M-32 -30h22l-22 22z" }),
    pile.length > 1 && badge("count", 30, String(pile.length)),
    pile.some((counter) => marks.ordered.includes(counter.name)) && badge("ordered", -30, "✓"),
  ];
}

/** @type {(style: string, x: number, text: string) => Element} */
function badge(style, x, text) {
  const disc = svg("circle", { r: 12 });
  return svg(
    "g",
    { class: `badge ${style}`, transform: `translate(${x} -29)` },
    disc,
    svg("text", { y: 5.5 }, text),
  );
}

/**
 * Every stack or, with `chosen`, only those that are active or have orders, to lie over the others.
 * @param {Scene} scene
 * @param {import("./grid.js").Grid} grid
 * @param {(side: string | null) => string} livery
 * @param {Chosen} [chosen]
 */
export function drawCounters(scene, grid, livery, chosen) {
  const marks = chosen ?? { active: [], ordered: [] };
  /** @param {Counter[]} stack */
  const wanted = (stack) =>
    !chosen ||
    stack.some(({ name }) => marks.active.includes(name) || marks.ordered.includes(name));
  const isActive = (/** @type {Counter[]} */ pile) =>
    pile.some((counter) => marks.active.includes(counter.name));
  /** @param {Counter[]} stack */
  const rank = (stack) => (isActive(stack) ? -1 : KINDS.indexOf(stack[0].kind));
  const lowestFirst = [...stacks(scene).values()].filter(wanted).sort((a, b) => rank(b) - rank(a));
  return lowestFirst.map((stack) => {
    const piles = [...grouped(stack, (counter) => counter.side).values()];
    const drawn = piles.map((pile, n) => {
      const transform = piles.length > 1 ? `translate(${n * 48 - 24} 0) scale(.72)` : undefined;
      const style = `pile ${livery(pile[0].side)} ${pile[0].kind}${isActive(pile) ? " active" : ""}`;
      return svg("g", { class: style, transform }, drawPile(pile, scene, marks));
    });
    const tip = svg(
      "title",
      {},
      stack
        .map(({ name, type }) => `${name} ${type}: ${scene.units[name]?.values ?? ""}`)
        .join("\n"),
    );
    return grid
      .cells([stack[0].hex])
      .map((cell) =>
        standing(
          cell,
          { class: "stack", "data-hex": cell.hex, "data-label": cell.label },
          tip,
          drawn,
        ),
      );
  });
}

/**
 * Where the block's forces are to end their moves, or to be placed.
 * @param {Marks} marks
 * @param {import("./grid.js").Grid} grid
 */
export function drawGhosts({ plans, placed }, grid) {
  /** @type {(hex: Hex | undefined, face: Element) => Child} */
  const ghost = (hex, face) => {
    const card = svg("rect", { x: -30, y: -30, width: 60, height: 60, rx: 7 });
    return grid.cells([hex]).map((cell) => standing(cell, { class: "ghost" }, card, face));
  };
  const moves = plans.filter(({ kind, hexes }) => kind !== "attack" && new Set(hexes).size > 1);
  return [
    moves.map(({ kind, hexes }) =>
      ghost(hexes.at(-1), svg("path", { d: SILHOUETTES[kind], transform: "scale(1.3)" })),
    ),
    placed.map(([hex, name]) => ghost(hex, legend("name", 7, name, 4))),
  ];
}

/**
 * Bases lie under the counters, and what is written of a hex stands below it.
 * @param {Scene} scene
 * @param {import("./grid.js").Grid} grid
 * @param {(side: string | null) => string} livery
 */
export function drawPlaces(scene, grid, livery) {
  const places = (scene.places ?? []).map(({ hex, name, side, objective }) => {
    const sign =
      objective && !side ? svg("text", { class: "star", y: 14 }, "★") : svg("circle", { r: 9 });
    const label = svg("text", { class: "place-name", y: 52 }, name);
    return grid
      .cells([hex])
      .map((cell) => standing(cell, { class: `place ${livery(side)}` }, sign, label));
  });
  const markers = [...grouped(scene.markers ?? [], (marker) => marker.hex)].map(([hex, some]) => {
    const label = svg("text", { y: -38 }, some.map((marker) => marker.text).join(" "));
    return grid
      .cells([hex])
      .map((cell) => standing(cell, { class: `marker ${livery(some[0].side)}` }, label));
  });
  return [places, markers];
}
