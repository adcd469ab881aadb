// A game that `pbem play` serves: whose turn it is at this computer, and news from elsewhere.

import { button, el, fill, part } from "./dom.js";
import { call } from "./server.js";
import { Table } from "./table.js";

const POLL = 4000; // milliseconds between looks for orders that have come by mail

/**
 * Hide the board, and ask who is at the computer.
 * @param {Seats} seats
 * @returns {Promise<string>}
 */
function askWho({ here, waiting }) {
  const owing = Object.keys(here).filter((side) => waiting.includes(side));
  part("game").hidden = true;
  part("cover").hidden = false;
  return new Promise((choose) => {
    /** @param {string} side */
    const seat = (side) => button(`I am ${here[side]}`, () => choose(side), { class: owing.includes(side) ? "main" : undefined });
    const heading = owing.length ? `${owing.map((side) => here[side]).join(" and ")} to play` : "Who is looking?";
    const note = "Each side's orders are secret, so the board is hidden while you change places.";
    fill(part("cover"), el("h1", {}, heading), el("p", {}, note), el("div", { class: "chips" }, Object.keys(here).map(seat)));
    document.body.setAttribute("aria-busy", "false");
  });
}

/** @param {Seats} seats */
export async function serve(seats) {
  const sides = Object.keys(seats.here);
  /** @type {(side: string) => Promise<Game>} */
  const look = async (side) => {
    const game = await call("look", { side });
    part("cover").hidden = true;
    part("game").hidden = false;
    return game;
  };
  const table = new Table(await look(sides.length > 1 ? await askWho(seats) : sides[0]));
  table.moveOn = async (game) => {
    await table.load(game);
    const waiting = game.seats?.waiting ?? [];
    const others = sides.some((side) => waiting.includes(side)) && !waiting.includes(game.orders?.side ?? "");
    table.handOver = others ? async () => table.moveOn(await look(await askWho(game.seats ?? seats))) : undefined;
  };
  await table.act(() => table.moveOn(table.game));
  table.home();
  setInterval(async () => {
    const { side, events } = table.game.orders ?? {};
    const idle = () => !table.waiting && !document.hidden && table.game.orders?.events === events;
    const game = idle() && (await call("look", { side, events }).catch(() => null));
    if (game && idle()) table.act(() => table.moveOn(game));
  }, POLL);
}
