// The card of the active force: its attacks, its units, and the other forces that its stack can make.

import { card, unitRow } from "./cards.js";
import { FIRST_FEW } from "./choices.js";
import { button, el, folding, prose } from "./dom.js";
import { verbOf } from "./offers.js";

/** @typedef {import("./choices.js").Lists} Lists */

/** @param {Offer} force */
const nameOf = (force) => force.lines[0].replace(/^\S+ /, "");

/** @param {Lists} lists */
export function drawForce(lists) {
  const { planner, pointing, table } = lists;
  const { force, deeds, trial } = planner;
  const all = deeds?.offers ?? planner.choices.flatMap((choice) => choice.offers);
  const offers = all.filter((offer) => !table.onMap(offer));
  const attacks = offers.filter(({ kind }) => kind !== "end");
  const units = (force?.units ?? []).flatMap((name) => table.scene.units[name] ?? []);
  const remark =
    force && trial.length ? force.remark : prose(deeds?.prompt || "It can still do this:");
  const buttons = (/** @type {Offer[]} */ some) => some.map((offer) => lists.offer(offer));
  const more = attacks.slice(FIRST_FEW);
  return card(
    force ? nameOf(force) : "The active force",
    trial.length ? () => table.act(() => pointing.release()) : null,
    el("p", { class: "remark" }, remark),
    buttons(attacks.slice(0, FIRST_FEW)),
    more.length > 0 && folding("attacks", false, `${more.length} more`, () => buttons(more)),
    trial.length > 0 && pointing.ways.length > 1 && drawWays(lists, pointing.ways),
    trial.length ? drawMembers(lists) : units.map((unit) => unitRow(unit, table.livery(unit.side))),
    buttons(offers.filter(({ kind }) => kind === "end")),
  );
}

/**
 * @param {Lists} lists
 * @param {Way[]} ways
 */
export function drawWays({ planner, pointing, table }, ways) {
  const chips = ways.map((way) => {
    const current = way.force.lines[0] === planner.force?.lines[0];
    const follow = () => table.act(() => pointing.follow(way));
    return button(nameOf(way.force), follow, { "aria-pressed": String(current) });
  });
  return [el("h3", {}, "Forces that can act from this hex"), el("div", { class: "chips" }, chips)];
}

/**
 * The units that could go together, each with a box to take it along or leave it behind.
 * @param {Lists} lists
 */
function drawMembers({ planner, pointing, table }) {
  const { force, trial, below } = planner;
  const { counters, units } = table.scene;
  const chosen = force?.units ?? [];
  const alike = pointing.ways
    .filter((way) => !way.force.whole && !force?.whole)
    .flatMap((way) => way.force.units ?? [])
    .filter((name) => counters[name]?.kind === counters[chosen[0]]?.kind);
  const names = [...new Set([...alike, ...chosen])];
  const arrived = names.filter((name) => name in units);
  return arrived.map((name) => {
    const next = names.filter((each) => (each === name) !== chosen.includes(each));
    const lines = [[verbOf(force?.lines[0] ?? ""), ...next].join(" ")];
    const changed = { lines, kind: "force", units: next, hex: force?.hex };
    const way = { below, via: trial.slice(0, -1), force: changed };
    const change = () => table.act(() => pointing.follow(way));
    const checked = chosen.includes(name);
    const box = el("input", { type: "checkbox", checked, disabled: !next.length, change });
    const unit = units[name];
    return el(
      "label",
      {},
      unitRow(unit, table.livery(unit.side), names.length > 1 && !force?.whole && box),
    );
  });
}
