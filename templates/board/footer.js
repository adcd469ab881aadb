// The block of orders beside the map, with its faults and the buttons that send it.

import { button, el, fill, part, prose } from "./dom.js";
import { verbOf } from "./offers.js";
import { call } from "./server.js";

export class Footer {
  typing = false;
  copied = "";

  /**
   * @param {import("./table.js").Table} table
   * @param {import("./pointing.js").Pointing} pointing
   */
  constructor(table, pointing) {
    this.table = table;
    this.pointing = pointing;
    this.planner = pointing.planner;
    this.text = /** @type {HTMLTextAreaElement} */ (part("text"));
    let timer = 0;
    this.text.oninput = () => {
      this.planner.block.write(this.text.value, this.typing);
      this.typing = true;
      clearTimeout(timer);
      timer = setTimeout(() => table.act(() => pointing.release()), 500);
    };
    this.text.onblur = () => {
      this.typing = false;
    };
  }

  draw() {
    const { table, planner, text } = this;
    const { block, check } = planner;
    if (text.value !== block.text) {
      text.value = block.text;
      text.scrollTop = planner.below ? text.scrollTop : text.scrollHeight;
    }
    text.rows = Math.min(Math.max(block.lines.length + 1, 3), 9);
    /** @type {(style: string) => (fault: Remark) => Child} */
    const told =
      (style) =>
      ([line, reason]) =>
        el(
          "p",
          { class: style },
          line > 0 && el("b", {}, `${block.lines[line - 1]?.trim() ?? ""}: `),
          prose(reason),
        );
    const copied =
      this.copied &&
      this.copied === this.sent() &&
      el("p", { class: "good" }, "Copied. Paste it into a reply to your latest report.");
    fill(
      part("faults"),
      check.errors.map(told("error")),
      copied,
      check.warnings.map(told("warning")),
      !block.lines.length && this.fallback(),
    );
    const undo = () => {
      block.undo();
      return this.pointing.release();
    };
    const count = block.lines.length;
    const latest = block.lines.find((line) => line.trim() === planner.latest) ?? block.lines.at(-1);
    const enlarge = () => part("block").classList.toggle("unfolded");
    fill(
      part("actions"),
      button(count ? [el("b", {}, `${count} `), latest] : "No orders yet", enlarge, {
        id: "unfold",
      }),
      button("Undo", () => table.act(undo), { id: "undo", disabled: !block.undoable }),
      this.sending(),
    );
  }

  /** A path that is only being shown looks like an order, so nothing is sent while one is up. */
  sending() {
    const { table, pointing } = this;
    const [offer, another] = pointing.proposed;
    if (offer) {
      const take = () => table.act(() => pointing.take(offer));
      const attributes = { id: "order", class: "main", disabled: Boolean(another) };
      return button(another ? "Choose one" : "Order this", take, attributes);
    }
    return table.game.seats?.copy === false
      ? this.playing()
      : button("Copy orders", () => this.copy(), { id: "copy", class: "main" });
  }

  /** What an empty block would do. */
  fallback() {
    const { owed } = this.planner;
    const usual =
      owed?.offers.filter((offer) => offer.default).flatMap((offer) => offer.lines) ?? [];
    const deed = owed?.level
      ? "none of your units acts"
      : `you get the default: ${usual.join("; ")}`;
    const who = this.table.game.seats?.copy === false ? "If you pass" : "With no orders";
    return (
      Boolean(owed?.level || usual.length) && el("p", { class: "fallback" }, `${who}, ${deed}.`)
    );
  }

  sent() {
    return ["orders", ...this.planner.whole(), "end", ""].join("\n");
  }

  async copy() {
    const text = this.sent();
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page that is opened from a phone's downloads may have only the older way.
      const spare = document.body.appendChild(el("textarea", { readonly: true }, text));
      spare.select();
      const done = document.execCommand("copy");
      spare.remove();
      if (!done) return void prompt("Copy this into a reply to your latest report:", text);
    }
    this.copied = text;
    this.draw();
  }

  /** With the real rules at hand, a segment can be played a piece at a time. */
  playing() {
    const { table, planner } = this;
    const { side, waiting, events } = planner.orders;
    const given = planner.block.lines.some(verbOf);
    const { handOver } = table;
    if (handOver && !given)
      return button("Hand over", () => table.act(handOver), { id: "submit", class: "main" });
    const disabled = planner.check.errors.length > 0 || !(given || waiting.includes(side));
    /** @param {string[]} more */
    const send = (more) => () =>
      table.act(async () => {
        const game = await call("submit", { side, events, text: planner.whole(more).join("\n") });
        planner.block.clear();
        await table.moveOn(game);
      });
    const suggest = async () => {
      planner.block.write(await call("suggest", { side }));
      await this.pointing.release();
    };
    const end = planner.choices
      .find(({ level }) => level === 2)
      ?.offers.find(({ kind }) => kind === "end");
    const open = end && !planner.trial.length && !planner.below;
    const main = { id: "submit", class: (given || planner.orders.word) && "main", disabled };
    return [
      !given &&
        waiting.includes(side) &&
        planner.owed &&
        button("Suggest", () => table.act(suggest), { id: "suggest" }),
      open &&
        given &&
        button("Play so far", send(["stop"]), {
          id: "partial",
          disabled,
          title: "Roll the dice, and then give more orders",
        }),
      open
        ? button(given ? "Play, and end" : "End", send(end.lines), main)
        : button(given ? "Play" : "Pass", send([]), main),
    ];
  }
}
