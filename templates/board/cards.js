// Offers and units, as things to read and press.

import { button, el, prose } from "./dom.js";
import { leadsOn } from "./offers.js";

const GRAVEST = /sunk|destroyed/; // the outcomes that are drawn darkest

/** @param {Odds} odds */
function oddsRow({ subject, chances }) {
  const likely = chances.filter(([, ways]) => ways);
  const percent = (/** @type {Odds["chances"][number]} */ [, ways, of]) =>
    Math.min(Math.max(Math.round((100 * ways) / of), 1), ways < of ? 99 : 100);
  const effects = likely.filter(([outcome]) => !/^not? /.test(outcome));
  const bar = effects.map((chance) =>
    el("i", { class: GRAVEST.test(chance[0]) && "kill", style: `width:${percent(chance)}%` }),
  );
  const words =
    likely.map((chance) => `${percent(chance)}% ${chance[0]}`).join(", ") || "no chance";
  return el(
    "span",
    { class: "odds" },
    el("span", { class: "bar" }, bar),
    el("span", {}, `${subject}: `, el("b", {}, words)),
  );
}

/**
 * @param {Offer} offer
 * @param {() => unknown} take
 * @param {Record<string, unknown>} attributes
 */
export function offerButton(offer, take, attributes = {}) {
  const content = [
    el("b", { class: "lines" }, offer.lines.join("\n")),
    offer.default && !leadsOn(offer) && el("span", { class: "tag" }, "default"),
    offer.remark && el("span", { class: "remark" }, prose(offer.remark)),
    offer.odds?.map(oddsRow),
    offer.warnings?.map((warning) => el("span", { class: "warning" }, prose(warning))),
  ];
  return button(content, take, {
    class: "offer",
    "data-kind": offer.kind ?? "answer",
    ...attributes,
  });
}

/**
 * A counter in words, with all its values.
 * @param {Unit} unit
 * @param {string} livery
 * @param {Child} more
 */
export function unitRow(unit, livery, more = null) {
  const notes = [unit.status !== "ok" && unit.status, ...unit.notes].filter(Boolean).join(", ");
  return el(
    "div",
    { class: `unit ${livery} ${unit.hex ? "" : "gone"}` },
    more,
    el("b", {}, unit.name),
    ` ${unit.type} `,
    el("i", {}, notes),
    el("small", {}, [unit.values, unit.supplies].filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Child} title
 * @param {(() => unknown) | null} close
 * @param {Child[]} content
 */
export function card(title, close, ...content) {
  const cross = close && button("✕", close, { class: "close", "aria-label": "Close" });
  return el("div", { class: "card" }, el("h2", {}, el("span", {}, title), cross), content);
}
