// The cryptogram board: plain letters over cipher letters, and a field for each letter of the key.

import { byId, element } from "./dom.js";
import { canUndo, hasPins, pin, pins, undo, unpin, unpinAll } from "./pins.js";

const keyRow = byId("letters");
const words = byId("words");
let shown = null;

export function hideBoard() {
  byId("board").hidden = true;
}

/** A blank board has the message's letters, and no guess at what they stand for. */
export function showBoard(alignment, { isBlank = false } = {}) {
  if (!alignment?.cells.some((cell) => cell[2] >= 0)) {
    byId("board").hidden = !canUndo(); // Pins in use are always in sight.
    return;
  }
  const blanked = ([secret, plain, at]) => [secret, at < 0 ? plain : "", at, -1];
  shown = isBlank ? { ...alignment, cells: alignment.cells.map(blanked) } : alignment;
  byId("board").hidden = false;
  const notes = [
    !shown.is_own && "These are the letters that the last step was given.",
    !shown.whole && "Only the opening is shown. Pins apply to the whole text.",
  ];
  byId("board-note").textContent = notes.filter(Boolean).join(" ");
  byId("board").style.setProperty("--widest", Math.max(...shown.symbols.map((symbol) => [...symbol].length)));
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
    change(() => position >= 0 && pin(field.dataset.letter, shown.letters[position], shown.homophones));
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
  const tiles = cells.map(([cipher, plain, cipherAt]) => {
    const tile = element("span", { class: "tile", "aria-hidden": true });
    tile.append(element("b", {}, plain), element("i", {}, cipher));
    if (cipherAt >= 0) tile.dataset.letter = shown.symbols[cipherAt];
    tile.classList.toggle("doubtful", shown.doubtful.includes(shown.symbols[cipherAt]));
    return tile;
  });
  return element("li", {}, element("span", { class: "unseen" }, `${spelled(0)} reads ${spelled(1)}`), ...tiles);
}

/** Keeps the fields that it can, since one of them may have the focus. */
function buildKeyRow() {
  const letters = shown.symbols.filter((_, position) => shown.cells.some((cell) => cell[2] === position));
  const fields = [...keyRow.querySelectorAll("input")];
  if (letters.join(" ") === fields.map((field) => field.dataset.letter).join(" ")) return;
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
    const plains = new Set(shown.cells.filter((cell) => shown.symbols[cell[2]] === letter).map((cell) => cell[3]));
    const [plainAt] = plains.size === 1 ? plains : []; // Under a repeating key, a letter stands for several.
    const state = Object.hasOwn(pins(), letter) ? "pinned" : shown.doubtful.includes(letter) ? "doubtful" : "";
    field.value = state === "pinned" ? pins()[letter] : (shown.letters[plainAt] ?? "");
    field.className = state;
    field.setAttribute("aria-label", `Cipher ${letter} stands for${state && ` (${state})`}`);
  }
  for (const tile of words.querySelectorAll("[data-letter]")) {
    tile.classList.toggle("pinned", Object.hasOwn(pins(), tile.dataset.letter));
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
