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
function askWho({ here, waiting, copy }) {
  const owing = Object.keys(here).filter((side) => waiting.includes(side));
  part("game").hidden = true;
  part("cover").hidden = false;
  return new Promise((choose) => {
    /** @param {string} side */
    const seat = (side) =>
      button(`I am ${here[side]}`, () => choose(side), {
        class: owing.includes(side) ? "main" : undefined,
      });
    const heading = owing.length
      ? `${owing.map((side) => here[side]).join(" and ")} to play`
      : "Who is looking?";
    const note = copy
      ? "This is a copy, on which you can write orders to mail."
      : "Each side's orders are secret, so the board is hidden while you change places.";
    fill(
      part("cover"),
      el("h1", {}, heading),
      el("p", {}, note),
      el("div", { class: "chips" }, Object.keys(here).map(seat)),
    );
    document.body.setAttribute("aria-busy", "false");
  });
}

/** @param {Seats} seats */
export async function serve(seats) {
  const sides = Object.keys(seats.here);
  const table = new Table(
    await call("look", { side: sides.length > 1 ? await askWho(seats) : sides[0] }),
  );
  /** The board stays hidden until nothing of the last player's is left on it. */
  const handOver = async () => {
    await table.moveOn(await call("look", { side: await askWho(table.game.seats ?? seats) }));
    table.reveal();
    table.draw();
    table.home();
  };
  table.moveOn = async (game) => {
    await table.load(game);
    const waiting = game.seats?.waiting ?? [];
    const others =
      sides.some((side) => waiting.includes(side)) && !waiting.includes(game.orders?.side ?? "");
    table.handOver = others && !seats.copy ? handOver : undefined;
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
