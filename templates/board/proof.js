// Checking the log that a replay carries, with the checker's own code.

import { checkHidden, Fault, GENESIS, headAfter } from "../checker/chain.js";
import { Dice } from "../checker/dice.js";
import { checkOwnSeal } from "../checker/seals.js";

/**
 * The dice are checked even if the seal fails, so that an altered one is named.
 * @param {Log} log
 * @returns {Promise<Proof>}
 */
export async function prove({ events: records, seal }) {
  /** @type {import("../checker/chain.js").Logged[]} */
  const events = [];
  let head = GENESIS;
  for (const [topic, text] of records) {
    head = await headAfter(head, topic, text);
    events.push({ n: events.length + 1, topic, data: JSON.parse(text), head });
  }
  const created = events[0].data;
  const dice = new Dice(created);
  const diceFault = await faultOf(async () => {
    for (const event of events) await dice.check(event);
  });
  const sealFault = await faultOf(async () => {
    checkHidden(events);
    await checkOwnSeal({ seal, game: created.game, events: events.length }, events);
  });
  const rolls = events.filter(({ topic }) => topic === "die.rolled/1");
  const faults = [diceFault, sealFault].flatMap((fault) => fault ?? []);
  return {
    seal,
    faults,
    practice: Boolean(created.practice || created.scripted_dice?.length),
    rolls: rolls.map(({ n, data }) => {
      const sound = !sealFault && n < (diceFault?.event ?? Number.POSITIVE_INFINITY);
      const { key, message } = dice.rolls.get(data.number) ?? {};
      const scripted = data.number <= (created.scripted_dice?.length ?? 0);
      const shown = sound ? { ...data, key, message, scripted } : undefined;
      return { event: n, number: data.number, shown };
    }),
  };
}

/** @param {() => Promise<void>} check */
async function faultOf(check) {
  try {
    await check();
    return null;
  } catch (error) {
    if (error instanceof Fault) return { event: error.event, why: error.message };
    const old = Object(error).name === "NotSupportedError" || !crypto.subtle;
    return { event: 0, why: old ? "this browser is too old to check a seal" : "it makes no sense" };
  }
}
