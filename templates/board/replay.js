// The page as a replay: it checks its log, and its address follows the step.

import { button, el, fill, part, unfold } from "./dom.js";
import { prove } from "./proof.js";
import { drawVerdict } from "./rolls.js";
import { Table } from "./table.js";

/** @param {string} packed */
function inflated(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
}

/** @param {string[]} packed the game and its log */
export async function replay(packed) {
  fill(part("note"), "Checking the dice…");
  const [game, log] = await Promise.all(packed.map(inflated));
  for (const step of game.steps) step.patch = {};
  for (const [name, values] of Object.entries(game.parts)) {
    for (const [number, value] of Object.entries(values)) game.steps[number].patch[name] = value;
  }
  const proof = await prove(log);
  const table = new Table({ ...game, proof });
  const missing = el("p", { class: "error", role: "status" });

  /** @param {number} number */
  const showRoll = async (number) => {
    const roll = proof.rolls.findLast((each) => each.number === number);
    const last = Math.max(0, ...proof.rolls.map((each) => each.number));
    fill(
      missing,
      !roll &&
        `There is no roll ${number}; ${last ? `the last is ${last}` : "no die has been rolled"}.`,
    );
    if (!roll) return;
    unfold(`roll ${number}`);
    table.tab = "Story";
    await table.goTo(table.timeline.holding(roll.event));
    history.replaceState(null, "", `#roll-${number}`);
    document
      .querySelector(`[aria-current] [data-roll="${number}"]`)
      ?.scrollIntoView({ block: "start" });
  };
  const follow = () => {
    const [, kind, number] = /^#(roll|event)-(\d+)$/.exec(location.hash) ?? [];
    return kind === "roll"
      ? showRoll(Number(number))
      : table.goTo(table.timeline.holding(Number(number ?? 0)));
  };
  const field = el("input", {
    id: "roll",
    type: "number",
    min: 1,
    placeholder: "Roll",
    "aria-label": "Roll number",
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    field.blur();
    if (field.value) showRoll(Number(field.value));
  };
  fill(
    part("proof"),
    drawVerdict(proof),
    el(
      "form",
      { submit },
      field,
      button("Find", () => {}, { id: "find", type: "submit" }),
    ),
    missing,
  );
  table.onStep = () => history.replaceState(null, "", `#event-${game.steps[table.step].event}`);
  addEventListener("hashchange", follow);
  table.draw();
  table.home();
  await follow();
}
