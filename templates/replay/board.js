// Draws a board as SVG. Words from the game only ever go in as text nodes.
const COLOURS = ["#1f57a8", "#bb2222"];
const ROW = Math.sqrt(3) / 2;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Scaled down, since browsers have a smallest font size.
const caption = ([x, y], words, size, colour, halo = "#fff") =>
  svg("text", {
    transform: `translate(${x} ${y}) scale(${size / 20})`, "font-size": 20, fill: colour,
    stroke: halo, "stroke-width": 4, "paint-order": "stroke", "stroke-linejoin": "round",
  }, words);

const line = (points, stroke, width, more = {}) =>
  svg("polyline", { points: points.join(" "), fill: "none", stroke, "stroke-width": width, ...more });

function unit([x, y], kind, colour, size, ringed) {
  const paint = { fill: colour, stroke: ringed ? "#ffc400" : "#fff", "stroke-width": size * (ringed ? 0.45 : 0.2) };
  if (kind === "submarine") return svg("ellipse", { cx: x, cy: y, rx: size * 1.2, ry: size * 0.65, ...paint });
  if (kind === "air") return svg("polygon", { points: [[x, y - size], [x + size, y + size], [x - size, y + size]].join(" "), ...paint });
  return svg("rect", { x: x - size, y: y - size, width: 2 * size, height: 2 * size, ...paint });
}

// As in pbem/core/hexes.py: a hex is its printed number, after four bits for the map's numbering.
function centre(hex) {
  const [columnFirst, fromNorth, fromEast, oddEast] = [8, 4, 2, 1].map(bit => Math.floor(hex / 10000) & bit);
  const digits = [Math.floor(hex / 100) % 100, hex % 100];
  const [row, column] = columnFirst ? digits.reverse() : digits;
  return [(fromEast ? -column : column) + (oddEast ? row % 2 : 1 - row % 2) / 2, (fromNorth ? row : -row) * ROW];
}
const label = hex => String(hex % 10000).padStart(4, "0");

function corners(hex) {
  const [x, y] = centre(hex);
  return [0, 1, 2, 3, 4, 5].map(n => [x + Math.sin(n * Math.PI / 3) / Math.sqrt(3), y + Math.cos(n * Math.PI / 3) / Math.sqrt(3)]);
}

function hexGround(board, coast) {
  const rings = lines => lines.map(flat => "M" + flat.map((n, i) => (i % 2 ? -n : n) / 100).join(" ") + "Z").join("");
  const water = Object.keys(board.terrain).filter(hex => board.terrain[hex] !== "land");
  const closed = board.closed.map(([a, b]) => {
    const [[ax, ay], [bx, by]] = [centre(a), centre(b)];
    const across = way => [(ax + bx) / 2 + way * (ay - by) * 0.29, (ay + by) / 2 + way * (bx - ax) * 0.29];
    return line([across(1), across(-1)], "#6b5636", 0.06);
  });
  const [x, y, width, height] = around(Object.keys(board.terrain), 0.6);
  return svg("svg", { x, y, width, height, viewBox: [x, y, width, height].join(" ") },
    svg("rect", { x, y, width, height, fill: "#d6e7f3" }),
    svg("path", { d: rings(coast.land), fill: "#ece4cb", stroke: "#9a8f6f", "stroke-width": 0.025, "fill-rule": "evenodd" }),
    svg("path", { d: water.map(hex => "M" + corners(hex).join(" ") + "Z").join(""), fill: "none", stroke: "#9db7cc", "stroke-width": 0.015 }),
    ...water.map(hex => caption([centre(hex)[0], centre(hex)[1] - 0.33], label(hex), 0.19, "#64809a", "none")),
    ...closed);
}

