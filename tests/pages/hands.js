// What the tests do inside the page. It knows only what a player can see there.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const pause = (time) => new Promise((done) => setTimeout(done, time));

  function settle() {
    return new Promise((done, fail) => {
      const look = () =>
        document.body.getAttribute("aria-busy") === "false" && done(watch.disconnect());
      const watch = new MutationObserver(look);
      watch.observe(document.body, { attributes: true });
      setTimeout(() => fail(new Error("the page stays busy")), 20_000);
      look();
    });
  }

  async function waitFor(selector) {
    for (let tries = 0; !one(selector); tries++) {
      if (tries > 1000) throw new Error(`no ${selector} has appeared`);
      await pause(20);
    }
    await settle();
  }

  function middle(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  function find(selector, words) {
    const fitting = all(selector).filter(
      (each) => each.checkVisibility() && each.textContent.includes(words),
    );
    const found = fitting.at(fitting[0] instanceof SVGElement ? -1 : 0); // On the map the last lies on top.
    if (!found)
      throw new Error(
        `no ${selector} with "${words}" in: ${text("#cover, #panel, #actions").slice(0, 600)}`,
      );
    found.scrollIntoView({ block: "nearest" });
    const place = middle(found);
    if (!found.contains(document.elementFromPoint(...place)))
      throw new Error(`${selector} is covered`);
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

  /** The centres of the hexes that are shaded as open. Each outline begins at its top corner. */
  function green() {
    const tops = all("#map .open").flatMap((path) => [
      ...path.getAttribute("d").matchAll(/M(\S+) ([^L]+)L/g),
    ]);
    return tops.map(([, x, y]) => [Number(x), Number(y) + 58]);
  }

  const target = () => middle(one(".target"));
  const greenHex = () => onScreen(...green()[0]);

  async function type(selector, text) {
    one(selector).value = text;
    one(selector).dispatchEvent(new Event("input", { bubbles: true }));
    await settle();
  }

  const text = (selector) =>
    all(selector)
      // biome-ignore lint/performance/useDomNodeTextContent: the tests read what is shown
      .map((each) => each.value || (each.innerText ?? each.textContent))
      .join("\n");

  function expectClick() {
    window.click = new Promise((done) =>
      addEventListener("click", () => setTimeout(done), { once: true, capture: true }),
    );
  }

  async function clicked() {
    await window.click;
    await settle();
  }

  /** A click that does not wait for the screen to be painted. Gives the time until it is answered. */
  async function hit(element, [clientX, clientY] = [0, 0]) {
    const began = performance.now();
    element.dispatchEvent(
      new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY }),
    );
    await settle();
    document.body.getBoundingClientRect();
    return performance.now() - began;
  }

  /** So many clicks on whatever the page offers. Gives the time of each. */
  async function wander(seed, clicks, colour) {
    let state = seed + 1;
    const pick = (list) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return list[Math.floor((state / 2 ** 32) * list.length)];
    };
    const on = (selector) =>
      all(selector)
        .filter((each) => each.checkVisibility())
        .map((each) => [each]);
    const onMap = (x, y) => [one("#map"), onScreen(x, y)];
    const times = [];
    while (times.length < clicks) {
      const kinds = [
        [30, on(".offer.proposed")],
        [8, green().map((centre) => onMap(...centre))],
        [6, all(".target").map((ring) => onMap(ring.cx.baseVal.value, ring.cy.baseVal.value))],
        [4, on(`.pile.${colour}, .token[data-name], .region.aimed`)],
        [4, on("#panel .offer:not([data-kind=end])")],
        [2, on("#panel .chips button")],
        [
          1,
          on(
            "#panel summary, #panel [type=checkbox]:enabled, #panel .close, #undo:enabled, [data-kind=end]",
          ),
        ],
      ];
      const things = pick(
        kinds.flatMap(([weight, some]) => Array(some.length && weight).fill(some)),
      );
      if (!things) break;
      times.push(await hit(...pick(things)));
    }
    return times;
  }

  /** Close what has been pointed at and not ordered. */
  async function decline() {
    if (document.querySelector("#order")) await hit(one("button.close"));
  }

  /** Press the main button, undoing for as long as it is greyed. */
  async function submit() {
    await decline();
    while (one("#submit").disabled && !one("#undo").disabled) await hit(one("#undo"));
    const orders = one("#text").value;
    const time = await hit(one("#submit"));
    return { orders, time, errors: text("#faults .error") };
  }

  async function copy() {
    await decline();
    const copied = new Promise((done) =>
      Object.assign(navigator.clipboard, { writeText: async (words) => done(words) }),
    );
    await hit(one("#copy"));
    return copied;
  }

  return {
    settle,
    waitFor,
    find,
    findHex,
    greenHex,
    target,
    type,
    text,
    expectClick,
    clicked,
    wander,
    submit,
    copy,
  };
})();
