// Draws the parts that a cipher makes its picture of: squares, grids, a zigzag, and tokens beside their plain text.

import { cipherNamed } from "./choices.js";
import { byId, element, shape } from "./dom.js";
import { visible } from "./wording.js";

const CELL = 26; // Pixels, from one character of a zigzag to the next.
const WIDEST_SQUARE = 6; // Cells. Longer rows get narrower ones.
const WIDEST_ENTRY = 14; // Characters, in a code's table. Longer ones wrap.
const MOST_RAILS = 12; // With more, the rails are drawn closer together.

const KINDS = {
  zigzag,
  grid,
  square,
  squares,
  matrix,
  table: codeTable,
  tokens: tokenList,
  key: tokenList,
  text: markedText,
};

export function showPicture(picture, step, isEncrypting) {
  const hasContent = (part) => (part.characters ?? part.rows ?? part.table ?? part.tokens ?? part.squares).length > 0;
  const parts = picture?.parts.filter(hasContent) ?? [];
  byId("picture").hidden = !parts.length;
  if (!parts.length) return;
  const tokens = parts.find(({ kind }) => kind === "tokens")?.tokens ?? [];
  byId("picture-title").textContent = `How it works: ${cipherNamed(step.cipher).title}`;
  byId("drawing").replaceChildren(...parts.flatMap((part) => KINDS[part.kind](part, { tokens, isEncrypting })));
  const canPoint = tokens.length > 0 && byId("drawing").querySelector("[data-holds]");
  if (canPoint) followPointer(tokens);
  const notes = [
    picture.caption,
    byId("drawing").querySelector(".keyword") && "The keyword’s letters are underlined.",
    canPoint && "Point at a piece of the text, or use the arrow keys on it, to see its letters.",
    !picture.whole && "Only the opening is shown.",
  ];
  byId("picture-help").textContent = notes.filter(Boolean).join(" ");
}

const glyph = (text) => visible(text).replace(/\r?\n|\r/g, "↵").replace(/\s/g, "␣");

function scrolling(name, content) {
  return element("div", { class: "scrolling", role: "group", tabindex: 0, "aria-label": name }, content);
}

function zigzag({ characters, rails }) {
  const count = Math.max(...rails) + 1;
  const pitch = CELL * Math.min(1.15, Math.max(MOST_RAILS / count, 0.5));
  const [width, height] = [CELL * (characters.length + 1), pitch * (count - 1) + CELL];
  const y = (rail) => CELL / 2 + pitch * rail;
  const points = rails.map((rail, at) => [CELL * (at + 1.5), y(rail)]);
  const onRail = (rail) => characters.filter((_, at) => rails[at] === rail).join("");
  const used = [...new Set(rails)].sort((first, second) => first - second);
  const label = used.map((rail) => `Rail ${rail + 1}: ${onRail(rail)}`).join(". ");
  const drawing = shape(
    "svg",
    { width, height, role: "img", "aria-label": label },
    ...used.flatMap((rail) => [
      shape("line", { x1: CELL, x2: width, y1: y(rail), y2: y(rail) }),
      shape("text", { class: "rank", x: CELL / 2, y: y(rail) }, rail + 1),
    ]),
    shape("polyline", { points: points.join(" ") }),
    ...points.flatMap(([x, y], at) => [
      shape("circle", { cx: x, cy: y, r: 12 }),
      shape("text", { x, y }, glyph(characters[at])),
    ]),
  );
  return [scrolling("The zigzag", drawing)];
}

/** A cell is a list of nodes, or one. */
function table(rows, { top = [], side = [], title = "" } = {}) {
  const heading = (name, scope) => element("th", { scope }, name);
  const cells = (row) => row.map((cell) => element("td", {}, ...[cell].flat()));
  const corner = side.length ? [element("td", { class: "corner" })] : [];
  const rowHeading = (at) => (side.length ? [side[at] ? heading(side[at], "row") : corner[0].cloneNode()] : []);
  const head = element("tr", {}, ...corner, ...top.map((name) => heading(name, "col")));
  return element(
    "table",
    {},
    ...(title ? [element("caption", {}, title)] : []),
    ...(top.length ? [element("thead", {}, head)] : []),
    element("tbody", {}, ...rows.map((row, at) => element("tr", {}, ...rowHeading(at), ...cells(row)))),
  );
}

