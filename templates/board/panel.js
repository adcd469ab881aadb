// The tabs beside the board, and the one that is open.

import { card, unitRow } from "./cards.js";
import { button, el, fill, part } from "./dom.js";
import { drawNews, drawResults } from "./news.js";
import { drawStory } from "./story.js";
import { drawForces, drawListing, drawRosters } from "./tables.js";

/**
 * @param {import("./table.js").Table} table
 * @returns {Record<string, () => Child>}
 */
function tabsOf(table) {
  const { scene, game, planning, picture } = table;
  /** @param {string} name */
  const find = (name) => {
    picture.frame(
      Object.values(scene.counters)
        .filter((each) => each.name === name)
        .map(({ hex }) => hex),
    );
    return table.look(picture.find(name));
  };
  const score = scene.score.map(([name, points]) => `${name} ${points}`).join(", ");
  const stale =
    scene.event < game.steps[table.step]?.event &&
    el("p", { class: "remark" }, `As it stood at event ${scene.event}.`);
  const about = () => [
    stale,
    el("h2", {}, `${game.game}: ${game.title}`),
    el("p", {}, game.terms, score && ` Score: ${score}.`),
    scene.listings.map(drawListing),
    table.hasBoard && [el("h3", {}, "Key"), picture.key()],
  ];
  return {
    ...(planning && {
      Orders: () => (game.result ? [drawNews(game), drawResults(game)] : planning.tab.draw()),
    }),
    Story: () => drawStory(table),
    ...(Object.keys(scene.units).length > 0 && {
      Forces: () => drawForces(scene, game.sides, (side) => table.livery(side), find),
    }),
    ...(Object.keys(scene.rosters).length > 0 && { Rosters: () => [stale, drawRosters(scene)] }),
    Tables: about,
  };
}

/**
 * The panel keeps its place for as long as it shows the same thing.
 * @param {import("./table.js").Table} table
 */
export function drawPanel(table) {
  const tabs = tabsOf(table);
  if (!(table.tab in tabs)) [table.tab] = Object.keys(tabs);
  /** @param {string} tab */
  const open = (tab) =>
    tab === "Orders"
      ? table.goTo(table.last + 1)
      : table.act(() => Object.assign(table, { tab, seen: null }));
  fill(
    part("tabs"),
    Object.keys(tabs).map((tab) =>
      button(tab, () => open(tab), { "aria-pressed": String(tab === table.tab) }),
    ),
  );
  const panel = part("panel");
  const top = panel.scrollTop;
  const planned = table.tab === "Orders" && !table.game.result;
  fill(panel, !planned && table.seen && drawStack(table, table.seen), tabs[table.tab]());
  const subject = [
    table.tab,
    table.step,
    table.game.orders?.position,
    panel.querySelector(".card h2")?.textContent,
  ].join();
  const same = panel.dataset.subject === subject;
  panel.dataset.subject = subject;
  panel.scrollTop = same ? top : 0;
  if (!same && !table.seen)
    panel.querySelector("[aria-current]")?.scrollIntoView({ block: "start" });
}

/**
 * All that is in a hex or a space.
 * @param {import("./table.js").Table} table
 * @param {Spot} spot
 * @param {Child} first
 */
export function drawStack(table, { title, names, cell }, first = null) {
  const { units, panels = [], reaches = [] } = table.scene;
  const lines = panels
    .flatMap((panel) => panel.key)
    .filter((line) => names.some((name) => line.startsWith(`${name} (`)));
  const rows = names
    .flatMap((name) => units[name] ?? [])
    .map((unit) => unitRow(unit, table.livery(unit.side)));
  const text = lines.map((line) => el("p", {}, line));
  const rings = reaches
    .filter(({ hex }) => hex === cell?.hex)
    .map(({ kind, hexes }) => `${kind} ${hexes}`);
  const key =
    rings.length > 0 && el("p", { class: "remark" }, `Rings on the map: ${rings.join(", ")}.`);
  // A long list of offers would hide what a card says, and a tall stack would hide a hex's offers.
  return card(
    title,
    () => table.look(null),
    table.game.ground ? [first, rows, key] : [text, rows, first],
  );
}
