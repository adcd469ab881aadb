// A replay's rolls in words. They are written from the checked log, and from nothing else.

import { el, folding } from "./dom.js";

/** @param {number} value */
const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {Proof} proof */
export function drawVerdict({ faults, rolls, seal, practice }) {
  if (faults.length) {
    const where = (/** @type {number} */ event) => (event ? ` at event ${event}` : "");
    const lines = faults.map(({ event, why }) => el("p", {}, `FAILED${where(event)}: ${why}.`));
    return el("div", { id: "verdict", class: "failed", role: "alert" }, lines);
  }
  const dice = rolls.length === 1 ? "the one die" : `all ${rolls.length} dice`;
  const summary = `✓ The chain, the seal and ${dice} check out`;
  const more = () => [
    practice && el("p", {}, "This is a practice game, whose dice are no secret."),
    el(
      "p",
      {},
      "A die with a tick comes from the checked log. The map and the other words are the host's telling of it.",
    ),
    el(
      "p",
      {},
      "This page came from the host. To be sure of a game, use the checker or ",
      el("code", {}, "pbem verify"),
      " on an export, with your own reports.",
    ),
    el("pre", {}, `seal:${seal}`),
  ];
  return el("div", { id: "verdict", class: "passed" }, folding("verdict", false, summary, more));
}

/**
 * @param {Proof["rolls"][number]} roll
 * @param {Proof["faults"]} faults
 */
export function drawRoll({ event, number, shown }, faults) {
  const attributes = { class: "roll", "data-roll": number };
  if (!shown) {
    const why = faults.find((fault) => fault.event === event && fault.why.startsWith("roll"))?.why;
    const words = why
      ? `FAILED: ${why}.`
      : `Roll ${number} is not shown, as the log fails its check.`;
    return el("p", { ...attributes, class: why ? "roll error" : "roll" }, words);
  }
  const { purpose, value, lowest, faces, modifiers = [], table, source = "", rule, kept } = shown;
  const total = modifiers.reduce((sum, modifier) => sum + modifier.value, value);
  const summary = [
    el("b", { class: "die" }, String(value)),
    `Roll ${number}${kept ? " (kept)" : ""}, ${purpose}${modifiers.length ? `, modified to ${total}` : ""} → `,
    el("b", {}, faces[value - lowest]),
    el("span", { class: "tick" }, " ✓"),
  ];
  /** @type {(cells: string[], current?: boolean) => Child} */
  const row = (cells, current) =>
    el(
      "tr",
      { class: current && "rolled" },
      cells.map((cell) => el("td", {}, cell)),
    );
  const more = () => [
    el(
      "p",
      {},
      [`Event ${event}`, `rule ${rule}`, table, source && `source: ${source}`]
        .filter(Boolean)
        .join(" · "),
    ),
    el(
      "table",
      {},
      modifiers.map((each) => row([signed(each.value), `${each.reason} (${each.rule})`])),
    ),
    el("h3", {}, "What each face would have done"),
    el(
      "table",
      {},
      faces.map((face, n) => row([String(lowest + n), face], lowest + n === value)),
    ),
    shown.scripted
      ? el("p", {}, "The host set this die in creating the practice game.")
      : el("pre", {}, `key ${shown.key}\nmessage ${shown.message}`),
  ];
  return el("div", attributes, folding(`roll ${number}`, false, summary, more));
}
