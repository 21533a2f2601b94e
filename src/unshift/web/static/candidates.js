// The runners-up. One that is nearly the best reading shows where it differs, since its confidence cannot tell.

import { byId, element } from "./dom.js";
import { counted, percent, recipe } from "./wording.js";

const COMPARED = 20_000; // Characters.
const OPENING = 200;
const LISTED_WORDS = 3;
let shown = null;

export function showCandidates(candidates, chosen, onChoose) {
  const list = byId("candidates");
  // The same buttons stay, since one of them has the focus.
  if (candidates !== shown) list.replaceChildren(...candidates.map((one) => item(one, candidates[0])));
  shown = candidates;
  list.querySelectorAll("button").forEach((button, rank) => {
    button.setAttribute("aria-pressed", rank === chosen);
    button.onclick = () => onChoose(rank);
  });
  byId("readings").hidden = candidates.length < 2;
}

function item(candidate, best) {
  const [own, other] = [candidate, best].map(({ plaintext }) => [...plaintext.slice(0, COMPARED)]);
  const places = candidate === best ? [] : differences(own, other);
  const changes = Math.max(places.length, Math.abs(own.length - other.length));
  const isTwin = places.length > 0 && changes <= own.length / 4;
  const button = element(
    "button",
    { type: "button" },
    element("span", { class: "opening", dir: "auto" }, ...opening(own, isTwin ? places : [])),
    element("span", { class: "recipe" }, (isTwin && changedWords(own, other)) || recipe(candidate)),
    element("span", { class: "chance" }, isTwin ? counted(changes, "change") : percent(candidate.confidence)),
  );
  return element("li", {}, button);
}

/** The places in `own` that differ. Texts of two lengths differ between their common start and their common end. */
function differences(own, other) {
  const places = [...own.keys()];
  if (own.length === other.length) return places.filter((at) => own[at] !== other[at]);
  const first = places.find((at) => own[at] !== other[at]) ?? own.length - 1;
  const last = places.findLast((at) => own[at] !== other[at + other.length - own.length]) ?? first;
  return places.slice(first, Math.max(first, last) + 1);
}

function opening(characters, places) {
  const start = places[0] > 20 ? places[0] - 12 : 0;
  const marked = (character, at) => (places.includes(start + at) ? element("mark", {}, character) : character);
  return [start ? "…" : "", ...characters.slice(start, start + OPENING).map(marked)];
}

function changedWords(own, other) {
  const [words, bestWords] = [own, other].map((characters) => characters.join("").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  if (words.length !== bestWords.length) return "";
  const changed = [...words.keys()].filter((at) => words[at] !== bestWords[at]);
  if (changed.some((at) => words[at].length > 20)) return "";
  const phrases = [...new Set(changed.map((at) => `“${words[at]}” for “${bestWords[at]}”`))];
  return phrases.slice(0, LISTED_WORDS).join(", ") + (phrases.length > LISTED_WORDS ? ", …" : "");
}
