// Where the text comes from: typing, a file or an example.

import { Latest, post } from "./api.js";
import { choices } from "./choices.js";
import { button, byId } from "./dom.js";
import { setMode } from "./mode.js";
import { update } from "./updates.js";
import { visible } from "./wording.js";

const box = byId("text");
const note = byId("text-note");
const encodings = byId("encoding");
const reading = new Latest();
const BYTES_SHOWN = 4000;
let exact = null; // The text, while the box cannot hold it: a box drops the CR of CRLF, and takes no raw bytes.
let last = "";

export const text = () => exact ?? box.value;

/** Puts a result in the box as the next text to work on. */
export function carry(value, { isReturn }) {
  const old = text();
  function takeBack() {
    carry(old, { isReturn: true });
    update();
  }
  put(value);
  last = value;
  reading.next();
  byId("encoding-field").hidden = true;
  const undo = button("Keep the old text", takeBack, { kind: "link", thenFocus: "text" });
  say(isReturn ? [] : ["The result was carried over. ", undo]);
}

function put(value) {
  box.readOnly = /[\0\r\p{Surrogate}]/u.test(value.replaceAll("\r\n", ""));
  box.value = box.readOnly ? visible(value.slice(0, BYTES_SHOWN)) : value;
  exact = box.value === value ? null : value;
}

/** `leaveText` is called when a new text replaces an old one, rather than editing it. */
export function watchSource({ onChange, leaveText }) {
  let opened = null;

  function changed({ typed = false, isNew = false } = {}) {
    // An edit keeps the file's line ends.
    if (typed) exact = !isNew && exact?.includes("\r\n") ? box.value.replaceAll("\n", "\r\n") : null;
    const [old, left] = [last, last && isNew ? leaveText() : null];
    last = text();
    reading.next();
    byId("starters").hidden = box.value !== "";
    byId("encoding-field").hidden = true;
    function undo() {
      put(old);
      left.restore();
      changed();
      box.focus();
    }
    if (left && !typed && !box.value) say(["The text was cleared. ", button("Undo clear", undo, { kind: "link" })]);
    else if (left?.hadHints) say(["The last text’s hints were dropped. ", button("Go back", undo, { kind: "link" })]);
    else say([]);
    onChange({ typed });
  }

  function replace(value, { isNew = true } = {}) {
    put(value);
    changed({ isNew });
  }

  async function open(file, chosenEncoding) {
    const signal = reading.next();
    say([`Reading ${file.name}…`]);
    try {
      const route = chosenEncoding ? `decode/${chosenEncoding}` : "decode";
      const { text, encoding, menu } = await post(route, file, signal);
      replace(text, { isNew: !chosenEncoding });
      opened = file;
      if (!chosenEncoding) encodings.replaceChildren(...menu.map(([name, title]) => new Option(title, name)));
      byId("encoding-field").hidden = false;
      if (chosenEncoding) encodings.focus();
      note.prepend(`Read ${file.name} as ${encoding}. `);
    } catch (error) {
      const reason = chosenEncoding ? `It is not valid ${chosenEncoding}: choose another encoding.` : error.message;
      if (!signal.aborted) say([`Cannot read ${file.name}. ${reason}`], true);
    }
  }

  encodings.addEventListener("input", () => open(opened, encodings.value));
  let replacesAll = false;
  box.addEventListener("beforeinput", () => (replacesAll = box.selectionEnd - box.selectionStart === box.textLength));
  box.addEventListener("input", () => changed({ typed: true, isNew: replacesAll || !box.value }));
  byId("clear").addEventListener("click", () => {
    if (box.value) replace("");
    box.focus();
  });

  for (const example of choices.examples) {
    function start() {
      setMode("crack");
      leaveText();
      replace(example.text);
    }
    byId("starters").append(button(example.title, start, { thenFocus: "result" }));
  }

  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = ""; // So that the same file can be chosen again.
  });
  watchDrops(open);
  changed();
}

function say(parts, isFault = false) {
  note.replaceChildren(...parts, box.readOnly ? " These are raw bytes, which cannot be edited: Clear frees the box." : "");
  note.classList.toggle("fault", isFault);
}

function watchDrops(onFile) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    box.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => box.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    box.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
}
