// The first page of `pbem play`: the games here, and the scenarios to start.

import { button, el, fill, folding, part } from "./dom.js";
import { grouped } from "./lists.js";
import { call } from "./server.js";

/** @param {Lobby["scenarios"][number]} row */
function starter([scenario, , title, sides, options]) {
  const fault = el("p", { class: "error" });
  const boxes = Object.keys(options).map((value) => el("input", { type: "checkbox", value }));
  /** @param {string[]} people */
  const start = (people) => async () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    try {
      location.assign(`${(await call("start", { scenario, people, options: chosen })).game}/`);
    } catch (error) {
      fill(fault, /** @type {Error} */ (error).message);
    }
  };
  const all = Object.keys(sides);
  const against = all.length > 1 ? " against the computer" : "";
  const seats = all.map((side) => button(`Play ${sides[side]}${against}`, start([side]), { class: "main" }));
  const rules = () => boxes.map((box) => el("label", { class: "option" }, box, el("b", {}, box.value), ` ${options[box.value]}`));
  return folding(scenario, false, [el("b", {}, title), el("span", { class: "remark" }, scenario)], () => [
    el("div", { class: "chips" }, seats, all.length > 1 && button("Two people at this computer", start(all))),
    boxes.length > 0 && folding(`options ${scenario}`, false, "Optional rules", rules),
    fault,
  ]);
}

/** @param {Lobby} lobby */
export function drawLobby({ games, scenarios }) {
  /** @param {Lobby["games"][number]} game */
  const link = ([name, scenario, state]) => el("a", { class: "offer", href: `${name}/` }, el("b", {}, name), el("span", { class: "remark" }, `${scenario}, ${state}`));
  fill(
    part("cover"),
    el("h1", {}, "Play a game"),
    games.length > 0 && [el("h2", {}, "Carry on"), games.map(link)],
    el("p", {}, "Choose a scenario. In the Fleet games, the first few are the shortest."),
    [...grouped(scenarios, (row) => row[1])].map(([name, rows]) => [el("h2", {}, name), rows.map(starter)]),
  );
}
