// Where the text comes from: typing, a file or an example.

import { Latest, post } from "./api.js";
import { choices } from "./choices.js";
import { byId, element } from "./dom.js";

const box = byId("text");
const note = byId("file-note");
const reading = new Latest();

export const text = () => box.value;

/** `onChange` hears whether the text is a new one, rather than an edit, and whether it is an example. */
export function watchSource(onChange) {
  function changed(how) {
    reading.next();
    say("");
    byId("starters").hidden = box.value !== "";
    onChange(how);
  }

  function replace(value, example = false) {
    box.value = value;
    changed({ fresh: true, example });
  }

  async function open(file) {
    const signal = reading.next();
    say(`Reading ${file.name}…`);
    try {
      const { text, encoding, rivals } = await post("decode", file, signal);
      replace(text);
      say(`Read ${file.name} as ${encoding}${rivals.length ? `, but it may be ${rivals[0]}` : ""}.`);
    } catch (error) {
      if (!signal.aborted) say(`Cannot read ${file.name}. ${error.message}`, true);
    }
  }

  let replacesAll = false;
  box.addEventListener("beforeinput", () => (replacesAll = box.selectionEnd - box.selectionStart === box.textLength));
  box.addEventListener("input", () => changed({ typed: true, fresh: replacesAll || !box.value }));
  byId("clear").addEventListener("click", () => {
    replace("");
    box.focus();
  });

  for (const example of choices.examples) {
    const button = element("button", { type: "button" }, example.title);
    button.addEventListener("click", () => {
      replace(example.text, true);
      byId("output").focus({ preventScroll: true }); // The button has just gone.
    });
    byId("starters").append(button);
  }

  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = ""; // So that the same file can be chosen again.
  });
  watchDrops(open);
  changed({ fresh: true });
}

function say(message, isFault = false) {
  note.textContent = message;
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
