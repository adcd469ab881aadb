// The first page of `pbem play`: the games here, and the scenarios to start.

import { button, el, fill, folding, part } from "./dom.js";
import { grouped } from "./lists.js";
import { call } from "./server.js";

/**
 * A button that starts a game, or says beside itself why it cannot.
 * @param {string} label
 * @param {() => object} request
 * @param {boolean} main
 */
function starter(label, request, main) {
  const fault = el("span", { class: "error" });
  const start = async () => {
    try {
      location.assign(`${(await call("start", request())).game}/`);
    } catch (error) {
      fill(fault, /** @type {Error} */ (error).message);
    }
  };
  return [button(label, start, { class: main && "main" }), fault];
}

/** @param {Lobby["scenarios"][number]} row */
function scenarioCard({ id: scenario, title, length, sides, options }) {
  const boxes = Object.keys(options).map((value) => el("input", { type: "checkbox", value }));
  const easy = el("input", { type: "checkbox" });
  /** @param {string[]} people */
  const request = (people) => () => ({
    scenario,
    people,
    easy: easy.checked,
    options: boxes.filter((box) => box.checked).map((box) => box.value),
  });
  const all = Object.keys(sides);
  const label = (/** @type {string} */ side) =>
    all.length > 1 ? `Play ${sides[side]} against the computer` : "Play alone";
  const seats = all.map((side) => starter(label(side), request([side]), true));
  const rules = () =>
    boxes.map((box) =>
      el("label", { class: "option" }, box, el("b", {}, box.value), ` ${options[box.value]}`),
    );
  const remark = el("span", { class: "remark" }, [scenario, length].filter(Boolean).join(" · "));
  return folding(scenario, false, [el("b", {}, title), remark], () => [
    el(
      "div",
      { class: "chips" },
      seats,
      all.length > 1 && starter("Two people at this computer", request(all), false),
    ),
    all.length > 1 &&
      el(
        "label",
        { class: "option" },
        easy,
        el("b", {}, "Easy opponent"),
        " The computer misses chances, and does not look ahead.",
      ),
    boxes.length > 0 && folding(`options ${scenario}`, false, "Optional rules", rules),
  ]);
}

/** @param {object} first */
function welcome(first) {
  return el(
    "div",
    { class: "welcome" },
    el(
      "p",
      {},
      "New here? Try a short surface action from Sixth Fleet. You have the US ships, and the computer has the Soviet ones.",
    ),
    starter("Start a first game", () => first, true),
  );
}

/** @param {Lobby} lobby */
export function drawLobby({ games, scenarios, first }) {
  /** @param {Lobby["games"][number]} game */
  const link = ([name, scenario, state]) =>
    el(
      "a",
      { class: "offer", href: `${name}/` },
      el("b", {}, name),
      el("span", { class: "remark" }, `${scenario}, ${state}`),
    );
  fill(
    part("cover"),
    el("h1", {}, "Play a game"),
    first && welcome(first),
    games.length > 0 && [el("h2", {}, "Carry on"), el("div", { class: "shelf" }, games.map(link))],
    [...grouped(scenarios, (row) => row.game)].map(([name, rows]) => [
      el("h2", {}, name),
      el("div", { class: "shelf" }, rows.map(scenarioCard)),
    ]),
  );
}
