// Start the page in the mode that its data asks for.

import { part } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { replay } from "./replay.js";
import { serve } from "./seats.js";
import { Table } from "./table.js";

const given = JSON.parse(part("data").textContent ?? "");

if (given.lobby) {
  drawLobby(given.lobby);
  document.body.setAttribute("aria-busy", "false");
} else if (given.packed) {
  await replay(given.packed);
} else if (given.served) {
  await serve(given.seats);
} else {
  const table = new Table(given);
  await table.act(() => table.load(given));
  table.home();
}
