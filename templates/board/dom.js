// Making elements. Text is only ever added as text, so nothing that a player wrote can run.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, (event) => value(event));
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, children);
}

/**
 * An HTML element. A function among its attributes listens for the event of that name.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return dressed(element, attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} click
 * @param {Record<string, unknown>} attributes
 */
export function button(label, click, attributes = {}) {
  return el("button", { type: "button", click, ...attributes }, label);
}

/**
 * Replace all that an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  /** @param {Child} child */
  const add = (child) =>
    Array.isArray(child) ? child.forEach(add) : child && element.append(child);
  add(children);
  return element;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Words in which `backticks` mark order text.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((piece, n) => (n % 2 ? el("code", {}, piece) : piece));
}

/** @type {Map<string, boolean>} */
const unfolded = new Map();

/** @param {string} key */
export function unfold(key) {
  unfolded.set(key, true);
}

/**
 * A part that folds away, and stays as it was left when it is drawn again.
 * @param {string} key
 * @param {boolean} open
 * @param {Child} summary
 * @param {() => Child} content
 */
export function folding(key, open, summary, content) {
  const body = el("div");
  const details = el("details", { open: unfolded.get(key) ?? open, "data-key": key });
  /** @param {Event} event */
  const click = (event) => {
    event.preventDefault();
    details.open = !details.open;
    unfolded.set(key, details.open);
    if (!details.open) return;
    fill(body, content());
    // What opens below the edge of a small screen would seem not to have opened.
    details.scrollIntoView({ block: "nearest" });
  };
  fill(details, el("summary", { click }, summary), fill(body, details.open && content()));
  return details;
}
