// A form for the lines that pointing does not suit, such as standing orders and press.

import { button, el } from "./dom.js";

/**
 * @param {Orders["forms"]} forms
 * @param {(line: string) => unknown} add
 */
export function lineForm(forms, add) {
  const input = el("input", {
    "aria-label": "The line",
    placeholder: "or type a line",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const groups = Object.entries(forms).map(([label, lines]) =>
    el(
      "optgroup",
      { label },
      lines.map(([line, remark]) =>
        el("option", { value: line }, remark ? `${line} (${remark})` : line),
      ),
    ),
  );
  const select = el(
    "select",
    { "aria-label": "Kinds of line" },
    el("option", { value: "" }, "Choose a line…"),
    groups,
  );
  select.addEventListener("change", () => {
    input.value = select.value;
    const blank = /\b[A-Z]{3,}\b/.exec(input.value);
    if (!blank) return;
    input.focus();
    input.setSelectionRange(blank.index, blank.index + blank[0].length);
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) add(input.value.trim());
    input.value = select.value = "";
  };
  const note = el(
    "p",
    { class: "remark" },
    "Fill in the words in capitals. A standing order answers for you when its choice comes up.",
  );
  return el(
    "form",
    { submit },
    select,
    input,
    button("Add", () => {}, { type: "submit" }),
    note,
  );
}
