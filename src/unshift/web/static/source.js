// Where the text comes from: typing, a file or an example.

import { Latest, post } from "./api.js";
import { choices } from "./choices.js";
import { button, byId } from "./dom.js";
import { setMode } from "./mode.js";

const box = byId("text");
const note = byId("text-note");
const reading = new Latest();

export const text = () => box.value;

/** `leaveText` is called when a new text replaces an old one, rather than editing it. */
export function watchSource({ onChange, leaveText }) {
  let last = "";

  function changed({ typed = false, isNew = false } = {}) {
    const [old, left] = [last, last && isNew ? leaveText() : null];
    last = box.value;
    reading.next();
    byId("starters").hidden = box.value !== "";
    function undo() {
      box.value = old;
      left.restore();
      changed();
      box.focus();
    }
    if (left && !typed && !box.value) say(["The text was cleared. ", button("Undo clear", undo, { kind: "link" })]);
    else if (left?.hadHints) say(["The last text’s hints were dropped. ", button("Go back", undo, { kind: "link" })]);
    else say([]);
    onChange({ typed });
  }

  function replace(value) {
    box.value = value;
    changed({ isNew: true });
  }

  async function open(file) {
    const signal = reading.next();
    say([`Reading ${file.name}…`]);
    try {
      const { text, encoding, rivals } = await post("decode", file, signal);
      replace(text);
      note.prepend(`Read ${file.name} as ${encoding}${rivals.length ? `, but it may be ${rivals[0]}` : ""}. `);
    } catch (error) {
      // The page has no field for an encoding, so it has a cure of its own.
      const cause = error.message.split(/[:.] /)[0];
      const reason = error.option === "encoding" ? `${cause}. If it is text, save it as UTF-8.` : error.message;
      if (!signal.aborted) say([`Cannot read ${file.name}. ${reason}`], true);
    }
  }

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
  note.replaceChildren(...parts);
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
