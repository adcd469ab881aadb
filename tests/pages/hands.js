// What the tests do inside the page. It knows only what a player can see there.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const pause = (time = 0) => new Promise((done) => setTimeout(done, time));

  async function settle() {
    for (let tries = 0; document.body.getAttribute("aria-busy") !== "false"; tries++) {
      if (tries > 10_000) throw new Error("the page stays busy");
      await pause(2);
    }
  }

  function middle(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  function find(selector, words) {
    const found = all(selector).find((each) => each.checkVisibility() && each.textContent.includes(words));
    if (!found) throw new Error(`no ${selector} with "${words}" in: ${document.body.innerText}`);
    found.scrollIntoView({ block: "nearest" });
    const place = middle(found);
    if (!found.contains(document.elementFromPoint(...place))) throw new Error(`${selector} is covered`);
    return place;
  }

  /** A counter, or else the hex that has that number printed in it. */
  async function findHex(label) {
    const stack = one(`.stack[data-label="${label}"]`);
    if (stack) return middle(stack);
    await pause(80);
    const number = all(".numbers text").find((text) => text.textContent === label);
    if (!number) throw new Error(`hex ${label} is not in view`);
    return onScreen(Number(number.getAttribute("x")), Number(number.getAttribute("y")) + 30);
  }

  function onScreen(x, y) {
    const point = new DOMPoint(x, y).matrixTransform(one("#world").getScreenCTM());
    return [point.x, point.y];
  }

  async function type(selector, text) {
    one(selector).value = text;
    one(selector).dispatchEvent(new Event("input", { bubbles: true }));
    await settle();
  }

  const text = (selector) => all(selector).map((each) => each.value || each.innerText).join("\n");

  function expectClick() {
    window.click = new Promise((done) => addEventListener("click", () => setTimeout(done), { once: true, capture: true }));
  }

  async function clicked() {
    await window.click;
    await settle();
  }

  return { settle, find, findHex, type, text, expectClick, clicked };
})()
