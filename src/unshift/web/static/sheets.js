// For a class: each line becomes a puzzle with a key of its own, on one sheet, and the answers go on another.

import { Latest, post } from "./api.js";
import { cipherNamed } from "./choices.js";
import { announce, byId, element } from "./dom.js";
import { showFault } from "./faults.js";
import { text } from "./source.js";
import { groups, steps } from "./steps.js";
import { counted, stepsInWords } from "./wording.js";

const making = new Latest();

export function watchSheets() {
  byId("make-sheets").addEventListener("click", make);
  for (const sheet of ["puzzles", "answers"]) {
    byId(`print-${sheet}`).addEventListener("click", () => {
      document.body.dataset.printing = sheet;
      print();
    });
  }
  addEventListener("afterprint", () => delete document.body.dataset.printing);
}

/** The sheets stay as they are until they are made again, since one of the two may have been printed. */
async function make() {
  const signal = making.next();
  try {
    const { puzzles } = await post("sheets", { text: text(), steps: steps(), groups: groups() }, signal);
    show(puzzles);
  } catch (error) {
    if (!signal.aborted) showFault(error);
  }
}

function show(puzzles) {
  const set = `Set ${crypto.randomUUID().slice(0, 4).toUpperCase()}`;
  const ciphers = puzzles[0].steps.map(({ cipher }) => cipherNamed(cipher).title).join(", then ");
  for (const line of byId("sheets").querySelectorAll(".set")) line.textContent = `${ciphers}. ${set}`;
  const item = (...parts) => element("li", {}, ...parts);
  const line = (kind, words) => element("p", { class: kind, dir: "auto" }, words);
  byId("puzzle-list").replaceChildren(...puzzles.map(({ ciphertext }) => item(line("secret", ciphertext))));
  byId("answer-list").replaceChildren(
    ...puzzles.map(({ plaintext, steps: own }) => item(line("plain", plaintext), line("note", stepsInWords(own)))),
  );
  byId("sheets").hidden = false;
  byId("sheets").focus();
  announce(`Made ${counted(puzzles.length, "puzzle")}.`);
}