function grid({ rows, top, turns, read }) {
  const turn = (row, column) => (turns.length ? [element("small", {}, turns[row][column])] : []);
  const cells = rows.map((row, at) => row.map((cell, column) => [glyph(cell), ...turn(at, column)]));
  const lines = read.map(([label, line]) => element("li", {}, element("span", {}, label), " ", glyph(line)));
  const list = element("ol", { class: "read", "aria-label": "As it is read" }, ...lines);
  list.classList.toggle("by-row", read[0]?.[0] === "→");
  const drawn = scrolling("The grid", table(cells, { top }));
  return [lines.length ? element("div", { class: "drawing" }, drawn, list) : drawn];
}

function square({ rows, keyword, holds, nth, ...labels }) {
  const drawn = table(rows.map((row) => row.map((cell) => cell.toUpperCase())), labels);
  drawn.className = rows[0].length > WIDEST_SQUARE ? "square strip" : "square";
  if (holds) Object.assign(drawn.dataset, { holds, ...(nth !== null && { nth }) });
  for (const cell of drawn.querySelectorAll("tbody td:not(.corner)")) {
    cell.classList.toggle("keyword", keyword.toUpperCase().includes(cell.textContent));
  }
  return [scrolling(labels.title || "The square", drawn)];
}

function squares({ squares: each, across }) {
  const block = element("div", { class: "squares" }, ...each.map((one) => square(one)[0].firstChild));
  block.style.setProperty("--across", across);
  return [scrolling("The squares", block)];
}

function followPointer(tokens) {
  const list = byId("drawing").querySelector(".tokens:not(.alphabet)");
  const items = [...list.children];
  let chosen = 0;
  function point(index) {
    chosen = index;
    for (const square of byId("drawing").querySelectorAll("[data-holds]")) {
      const { holds, nth } = square.dataset;
      const hasJ = [...byId("drawing").querySelectorAll(".square td")].some((cell) => cell.textContent === "J");
      const letters = (piece) => (nth ? piece.charAt(nth) : piece).toUpperCase().replaceAll("J", hasJ ? "J" : "I");
      const [secret, plain] = tokens[index].map(letters);
      for (const cell of square.querySelectorAll("td:not(.corner)")) {
        cell.classList.toggle("from", ["plain", "both"].includes(holds) && plain.includes(cell.textContent));
        cell.classList.toggle("to", ["cipher", "both"].includes(holds) && secret.includes(cell.textContent));
      }
    }
    items.forEach((item, at) => item.classList.toggle("chosen", at === index));
  }
  items.forEach((item, index) => item.addEventListener("pointerenter", () => point(index)));
  list.tabIndex = 0;
  list.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    point((chosen + step + items.length) % items.length);
  });
  point(0);
}

function matrix({ rows }) {
  return [element("div", { class: "matrix" }, table(rows))];
}

function codeTable({ table: entries }, { tokens }) {
  const used = new Set(tokens.map(([, plain]) => plain));
  const hasCases = entries.some(([one]) => one === "a") && entries.some(([one]) => one === "A");
  const isUsed = (one) => used.has(one) || (!hasCases && (used.has(one.toLowerCase()) || used.has(one.toUpperCase())));
  const items = entries.map(([character, token]) => {
    const parts = [element("b", {}, glyph(character)), " ", element("i", {}, token)];
    return element("li", { class: isUsed(character) ? "used" : "" }, ...parts);
  });
  const list = element("ol", { class: "entries", "aria-label": "The table" }, ...items);
  const longest = Math.max(...items.map((item) => item.textContent.length));
  list.style.setProperty("--longest", Math.min(longest, WIDEST_ENTRY));
  return [list];
}

/** What the step was given stands above what it makes of it. */
function tokenList({ kind, tokens, keyword = 0 }, { isEncrypting }) {
  const items = tokens.map(([secret, plain, ...between], at) => {
    const rows = [
      element("i", { class: at < keyword ? "keyword" : "" }, visible(secret.trim())),
      ...between.map((step) => element("span", {}, step)),
      element("b", {}, visible(plain.trim())),
    ];
    const isGap = !plain.trim() && !between.some(Boolean);
    return element("li", { class: isGap ? "gap" : "" }, ...(isEncrypting ? rows.reverse() : rows));
  });
  const name = kind === "key" ? "The alphabet" : "The text, piece by piece";
  return [element("ol", { class: `tokens ${kind === "key" ? "alphabet" : ""}`, "aria-label": name }, ...items)];
}

function markedText({ characters, places }) {
  const marked = new Set(places);
  const shown = (character) => (/[\p{L}\p{N}\p{P}\p{S}]/u.test(character) ? character : "·");
  const nodes = characters.map((character, at) => (marked.has(at) ? element("mark", {}, shown(character)) : character));
  return [element("p", { class: "cover", dir: "auto" }, ...nodes)];
}
