// Going through the steps: the bar over the map, and the tab that tells them.

import { button, el, fill, part, prose } from "./dom.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * @param {Table} table
 * @param {Entry} entry
 */
function told(table, [event, style, text]) {
  return el("p", { class: `${style}${table.game.void.includes(event) ? " void" : ""}` }, prose(text));
}

/** @param {Table} table */
export function drawStory(table) {
  const steps = table.game.steps.map(({ entries }, index) => {
    const attributes = { class: "step", "aria-current": index === table.step && "step", click: () => table.goTo(index) };
    return entries.length > 0 && el("div", attributes, entries.map((entry) => told(table, entry)));
  });
  return steps.some(Boolean) ? steps : el("p", {}, "Nothing has happened yet.");
}

/** @param {Table} table */
export function drawStepper(table) {
  const { step, last } = table;
  const { steps } = table.game;
  if (!steps.some(({ trails }) => trails.length)) return fill(part("stepper"));
  if (step > last) return fill(part("stepper"), button("▶ Last moves", () => table.goTo(1), { id: "again" }));
  return fill(
    part("stepper"),
    button("◀", () => table.goTo(step - 1), { "aria-label": "Step back", disabled: step === 0 }),
    el("span", {}, `${step} of ${last}`),
    button("▶", () => table.goTo(step + 1), { "aria-label": "Step on", id: "on" }),
    button("Now", () => table.goTo(last + 1)),
  );
}
