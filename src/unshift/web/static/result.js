// The result card: the text, its facts and its command.

import { showCandidates } from "./candidates.js";
import { announce, byId, element } from "./dom.js";
import { showLikeliest } from "./likeliest.js";
import { mode } from "./mode.js";
import { save } from "./saving.js";
import { visible } from "./wording.js";

const SHOWN = 20_000; // Characters. Laying out megabytes would freeze the page.
const OPENING = 200;
const TITLES = { unsure: "Best guess", nothing: "Result" };
let shown = {};
let isBusy = false;

const isSpaced = () => byId("spaces").checked && Boolean(shown.spaced);
const chosenText = () => (isSpaced() ? shown.spaced : shown.text);
const chosenCommand = () => (isSpaced() ? shown.spacedCommand : shown.command);
const toCopy = { result: () => shown.canCopy && chosenText(), command: () => chosenCommand()?.line };

export function setBusy(busy) {
  isBusy = busy;
  byId("result").setAttribute("aria-busy", busy);
  reflectCopying();
}

export const showNothing = () => showResult({});

/** `verdict` is sure, unsure, nothing or fault. A notice is a list of nodes, and a fact a name, a value and a class. */
export function showResult({ text = "", canCopy = true, verdict = "", facts = [], notices = [], ...rest }) {
  const { spaced, command, spacedCommand, likeliest = [] } = rest;
  shown = { text, spaced, canCopy, command, spacedCommand };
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
  showLikeliest(likeliest);
  if (mode() !== "crack" || !text) showCandidates([]);

  const said = [facts.map(([name, value]) => `${name} ${value}`).join(", "), ...paragraphs.map((p) => p.textContent)];
  announce([...said, chosenText().slice(0, OPENING)].filter(Boolean).join(". "));
}

export function watchResult() {
  byId("spaces").addEventListener("input", showText);
  byId("save-result").addEventListener("click", () => save(chosenText(), shown.canCopy));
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
  byId("output").replaceChildren(...unbroken(shown.canCopy ? text.slice(0, SHOWN) : visible(text.slice(0, SHOWN))));
  const isCut = text.length > SHOWN;
  byId("output-note").textContent = isCut ? "Only the opening is shown. Copy result copies all of it." : "";
  const { line = "", file } = chosenCommand() ?? {};
  byId("command-row").hidden = !line;
  byId("command").textContent = line;
  byId("command-note").textContent = file ? `The text cannot go on a command line: save it as ${file}.` : "";
  reflectCopying();
}

/** A browser may end a line after any hyphen, which would cut a letter of Morse in two. */
function unbroken(text) {
  const parts = text.split(/(?<![.-])([.-]{2,10})(?![.-])/);
  return parts.map((part, at) => (at % 2 ? element("span", {}, part) : part));
}

function reflectCopying() {
  byId("save-result").disabled = isBusy || !shown.text;
  for (const [what, text] of Object.entries(toCopy)) {
    const button = byId(`copy-${what}`);
    button.disabled = isBusy || !text();
    button.classList.toggle("waiting", isBusy && Boolean(text()));
    if (isBusy) button.textContent = `Copy ${what}`;
  }
}
