// The result card: the text, its facts and its command.

import { showCandidates } from "./candidates.js";
import { announce, byId, element } from "./dom.js";
import { mode } from "./mode.js";
import { visible } from "./wording.js";

const SHOWN = 20_000; // Characters. Laying out megabytes would freeze the page.
const OPENING = 200;
const TITLES = { unsure: "Best guess", nothing: "Result" };
let shown = {};
let isBusy = false;

const chosenText = () => (byId("spaces").checked && shown.spaced) || shown.text;
const toCopy = { result: () => shown.canCopy && chosenText(), command: () => shown.command?.line };

export function setBusy(busy) {
  isBusy = busy;
  byId("result").setAttribute("aria-busy", busy);
  reflectCopying();
}

export const showNothing = () => showResult({});

/** `verdict` is sure, unsure, nothing or fault. A notice is a list of nodes, and a fact a name, a value and a class. */
export function showResult({ text = "", spaced, canCopy = true, verdict = "", facts = [], notices = [], command }) {
  shown = { text, spaced, canCopy, command };
  for (const field of document.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  byId("result").dataset.verdict = verdict;
  byId("result-title").textContent = TITLES[verdict] ?? (mode() === "encrypt" ? "Ciphertext" : "Plaintext");
  byId("answer").hidden = verdict === "nothing" || verdict === "fault";
  byId("spaces-field").hidden = !spaced;
  showText();

  const paragraphs = notices.filter((notice) => notice.length).map((notice) => element("p", {}, ...notice));
  byId("notice").replaceChildren(...paragraphs);
  byId("notice").hidden = !paragraphs.length;
  byId("facts").hidden = !facts.length;
  byId("facts").replaceChildren(
    ...facts.map(([name, value, kind = ""]) =>
      element("div", { class: kind }, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
  byId("command-row").hidden = !command;
  byId("command").textContent = command?.line ?? "";
  const file = command?.file;
  byId("command-note").textContent = file ? `The text cannot go on a command line: save it as ${file}.` : "";
  if (mode() !== "crack" || !text) showCandidates([]);

  const said = [facts.map(([name, value]) => `${name} ${value}`).join(", "), ...paragraphs.map((p) => p.textContent)];
  announce([...said, chosenText().slice(0, OPENING)].filter(Boolean).join(". "));
}

export function watchResult() {
  byId("spaces").addEventListener("input", showText);
  for (const what of Object.keys(toCopy)) {
    const button = byId(`copy-${what}`);
    let timer;
    button.addEventListener("click", async () => {
      const outcome = await navigator.clipboard.writeText(toCopy[what]()).then(() => "Copied", () => "Not allowed");
      button.textContent = outcome;
      announce(`Copy ${what}: ${outcome}.`);
      clearTimeout(timer);
      timer = setTimeout(() => (button.textContent = `Copy ${what}`), 1500);
    });
  }
}

function showText() {
  const text = chosenText();
  byId("output").textContent = shown.canCopy ? text.slice(0, SHOWN) : visible(text.slice(0, SHOWN));
  const isCut = text.length > SHOWN;
  byId("output-note").textContent = isCut ? "Only the opening is shown. Copy result copies all of it." : "";
  reflectCopying();
}

function reflectCopying() {
  for (const [what, text] of Object.entries(toCopy)) {
    const button = byId(`copy-${what}`);
    button.disabled = isBusy || !text();
    button.classList.toggle("waiting", isBusy && Boolean(text()));
    if (isBusy) button.textContent = `Copy ${what}`;
  }
}
