// The tab that tells the steps in words.

import { el, prose } from "./dom.js";
import { drawRoll } from "./rolls.js";

const NEAR = 12; // steps told on each side of the one that is shown

/**
 * @param {Game} game
 * @param {number} index
 */
function toldOf({ steps, proof, void: voided }, index) {
  const { entries, event: last } = steps[index];
  const first = steps[index - 1]?.event ?? 0;
  const rolls = proof?.rolls.filter(({ event }) => event > first && event <= last) ?? [];
  const lines = new Map(
    entries.map(([event, style, text]) => [
      event,
      /** @type {Element} */ (el("p", { class: style }, prose(text))),
    ]),
  );
  for (const roll of rolls) lines.set(roll.event, drawRoll(roll, proof?.faults ?? []));
  for (const [event, line] of lines) line.classList.toggle("void", voided.includes(event));
  return [...lines].sort(([a], [b]) => a - b).map(([, line]) => line);
}

/** @param {import("./table.js").Table} table */
export function drawStory(table) {
  const { game, step, last } = table;
  const centre = Math.min(step, last);
  const steps = game.steps.map(({ event }, index) => {
    const lines = Math.abs(index - centre) <= NEAR ? toldOf(game, index) : [];
    const click = () => index !== step && table.goTo(index);
    const number = el("small", {}, `event ${event}`);
    return (
      lines.length > 0 &&
      el("div", { class: "step", "aria-current": index === step && "step", click }, number, lines)
    );
  });
  return steps.some(Boolean) ? steps : el("p", {}, "Nothing has happened yet.");
}
