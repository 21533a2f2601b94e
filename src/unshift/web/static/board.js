// The cryptogram board: plain letters over cipher letters, and a field for each letter of the key.

import { byId, element } from "./dom.js";
import { canUndo, hasPins, pin, pins, undo, unpin, unpinAll } from "./pins.js";

const keyRow = byId("letters");
const words = byId("words");
let shown = null;
let doubtful = [];

export function hideBoard() {
  byId("board").hidden = true;
}

/** `unsettled` lists the plain letters, by position, whose cipher letters the text leaves in doubt. */
export function showBoard(alignment, unsettled) {
  if (!alignment) {
    byId("board").hidden = !canUndo(); // After a pin that nothing fits, the old letters are the way back.
    return;
  }
  shown = alignment;
  doubtful = unsettled;
  byId("board").hidden = false;
  byId("board-cut").hidden = shown.whole;
  words.replaceChildren(...wordsOf(shown.cells).map(wordItem));
  buildKeyRow();
  reflect();
}

export function watchBoard(onChange) {
  function change(action) {
    const before = pins();
    action();
    reflect();
    if (pins() !== before) onChange();
  }

  function enter(field, typed) {
    const position = Math.max(shown.letters.indexOf(typed), shown.capitals.indexOf(typed));
    change(() => position >= 0 && pin(field.dataset.letter, shown.letters[position]));
    if (position < 0 && typed) byId("pin-note").textContent = `“${typed}” is not in this alphabet.`;
  }

  keyRow.addEventListener("input", ({ target, data, inputType }) => {
    if (inputType?.startsWith("delete")) change(() => unpin(target.dataset.letter));
    else enter(target, [...(data ?? target.value).normalize()].at(-1));
  });
  keyRow.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const fields = [...keyRow.querySelectorAll("input")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) fields.at((fields.indexOf(target) + step) % fields.length).focus();
    else if (key === "Enter") enter(target, target.value);
    else if (key === "Backspace" || key === "Delete") change(() => unpin(target.dataset.letter));
    else return;
    event.preventDefault();
  });
  byId("board").addEventListener("keydown", (event) => {
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    change(undo);
  });
  keyRow.addEventListener("focusin", reflectFocus);
  keyRow.addEventListener("focusout", reflectFocus);
  words.addEventListener("click", ({ target }) => {
    const letter = target.closest("[data-letter]")?.dataset.letter;
    if (letter) fieldOf(letter).focus({ preventScroll: true });
  });
  byId("undo").addEventListener("click", () => change(undo));
  byId("unpin").addEventListener("click", () => change(unpinAll));
}

const fieldOf = (letter) => [...keyRow.querySelectorAll("input")].find((field) => field.dataset.letter === letter);

function wordsOf(cells) {
  const found = [[]];
  for (const cell of cells) {
    if (/\s/.test(cell[0])) found.push([]);
    else found.at(-1).push(cell);
  }
  return found.filter((word) => word.length);
}

function wordItem(cells) {
  const spelled = (side) => cells.map((cell) => cell[side]).join("");
  const tiles = cells.map(([cipher, plain, cipherAt, plainAt]) => {
    const tile = element("span", { class: "tile", "aria-hidden": true });
    tile.append(element("b", {}, plain), element("i", {}, cipher));
    if (cipherAt >= 0) tile.dataset.letter = shown.letters[cipherAt];
    tile.classList.toggle("doubtful", doubtful.includes(plainAt));
    return tile;
  });
  return element("li", {}, element("span", { class: "unseen" }, `${spelled(0)} reads ${spelled(1)}`), ...tiles);
}

/** Keeps the fields that it can, since one of them may have the focus. */
function buildKeyRow() {
  const letters = shown.letters.filter((_, position) => shown.cells.some((cell) => cell[2] === position));
  const fields = [...keyRow.querySelectorAll("input")];
  if (letters.join("") === fields.map((field) => field.dataset.letter).join("")) return;
  const focused = fields.find((field) => field === document.activeElement)?.dataset.letter;
  const plainField = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
  keyRow.replaceChildren(
    ...letters.map((letter) =>
      element("label", {}, element("input", { ...plainField, "data-letter": letter }), element("span", {}, letter)),
    ),
  );
  fieldOf(focused)?.focus({ preventScroll: true });
}

function reflect() {
  for (const field of keyRow.querySelectorAll("input")) {
    const { letter } = field.dataset;
    const plains = new Set(shown.cells.filter((cell) => shown.letters[cell[2]] === letter).map((cell) => cell[3]));
    const [plainAt] = plains.size === 1 ? plains : []; // Under a key word, a letter stands for several.
    const state = letter in pins() ? "pinned" : doubtful.includes(plainAt) ? "doubtful" : "";
    field.value = pins()[letter] ?? shown.letters[plainAt] ?? "";
    field.className = state;
    field.setAttribute("aria-label", `Cipher ${letter} stands for${state && ` (${state})`}`);
  }
  for (const tile of words.querySelectorAll("[data-letter]")) {
    tile.classList.toggle("pinned", tile.dataset.letter in pins());
  }
  // Not `disabled`, which would drop the focus from the button just pressed.
  byId("undo").setAttribute("aria-disabled", !canUndo());
  byId("unpin").setAttribute("aria-disabled", !hasPins());
  const listed = Object.entries(pins()).map((pair) => pair.join("="));
  const doubt = words.querySelector(".doubtful:not(.pinned)") ? " Dashed letters are in doubt." : "";
  const note = (listed.length ? `Pinned: ${listed.join(", ")}.` : "No pins.") + doubt;
  if (byId("pin-note").textContent !== note) byId("pin-note").textContent = note;
  reflectFocus();
}

function reflectFocus() {
  const field = keyRow.querySelector(":focus");
  field?.select();
  for (const tile of words.querySelectorAll("[data-letter]")) {
    tile.classList.toggle("chosen", tile.dataset.letter === field?.dataset.letter);
  }
}