function hexPieces(board) {
  const colour = side => COLOURS[Object.keys(board.sides).indexOf(side)] ?? "#555";
  const under = (hex, rows) => [centre(hex)[0], centre(hex)[1] + rows];
  const clouds = Object.entries(board.weather).map(([zone, sky]) => svg("path", {
    d: Object.keys(board.zones).filter(hex => board.zones[hex] === zone).map(hex => "M" + corners(hex).join(" ") + "Z").join(""),
    fill: "#33384d", opacity: sky === "storm" ? 0.3 : 0.14,
  }, svg("title", {}, `${sky} in ${zone}`)));
  const drawn = board.places.flatMap(place => [
    svg("circle", { cx: centre(place.hex)[0], cy: centre(place.hex)[1], r: 0.13, fill: place.objective ? "#ffc400" : "#fff", stroke: colour(place.side), "stroke-width": 0.06 }),
    caption(under(place.hex, -0.6), place.name, 0.26, "#4a4535"),
  ]);
  for (const trail of board.trails) {
    const dashes = { attack: "0.05 0.15", air: "0.25 0.15" }[trail.kind] ?? "none";
    drawn.push(line(trail.hexes.map(centre), colour(trail.side), 0.08, { "stroke-dasharray": dashes, "stroke-linecap": "round", opacity: 0.7 }));
  }
  const hexes = new Map();
  for (const counter of board.counters) {
    const stacks = hexes.get(counter.hex) ?? hexes.set(counter.hex, {}).get(counter.hex);
    (stacks[counter.side + counter.kind] ??= []).push(counter);
  }
  const notes = new Map();
  const note = (hex, words, side) => {
    notes.set(hex, (notes.get(hex) ?? 0) + 1);
    return caption(under(hex, 0.17 + 0.3 * notes.get(hex)), words, 0.29, colour(side));
  };
  const names = [];
  for (const [hex, stacks] of hexes) {
    Object.values(stacks).forEach((stack, n, all) => {
      const [{ kind, side, name }] = stack;
      const at = [centre(hex)[0] + (n - (all.length - 1) / 2) * 0.46, centre(hex)[1]];
      const about = stack.map(c => `${c.name} ${c.type}${c.damaged ? ", damaged" : ""}${c.detected ? ", detected" : ""}`);
      drawn.push(svg("g", { class: "stack", "data-hex": label(hex) },
        svg("title", {}, [label(hex), ...about].join("\n")),
        unit(at, kind, colour(side), 0.21, stack.some(c => c.detected)),
        caption([at[0], at[1] + (kind === "air" ? 0.07 : 0)], String(stack.length), 0.24, "#fff", "none")));
      if (kind !== "air") names.push(note(hex, name + (stack.length > 1 ? ` +${stack.length - 1}` : ""), side));
    });
  }
  return svg("g", {}, ...clouds, ...drawn, ...names, ...board.markers.map(marker => note(marker.hex, marker.text, marker.side)));
}

// West, north, width and height.
function around(hexes, margin) {
  const [xs, ys] = [0, 1].map(axis => hexes.map(hex => centre(hex)[axis]));
  const [west, north] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [west, north, Math.max(...xs) + margin - west, Math.max(...ys) + margin - north];
}

// All that happens in the game.
function hexExtent(boards) {
  const vessels = new Set(boards.flatMap(board => board.counters.filter(c => c.kind !== "air").map(c => c.hex)));
  return around([...(vessels.size ? vessels : Object.keys(boards[0].terrain))], 2);
}

// A board without hexes: its panels side by side, each 100 wide.
const PANEL = 104;

function diagram(board) {
  return svg("g", {}, ...board.panels.map((panel, index) => {
    const at = ([x, y], down = 0) => [x + index * PANEL, panel.height - y + down];
    const regions = panel.regions.map((region, n) => {
      const tokens = panel.tokens.filter(token => token.region === n);
      const rows = [...(region.label ? [region.label] : []), ...region.notes];
      const row = r => at(region.centre, (r - (rows.length + tokens.length - 1) / 2) * 2.6);
      return [
        svg("polygon", { points: region.outline.map(point => at(point)).join(" "), fill: region.marked ? "#fff3cf" : "#f4f8fb", stroke: "#8aa4c0", "stroke-width": 0.25 }),
        svg("g", {},
          ...rows.map((words, r) => caption(row(r), words, 2, "#5b6673", "none")),
          ...tokens.map((token, r) => caption(row(rows.length + r), token.text, 2.2, COLOURS[token.side] ?? "#333", token.ringed ? "#ffc400" : "#fff"))),
      ];
    });
    return svg("g", {},
      caption(at([50, panel.height], -3), panel.title, 3.4, "#14304f", "none"),
      ...panel.links.map(ends => line(ends.map(n => at(panel.regions[n].centre)), "#8aa4c0", 0.4)),
      ...regions.map(region => region[0]), ...regions.map(region => region[1]),
      ...panel.labels.map(([point, words]) => caption(at(point), words, 2, "#5b6673", "none")),
      ...panel.key.map((words, r) => caption(at([50, 0], 3 + 2.6 * r), words, 2, "#1c2530", "none")));
  }));
}

// The first panel, and the edge of the next to show that there is one.
function diagramExtent({ panels }) {
  return [-2, -7, PANEL + 12 * (panels.length > 1), panels[0].height + 2.6 * panels[0].key.length + 11];
}
