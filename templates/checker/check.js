// One export and some saved reports, checked from end to end.
import { checkChain, Fault } from "./chain.js";
import { Dice } from "./dice.js";
import { checkOwnSeal, checkSeals, sealsIn } from "./seals.js";

/** @param {string} text */
export function headerOf(text) {
  try {
    const header = JSON.parse(text.trimStart().split("\n", 1)[0]);
    return "format" in header && "seal" in header ? header : null;
  } catch {
    return null;
  }
}

/** @param {string} exported @param {string[]} mails */
export async function check(exported, mails) {
  const header = headerOf(exported);
  if (header?.format !== 1) throw new Error("This page reads exports of format 1.");
  const lines = exported.split(/\r\n?|\n/).filter((line) => line.trim());
  /** @type {import("./chain.js").Logged[]} */
  const events = [];
  /** @type {{level: string, event: number, why: string} | null} */
  let fault = null;
  /** @type {number[]} */
  let sealed = [];
  let dice = null;
  let level = "chain";
  try {
    await checkChain(lines.slice(1), events);
    await checkOwnSeal(header, events);
    sealed = await checkSeals(mails.flatMap(sealsIn), events);
    level = "dice";
    dice = new Dice(events[0].data);
    for (const event of events) {
      await dice.check(event).catch((error) => {
        throw error instanceof Fault ? error : new Fault(event.n, "it makes no sense");
      });
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    fault = { level, event: error.event, why: error.message };
  }
  return { events, fault, sealed, rolls: dice?.rolls ?? new Map() };
}
