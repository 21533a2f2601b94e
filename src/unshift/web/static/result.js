// The result card: the text, its facts, the command and the runners-up.

import { choices } from "./choices.js";
import { announce, byId, element } from "./dom.js";
import { ciphersOf, doubts, isConfident, keyOf, percent, recipe } from "./wording.js";

const SHOWN = 20_000; // Characters. Laying out megabytes would freeze the page.
const OPENING = 200;
const held = { result: "", command: "" };

export function setBusy(busy) {
  byId("result").setAttribute("aria-busy", busy);
}

/** Empties the card, and says why if there is a reason. */
export function showNothing(reason = "") {
  show("", [], reason);
  showCommand(null);
  showCandidates([]);
  announce(reason);
}

export function showReading(candidate, isBest) {
  const verdict = isConfident(candidate) ? "sure" : "unsure";
  const notice = doubts(candidate, isBest);
  const facts = [
    ["Cipher", ciphersOf(candidate.steps)],
    keyFact(candidate.steps),
    ["Language", choices.languages[candidate.language]],
    ["Confidence", percent(candidate.confidence), verdict],
  ];
  show(candidate.plaintext, facts, notice);
  const start = candidate.plaintext.slice(0, OPENING);
  announce(`${recipe(candidate)}, confidence ${percent(candidate.confidence)}. ${notice} ${start}`);
}

export function showKeyed({ text, step, better_alphabet: better }) {
  const notice = better ? `The alphabet has none of these letters. Under More options, set it to ${better}.` : "";
  show(text, [["Cipher", ciphersOf([step])], keyFact([step])], notice);
  showCandidates([]);
  announce(notice || text.slice(0, OPENING));
}

export function showCommand(command) {
  held.command = command?.line ?? "";
  byId("command-row").hidden = !command;
  byId("command").textContent = held.command;
  const file = command?.file;
  byId("command-note").textContent = file ? `The text cannot go on a command line: save it as ${file}.` : "";
}

export function showCandidates(candidates, onChoose) {
  const buttons = candidates.map((candidate, rank) =>
    element(
      "button",
      { type: "button", "aria-pressed": rank === 0 },
      element("span", { class: "opening", dir: "auto" }, ...opening(candidate.plaintext, candidates[0].plaintext)),
      element("span", { class: "recipe" }, recipe(candidate)),
      element("span", { class: "chance" }, percent(candidate.confidence)),
    ),
  );
  buttons.forEach((button, rank) =>
    button.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      onChoose(rank);
    }),
  );
  byId("candidates").replaceChildren(...buttons.map((button) => element("li", {}, button)));
  byId("readings").hidden = candidates.length < 2;
}

export function watchCopying() {
  for (const what of ["result", "command"]) {
    const button = byId(`copy-${what}`);
    let timer;
    button.addEventListener("click", async () => {
      const outcome = await navigator.clipboard.writeText(held[what]).then(() => "Copied", () => "Not allowed");
      button.textContent = outcome;
      announce(`Copy ${what}: ${outcome}.`);
      clearTimeout(timer);
      timer = setTimeout(() => (button.textContent = `Copy ${what}`), 1500);
    });
  }
}

function keyFact(steps) {
  const key = keyOf(steps);
  return ["Key", key, key.length > 12 ? "key long" : "key"];
}

/** The start of a reading. One that is nearly the best starts at its first difference, and has each one marked. */
function opening(text, best) {
  const [own, other] = [text, best].map((whole) => [...whole.slice(0, SHOWN)]);
  const differs = (character, at) => character !== other[at];
  const count = own.filter(differs).length;
  if (!count || count > own.length / 4) return [text.slice(0, OPENING)];
  const first = own.findIndex(differs);
  const start = first > 20 ? first - 12 : 0;
  const marked = (character, at) => (differs(character, start + at) ? element("mark", {}, character) : character);
  return [start ? "…" : "", ...own.slice(start, start + OPENING).map(marked)];
}

function show(text, facts, notice) {
  held.result = text;
  byId("output").textContent = text.slice(0, SHOWN);
  byId("copy-result").disabled = !text;
  const cut = text.length > SHOWN ? "Only the opening is shown. Copy result copies all of it." : "";
  byId("notice").textContent = `${notice} ${cut}`.trim();
  byId("notice").hidden = !notice && !cut;
  byId("facts").hidden = !facts.length;
  byId("facts").replaceChildren(
    ...facts.map(([name, value, kind = ""]) =>
      element("div", { class: kind }, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}
