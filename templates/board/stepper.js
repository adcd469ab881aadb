// The bar over the map that goes through the steps.

import { button, el, fill, part } from "./dom.js";

const BEAT = 1100; // milliseconds that a step is shown for, as they play

export class Stepper {
  timer = 0;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    /** @param {() => number} step */
    const to = (step) => () => {
      table.goTo(step());
      this.stop();
    };
    /** @type {HTMLInputElement} */
    this.slider = el("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      input: to(() => Number(this.slider.value)),
    });
    this.count = el("span", { id: "count" });
    this.toggle = button("", () => (this.timer ? this.stop() : this.play()), { id: "auto" });
    this.now = button(
      "Now",
      to(() => table.last + 1),
      { id: "now" },
    );
    const back = button(
      "‹",
      to(() => table.step - 1),
      { "aria-label": "Step back", id: "back" },
    );
    const on = button(
      "›",
      to(() => table.step + 1),
      { "aria-label": "Step on", id: "on" },
    );
    this.bar = el(
      "div",
      { class: "steps" },
      back,
      on,
      this.slider,
      this.count,
      this.toggle,
      this.now,
    );
    this.again = button(
      "Last moves",
      to(() => 1),
      { id: "again" },
    );
    fill(part("stepper"), this.again, this.bar);
  }

  play() {
    const { table } = this;
    this.timer = setInterval(
      () => (table.step < table.last ? table.goTo(table.step + 1) : this.stop()),
      BEAT,
    );
    return table.goTo(table.step < table.last ? table.step + 1 : 0);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = 0;
    fill(this.toggle, "Play");
  }

  draw() {
    const { step, last, planning, game } = this.table;
    this.bar.hidden = step > last;
    this.again.hidden =
      step <= last ||
      !game.steps.slice(1).some(({ trails, patch }) => trails.length || patch.panels);
    this.now.hidden = !planning;
    part("view").classList.toggle("stepping", step <= last);
    Object.assign(this.slider, { max: last, value: step });
    fill(this.count, `${step} of ${last}`);
    fill(this.toggle, this.timer ? "Pause" : "Play");
  }
}
