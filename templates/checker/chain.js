// The chain: each event hangs on the one before. docs/log-format.md has the rules.
import { fromHex, sha256, utf8 } from "./bytes.js";

/** @typedef {{n: number, topic: string, data: any, head: string}} Logged */

export class Fault extends Error {
  /** @param {number} event @param {string} why */
  constructor(event, why) {
    super(why);
    this.event = event;
  }
}

/**
 * The bytes that were hashed: the line's `data`, with no spaces and its keys in their order.
 * JSON.parse would sort keys that are numbers, so the text itself is walked.
 * @param {string} line
 */
function dataOf(line) {
  const tokens = line.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]|[^\s{}[\]:,"]+/g) ?? [];
  let depth = 0;
  let data = "";
  let inside = false;
  for (const [at, token] of tokens.entries()) {
    inside ||= depth === 1 && tokens[at - 2] === '"data"' && tokens[at - 1] === ":";
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (inside) data += token[0] === '"' ? JSON.stringify(JSON.parse(token)) : token;
    if (inside && depth === 1) break;
  }
  return data;
}

export const GENESIS = "00".repeat(32);

/** @param {string} head @param {string} topic @param {string} text the event's data */
export async function headAfter(head, topic, text, salt = "00".repeat(16)) {
  const digest =
    topic === "hidden"
      ? JSON.parse(text).digest
      : await sha256(fromHex(salt), utf8(`${topic}\n${text}`));
  return sha256(fromHex(head), fromHex(digest));
}

/**
 * Adds the events to the list for as long as the chain holds.
 * @param {string[]} lines @param {Logged[]} events
 */
export async function checkChain(lines, events) {
  let head = GENESIS;
  for (const [index, line] of lines.entries()) {
    try {
      const { n, topic, salt, head: claimed, data: _, ...others } = JSON.parse(line);
      const text = dataOf(line);
      const data = JSON.parse(text);
      if (n !== index + 1) throw new Error(`event ${n} stands in its place`);
      if (Object.keys(others).length) throw new Error("it has a key that no event has");
      head = await headAfter(head, topic, text, salt ?? undefined);
      if (head !== claimed) throw new Error("it does not match its hash: it was changed or moved");
      if ((topic === "game.created/1") !== (n === 1)) throw new Error("a game is created once");
      events.push({ n, topic, data, head });
    } catch (error) {
      const why = error instanceof SyntaxError ? "its line cannot be read" : Object(error).message;
      throw new Fault(index + 1, why);
    }
  }
  if (!events.length) throw new Fault(1, "it is missing: the log is empty");
  checkHidden(events);
}

/** Secrets have fixed places, so nothing public can be passed off as one. @param {Logged[]} events */
export function checkHidden(events) {
  const places = new Set();
  for (const { n, topic } of events) {
    if (topic === "orders.arrived/1") places.add(n + 1);
    if (topic !== "adjudicated/1") continue;
    for (let back = 1; back <= events[0].data.sides.length; back++) places.add(n - back);
  }
  const stray = events.find(({ n, topic }) => topic === "hidden" && !places.has(n));
  if (stray) throw new Fault(stray.n, "it is hidden, but is no secret");
}
