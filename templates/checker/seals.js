// Seals: the host's signature on the log, in the export's header and at the foot of each report.
import { signedBy } from "./bytes.js";
import { Fault } from "./chain.js";

/** @typedef {import("./chain.js").Logged} Logged */

const SEAL = /seal:(\d{1,9})-([0-9a-f]{64})-([0-9a-f]{128})/g;

/** The seals in a saved mail, however it was wrapped or encoded. @param {string} mail */
export function sealsIn(mail) {
  const decoded = mail.replace(/(?:^[A-Za-z0-9+/]{60,76}\r?\n){2,}[A-Za-z0-9+/=]*/gm, (block) => {
    const letters = block.replace(/[\s=]/g, "");
    return block + atob(letters.slice(0, letters.length - Number(letters.length % 4 === 1)));
  });
  const joined = decoded.replace(/=\r?\n|<[^<>]{0,200}>|[\s>]/g, "").toLowerCase();
  return [...new Set(joined.match(SEAL))];
}

/** Its length and head, if this game's host signed it. @param {string} seal @param {Logged[]} events */
async function opened(seal, events) {
  const [, length, head, signature] = [...seal.matchAll(SEAL)][0] ?? [];
  const key = events[0].data.host_key;
  const genuine = signature && (await signedBy(key, signature, `pbem seal ${length} ${head}`));
  return genuine ? { length: Number(length), head } : null;
}

/** @param {any} header @param {Logged[]} events */
export async function checkOwnSeal(header, events) {
  const last = events.length;
  const seal = await opened(`seal:${header.seal}`, events);
  if (!seal) throw new Fault(last, "the log's seal is not signed with the host's key");
  if (last < seal.length) throw new Fault(last + 1, "it is missing from the end of the log");
  if (last > seal.length) throw new Fault(seal.length + 1, "it was added after the seal");
  if (events[last - 1].head !== seal.head) throw new Fault(last, "the chain was rebuilt");
  if (header.game !== events[0].data.game || header.events !== last) {
    throw new Fault(1, "the header names another game or length");
  }
}

/**
 * The lengths of those seals that this game's host signed. The log must extend each.
 * @param {string[]} seals @param {Logged[]} events
 */
export async function checkSeals(seals, events) {
  const lengths = [];
  for (const text of seals) {
    const seal = await opened(text, events);
    if (!seal) continue;
    if (seal.length > events.length) {
      throw new Fault(
        events.length + 1,
        "your report is newer than this log; mail the line “export” again",
      );
    }
    if (events[seal.length - 1]?.head !== seal.head) {
      throw new Fault(seal.length, "the host signed two different histories up to here");
    }
    lengths.push(seal.length);
  }
  return lengths;
}
