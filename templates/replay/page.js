// The timeline, the story of each frame, the rosters, and the dice worked out again.
const $ = id => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const voided = new Set(data.void);

function patched(old, patch) {
  if (patch.length === 1) return patch[0];
  const [length, changes] = patch;
  const copy = length === null ? { ...old } : old.slice(0, length);
  for (const [key, change] of Object.entries(changes)) copy[key] = patched(copy[key], change);
  return copy;
}
const views = [];
for (const frame of data.frames) views.push(patched(views.at(-1), frame.patch));

const bytes = hex => Uint8Array.from(hex.match(/../g) ?? [], pair => parseInt(pair, 16));
const hexOf = buffer => [...new Uint8Array(buffer)].map(byte => byte.toString(16).padStart(2, "0")).join("");

async function recompute(roll) {
  if (roll.scripted) return html("p", { class: "alert" }, "Not rolled: the host set this die in creating a practice game.");
  if (!crypto.subtle) return html("p", { class: "alert" }, "To recompute dice, open this page from a file or over https.");
  const [value, sides, lowest] = roll.face;
  const key = await crypto.subtle.importKey("raw", bytes(roll.key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const digest = hexOf(await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(roll.message)));
  const face = lowest + Number(BigInt("0x" + digest) % BigInt(sides));
  let link = bytes(roll.key);
  for (let n = 0; n < Math.min(roll.depth, 100000); n++) link = await crypto.subtle.digest("SHA-256", link);
  const sound = face === value && hexOf(link) === roll.commitment;
  return html("div", {},
    html("pre", {}, [
      "WORKED OUT IN THIS BROWSER", `  key      ${roll.key}`, `  message  ${roll.message}`, `  HMAC     ${digest}`,
      `  ${lowest} + HMAC mod ${sides} = ${face}`, `  the key, hashed ${roll.depth} times: ${hexOf(link)}`,
    ].join("\n")),
    html("p", { class: sound ? "sound" : "alert" },
      sound ? "The die and the commitment agree with the log." : "THIS DOES NOT AGREE WITH THE LOG."));
}

function entry([number, style, words]) {
  const roll = data.rolls[number];
  const marks = { class: voided.has(number) ? `${style} void` : style, title: `Event ${number}` };
  if (!roll) return html("div", marks, words);
  const details = html("details", { id: `event${number}` }, html("summary", marks, words), html("pre", {}, roll.text));
  details.addEventListener("toggle", async () => details.append(await recompute(roll)), { once: true });
  return details;
}

const table = rows => html("table", {}, ...rows.map(cells => html("tr", {}, ...cells.map(cell => html("td", {}, cell ?? "")))));
const listing = ({ title, rows }) => html("div", {}, html("h2", {}, title), table(rows));

function track({ label, boxes, spent, note }) {
  const drawn = boxes > 24 ? `${boxes - spent} of ${boxes} left` : "\u2612".repeat(spent) + "\u2610".repeat(Math.max(boxes - spent, 0));
  return html("span", { class: "track" }, `${label} ${drawn} ${note}`);
}

function forces({ position, rosters }) {
  const sides = new Map(data.sides);
  for (const { side } of position.units) if (!sides.has(side)) sides.set(side, side[0].toUpperCase() + side.slice(1));
  return [...sides].map(([side, name], n) => {
    const units = position.units.filter(unit => unit.side === side).map(unit =>
      [unit.hex, `${unit.name} ${unit.type}`, [unit.status === "ok" ? "" : unit.status, ...unit.notes].filter(Boolean).join(", "), unit.values]);
    const boxes = (rosters[n]?.sections ?? []).flatMap(section => section.rows).map(row => [
      html("span", { class: row.lost ? "void" : "" }, `${row.name} ${row.type}`),
      html("span", {}, ...row.tracks.filter(t => t.boxes || t.note).map(track)),
      [row.lost, ...row.marks].filter(Boolean).join(", "),
    ]);
    const lists = [{ title: `${name} units`, rows: units }, { title: rosters[n]?.title, rows: boxes }, ...rosters[n]?.listings ?? []];
    return html("div", {}, ...lists.filter(list => list.rows.length).map(listing));
  });
}

let box = null, ground = {};
const frameMap = () => $("map").setAttribute("viewBox", box.join(" "));

function drawBoard(board) {
  if (board.panels) {
    box = diagramExtent(board);
    $("map").replaceChildren(diagram(board));
  } else {
    box ??= hexExtent(views.map(view => view.board));
    if (ground.terrain !== board.terrain || ground.closed !== board.closed) {
      ground = { terrain: board.terrain, closed: board.closed };
      $("map").replaceChildren(hexGround(board, data.coast), svg("g", {}));
    }
    $("map").lastChild.replaceWith(hexPieces(board));
  }
  frameMap();
}

function show(wanted) {
  const index = Math.max(0, Math.min(wanted, views.length - 1));
  const view = views[index];
  $("time").value = index;
  $("count").textContent = `${index + 1} of ${views.length}`;
  $("when").textContent = `${view.position.when}: ${view.position.phase}`;
  $("story").replaceChildren(...data.frames[index].entries.map(entry), ...view.position.listings.map(listing));
  $("forces").replaceChildren(...forces(view));
  drawBoard(view.board);
}

function showRoll(number) {
  const event = Object.keys(data.rolls).findLast(n => data.rolls[n].number === number);
  if (!event) return;
  show(data.frames.findIndex(frame => frame.entries.some(([n]) => n === Number(event))));
  $(`event${event}`).open = true;
}

function zoom(by) {
  const [x, y, wide, high] = box;
  box = [x + wide * (1 - by) / 2, y + high * (1 - by) / 2, wide * by, high * by];
  frameMap();
}

const step = by => show(Number($("time").value) + by);
$("time").max = views.length - 1;
$("time").oninput = () => step(0);
$("back").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("find").onchange = () => showRoll(Number($("find").value));
$("in").onclick = () => zoom(2 / 3);
$("out").onclick = () => zoom(3 / 2);
$("map").onpointermove = event => {
  if (!event.buttons) return;
  const scale = $("map").getScreenCTM().a;
  box = [box[0] - event.movementX / scale, box[1] - event.movementY / scale, box[2], box[3]];
  frameMap();
};
document.onkeydown = event => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target.tagName !== "INPUT") step(by);
};
show(0);
showRoll(Number(location.hash.replace("#roll-", "")));
