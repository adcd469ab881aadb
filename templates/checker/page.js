// The page: it takes the files, and says in plain words what has and has not been shown.
import { check, headerOf } from "./check.js";

const LARGEST = 64_000_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

let exported = "";
/** @type {string[]} */
const mails = [];
/** @type {Map<number, import("./dice.js").Roll>} */
let rolls = new Map();

/** @param {string} id @param {string[]} sentences */
function say(id, sentences) {
  const paragraph = (/** @type {string} */ textContent) =>
    Object.assign(document.createElement("p"), { textContent });
  byId(id).replaceChildren(...sentences.filter(Boolean).map(paragraph));
}

/** @param {string} state @param {string[]} sentences */
function verdict(state, sentences) {
  byId("verdict").className = state;
  say("verdict", sentences);
}

/** @param {File[]} files */
async function take(files) {
  try {
    verdict("", ["Checking..."]);
    say("unshown", []);
    rolls = new Map();
    for (const file of files) {
      if (file.size > LARGEST) throw new Error(`${file.name} is over the limit of 64 MB.`);
      const text = await file.text();
      if (headerOf(text)) exported = text;
      else mails.push(text);
    }
    if (exported) show(await check(exported, mails));
    else verdict("", ["Now add the export, which is the file that ends in .jsonl."]);
  } catch (error) {
    const old = Object(error).name === "NotSupportedError";
    verdict("bad", [old ? "This browser is too old to check a seal." : Object(error).message]);
  }
  findRoll();
}

/** @param {Awaited<ReturnType<typeof check>>} found */
function show({ events, fault, sealed, rolls: checked }) {
  if (fault) return verdict("bad", [`FAILED at event ${fault.event}: ${fault.why}.`]);
  rolls = checked;
  const game = events[0].data;
  const chains = events.filter(({ topic }) => topic === "dice.committed/1");
  const renewed = chains.slice(1).filter(({ data }) => data.reason !== "exhausted");
  if (game.scripted_dice?.length && !game.practice) {
    return verdict("bad", [
      "FAILED at event 1: the host set the dice of a game that is no practice.",
    ]);
  }
  verdict(sealed.length ? "good" : "partly", [
    `${game.game}: no fault in the chain of ${events.length} events, or in its ${rolls.size === 1 ? "one die" : `${rolls.size} dice`}.`,
    sealed.length
      ? `The log agrees with the ${sealed.length === 1 ? "seal" : `${sealed.length} seals`} in your reports, up to event ${Math.max(...sealed)}.`
      : "No report of this game was given, so a log that the host has rewritten would pass.",
    game.practice ? "This is a practice game, whose dice are no secret." : "",
    renewed.length
      ? `The host began new dice at event ${renewed.map(({ n }) => n).join(", ")}, which may be a reroll.`
      : "",
  ]);
  say("unshown", [
    "This page has not shown that the rules were followed, that the orders and words in your name are yours, or that the host took each word when it was due. The command “pbem verify” shows those.",
    game.dice_from ? "Nor has it checked drand's signatures." : "",
  ]);
}

function findRoll() {
  const typed = byId("number").value;
  const roll = rolls.get(Number(typed));
  byId("find").hidden = !rolls.size;
  if (!roll) return say("roll", [typed && `There is no roll ${typed}; the last is ${rolls.size}.`]);
  const { purpose, value, lowest, faces } = roll.data;
  say("roll", [
    `Roll ${typed}, at event ${roll.event}: ${purpose}.`,
    `The die shows ${value}, as its key and words give. Result: ${faces[value - lowest]}.`,
    `Key: ${roll.key}`,
    `Message: ${roll.message}`,
  ]);
}

byId("files").addEventListener("change", () => take([...(byId("files").files ?? [])]));
byId("number").addEventListener("input", findRoll);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
});
