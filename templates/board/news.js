// What has happened since the player last gave orders.

import { el, folding, prose } from "./dom.js";

/** @param {Game} game */
export function drawNews({ orders, result, answer }) {
  const lines =
    orders?.news
      .filter(([text]) => !(result && text.includes(result)))
      .map(([text, grave]) => el("p", { class: grave && "grave" }, prose(text))) ?? [];
  const news = el("div", { class: "news" }, result && el("h2", {}, result), lines);
  return [answer && el("pre", {}, answer), news.hasChildNodes() && news];
}

/** @param {Game} game */
export function drawResults({ orders }) {
  const results = orders?.results ?? [];
  const marked = results.some((text) => text.includes("†"));
  const list = () => [
    results.map((text) => el("p", { class: "result" }, text)),
    marked && el("p", { class: "remark" }, "† A value in it is a stand-in for the printed one."),
  ];
  return results.length > 0 && folding("results", true, el("b", {}, "The latest results"), list);
}
