// A picture that suits the cipher: a zigzag, a grid, a square, or a table beside its tokens.

import { cipherNamed } from "./choices.js";
import { byId, element, shape } from "./dom.js";
import { visible } from "./wording.js";

const CELL = 26; // Pixels, from one character of a zigzag to the next.
const MOST_RAILS = 12; // With more, the rails are drawn closer together.

const KINDS = {
  zigzag: [zigzag, "The plaintext is written in a zigzag. The ciphertext is its top rail, then each rail below."],
  columns: [grid, "The plaintext is written in rows. The ciphertext is its columns, in the order of their numbers."],
  blocks: [grid, "The plaintext is cut into blocks, one to a row. Each block is read in the order of the numbers."],
  square: [
    square,
    "To encrypt, a pair in one row moves right, and a pair in one column moves down. Any other pair takes the " +
      "other corners of its rectangle. Point at a pair to see it in the square.",
  ],
  matrix: [matrix, "Letters count from a = 0. The matrix times each block of plain letters gives its cipher letters."],
  table: [codeTable, "Each character is written as its token. The table marks those that this text uses."],
  alphabet: [tokensOnly, "Each plain letter is always written as the same cipher letter."],
  added: [tokensOnly, "Each plain letter is shifted by the key letter in the middle row: a by 0, b by 1, and so on."],
  subtracted: [tokensOnly, "Each plain letter is taken away from the key letter in the middle row, with a = 0."],
};

export function showPicture(picture, step, isEncrypting) {
  const isEmpty = ["characters", "rows", "table", "tokens"].every((part) => !picture?.[part]?.length);
  byId("picture").hidden = isEmpty;
  if (isEmpty) return;
  const [draw, help] = KINDS[picture.kind];
  byId("picture-title").textContent = `How it works: ${cipherNamed(step.cipher).title}`;
  byId("drawing").className = `drawing ${picture.kind}`;
  byId("drawing").replaceChildren(...draw(picture, isEncrypting));
  byId("picture-help").textContent = help + (picture.whole ? "" : " Only the opening is shown.");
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

function table(rows, head = []) {
  const row = (cells, tag, attributes) => element("tr", {}, ...cells.map((cell) => element(tag, attributes, cell)));
  return element(
    "table",
    {},
    ...(head.length ? [element("thead", {}, row(head, "th", { scope: "col" }))] : []),
    element("tbody", {}, ...rows.map((cells) => row(cells, "td", {}))),
  );
}

function grid({ kind, ranks, rows, whole }) {
  const order = [...ranks.keys()].sort((first, second) => ranks[first] - ranks[second]);
  const cells = rows.map((row) => row.map(glyph));
  const down = (column) => cells.map((row) => row[column] ?? "");
  const read =
    kind === "columns"
      ? order.map((column) => [`Column ${ranks[column]}`, [...down(column), whole ? "" : "…"]])
      : cells.map((row) => ["→", order.map((column) => row[column] ?? "")]);
  const lines = read.map(([label, line]) => element("li", {}, element("span", {}, label), " ", line.join("")));
  const list = element("ol", { class: "read", "aria-label": "As it is read" }, ...lines);
  return [scrolling("The grid", table(cells, ranks)), list];
}

function square(picture, isEncrypting) {
  const [letters, pairs] = [table(picture.rows), tokenList(picture.tokens, isEncrypting)];
  function point(index) {
    const [secret, plain] = picture.tokens[index].map((pair) => pair.toUpperCase().replaceAll("J", "I"));
    for (const cell of letters.querySelectorAll("td")) {
      cell.classList.toggle("from", plain.includes(cell.textContent));
      cell.classList.toggle("to", secret.includes(cell.textContent));
    }
    [...pairs.children].forEach((item, at) => item.classList.toggle("chosen", at === index));
  }
  [...pairs.children].forEach((item, index) => item.addEventListener("pointerenter", () => point(index)));
  if (picture.tokens.length) point(0);
  return [letters, pairs];
}

function matrix({ rows, tokens }, isEncrypting) {
  return [table(rows), tokenList(tokens, isEncrypting)];
}

function codeTable({ table: entries, tokens }, isEncrypting) {
  const used = new Set(tokens.map(([, plain]) => plain));
  const hasCases = entries.some(([one]) => one === "a") && entries.some(([one]) => one === "A");
  const isUsed = (one) => used.has(one) || (!hasCases && (used.has(one.toLowerCase()) || used.has(one.toUpperCase())));
  const items = entries.map(([character, token]) => {
    const parts = [element("b", {}, glyph(character)), " ", element("i", {}, token)];
    return element("li", { class: isUsed(character) ? "used" : "" }, ...parts);
  });
  const list = element("ol", { class: "entries", "aria-label": "The table" }, ...items);
  list.style.setProperty("--longest", Math.min(Math.max(...entries.map(([, token]) => token.length)), 12));
  return [...(tokens.length ? [tokenList(tokens, isEncrypting)] : []), list];
}

function tokensOnly({ tokens }, isEncrypting) {
  return [tokenList(tokens, isEncrypting)];
}

/** What the step was given stands above what it makes of it. */
function tokenList(tokens, isEncrypting) {
  const items = tokens.map(([secret, plain, key]) => {
    const rows = [element("i", {}, visible(secret.trim())), element("b", {}, visible(plain.trim()))];
    if (key !== undefined) rows.splice(1, 0, element("span", {}, key));
    return element("li", { class: plain.trim() ? "" : "gap" }, ...(isEncrypting ? rows.reverse() : rows));
  });
  return element("ol", { class: "tokens", "aria-label": "The text, piece by piece" }, ...items);
}
