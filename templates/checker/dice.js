// The dice: each follows from the committed keys and the players' words.
import { fromHex, hmac, sha256 } from "./bytes.js";
import { Fault } from "./chain.js";

/** @typedef {import("./chain.js").Logged} Logged */
/** @typedef {{event: number, data: any, key: string, message: string}} Roll */

/** A value as Python's json.dumps writes it. @param {string | number} value */
const dumped = (value) =>
  JSON.stringify(value).replace(
    /[^ -~]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export class Dice {
  /** @type {Map<number, Roll>} */
  rolls = new Map();
  /** @type {Map<string, string>} */
  words = new Map();
  /** @type {Logged[]} the answers and rolls that count */
  standing = [];
  /** @type {Logged[]} the void ones that are kept, for as long as play goes the same way */
  carried = [];
  key = "";
  depth = 0;
  fresh = false; // The key was revealed in this adjudication.
  unused = 0; // The event that revealed it, until it has rolled a die.

  /** @param {any} game the first event's data */
  constructor(game) {
    this.game = game;
    this.guarded = Boolean(game.host_plays && (game.sides.length > 1 || game.dice_from));
  }

  /** @param {Logged} event */
  async check(event) {
    const { n, topic, data } = event;
    const { game, guarded, words } = this;
    if (topic === "answered/1" || topic === "die.rolled/1") this.standing.push(event);
    if (topic === "dice.committed/1") {
      [this.key, this.depth] = [data.commitment, 0];
      words.clear();
    } else if (topic === "dice.key/1") {
      if (this.fresh) throw new Fault(n, "one adjudication has one key, and this is a second");
      if (data.depth !== ++this.depth || (await sha256(fromHex(data.key))) !== this.key) {
        throw new Fault(n, "the key is not the next link of the committed chain");
      }
      [this.key, this.fresh, this.unused] = [data.key, true, n];
    } else if (topic === "adjudicated/1") {
      if (this.unused) throw new Fault(this.unused, "this key rolled no die");
      [this.fresh, this.carried] = [false, []];
      if (guarded && game.free) words.clear();
    } else if (topic === "orders.arrived/1") {
      if (guarded && data.side === game.host_plays) words.clear();
      else if (data.word) words.set(data.side, data.word);
    } else if (topic === "ruling.made/1" && guarded) {
      words.clear();
    } else if (topic === "beacon.drawn/1") {
      words.set("drand", await sha256(fromHex(data.signature)));
    } else if (topic === "play.voided/1") {
      this.carried = data.fresh ? [] : this.standing.filter((each) => each.n >= data.first);
      this.standing = this.standing.filter((each) => each.n < data.first);
    } else if (topic === "answered/1") {
      if (JSON.stringify(this.carried.shift()?.data) !== JSON.stringify(data)) this.carried = [];
    } else if (topic === "die.rolled/1") {
      await this.roll(n, data);
    }
  }

  /** @param {number} n @param {any} data */
  async roll(n, data) {
    const { game, words } = this;
    const { number, value, lowest, sides } = data;
    const old = this.carried.shift()?.data;
    if (old && old.purpose === data.purpose && old.sides === sides && old.lowest === lowest) {
      if (data.kept && old.number === number && old.value === value) return;
      throw new Fault(n, `roll ${old.number} should have been kept, and was rolled again`);
    }
    this.carried = [];
    if (data.kept) throw new Fault(n, `roll ${number} is marked as kept, but repeats no void roll`);
    if (number !== this.rolls.size + 1) throw new Fault(n, `roll ${this.rolls.size + 1} is due`);
    if (!this.fresh) throw new Fault(n, `roll ${number} uses a key that was already published`);
    const needed = game.host_plays
      ? Number(this.guarded)
      : game.one_address
        ? 1
        : game.sides.length;
    if (words.size < needed) throw new Fault(n, `roll ${number} did not wait for a word`);
    const said = [...words.keys()].sort().map((side) => words.get(side) ?? "");
    const message = `[${[game.game, number, ...said].map(dumped).join(", ")}]`;
    const scripted = game.scripted_dice?.[number - 1];
    const drawn =
      scripted === undefined
        ? Number(BigInt(`0x${await hmac(this.key, message)}`) % BigInt(sides))
        : (((scripted - lowest) % sides) + sides) % sides;
    if (value !== lowest + drawn || data.faces.length !== sides) {
      throw new Fault(
        n,
        `roll ${number} shows ${value}, but its key and words give ${lowest + drawn}`,
      );
    }
    this.unused = 0;
    this.rolls.set(number, { event: n, data, key: this.key, message });
  }
}
