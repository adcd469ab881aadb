// Calling `pbem play`, which has the real rules.

import { unpacked } from "./offers.js";

export class Refusal extends Error {
  /** @param {Remark[]} errors */
  constructor(errors) {
    super(errors.map(([, text]) => text).join("\n"));
    this.errors = errors;
  }
}

/**
 * @param {string} what
 * @param {object} body
 */
export async function call(what, body) {
  const answer = await fetch(what, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Refusal([[0, "pbem has stopped. The game is saved: run `pbem play` again."]]);
  });
  const value = await answer.json();
  if (!answer.ok) throw new Refusal(value.errors);
  return value;
}

/** @implements {Adviser} */
export class Server {
  /**
   * @param {Orders} orders
   * @param {(hex: Hex) => string} label
   */
  constructor(orders, label) {
    this.side = orders.side;
    this.label = label;
    /** @type {Map<string, any>} */
    this.answers = new Map();
  }

  /**
   * An adviser serves one position, in which the same question always has the same answer.
   * @param {string} what
   * @param {string[]} lines
   * @param {number} level
   */
  async ask(what, lines, level = 0) {
    const body = { side: this.side, text: lines.join("\n"), level };
    const key = JSON.stringify([what, body]);
    if (!this.answers.has(key)) this.answers.set(key, await call(what, body));
    return this.answers.get(key);
  }

  /** @type {Adviser["offers"]} */
  async offers(lines, level) {
    /** @type {Choice[]} */
    const choices = await this.ask("offers", lines, level);
    return choices.map((choice) => unpacked(choice, this.label));
  }

  /** @type {Adviser["check"]} */
  check(lines) {
    return this.ask("check", lines);
  }
}
