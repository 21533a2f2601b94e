// The frequency chart. A bar keeps its element from key to key, so it slides to its new place.

import { byId, element } from "./dom.js";
import { counted } from "./wording.js";

const chart = byId("chart");
const frame = byId("chart-frame");
const ROOMY = 40; // Columns. A chart with more has small labels, and may scroll.
const HELP = {
  decrypt: "Each cipher letter’s bar stands over the plain letter that it becomes. The right key fits the outlines.",
  encrypt: "Each plain letter’s bar moves to its cipher letter. The shape survives, and gives the cipher away.",
  fixed: "The letters of the result, against how often the language uses them.",
};
let alphabet = "";
let slots = [];
let bars = [];

export function showChart(data, mode) {
  byId("evidence").hidden = !data;
  if (!data) return;
  const { letters, counts, places, expected, language, moves } = data;
  if (letters.join("") !== alphabet) build(letters);
  const total = counts.reduce((sum, count) => sum + count);
  const shares = counts.map((count) => count / (total || 1));
  const tallest = Math.max(...shares, ...expected) || 1;

  letters.forEach((letter, position) => {
    const bar = bars[position];
    const distance = Math.abs(places[position] - bar.style.getPropertyValue("--place"));
    bar.classList.toggle("leaps", distance > letters.length / 2); // Off one end and on at the other.
    bar.style.setProperty("--place", places[position]);
    bar.style.setProperty("--height", shares[position] / tallest);
    bar.title = `${letter}: ${counts[position]} of ${total}`;
    slots[position].style.setProperty("--height", expected[position] / tallest);
  });
  chart.classList.toggle("still", !moves);
  byId("seen-name").textContent = `${counted(total, "letter")} counted`;
  byId("expected-name").textContent = language;
  byId("chart-help").textContent = HELP[!moves ? "fixed" : mode === "encrypt" ? "encrypt" : "decrypt"];

  const inResult = commonest(counts).map((position) => letters[places[position]]);
  const inLanguage = commonest(expected).map((position) => letters[position]);
  const listed = (some) => some.join(", ") || "none";
  const label = `Commonest here: ${listed(inResult)}. In ${language}: ${listed(inLanguage)}.`;
  frame.setAttribute("aria-label", label);
}

function commonest(values) {
  const used = [...values.keys()].filter((position) => values[position] > 0);
  return used.sort((first, second) => values[second] - values[first]).slice(0, 5);
}

function build(letters) {
  alphabet = letters.join("");
  const columns = (kind) =>
    letters.map((letter, position) => {
      const column = element("div", { class: kind }, element("i"), element("span", {}, letter));
      column.style.setProperty("--place", position);
      return column;
    });
  slots = columns("slot");
  bars = columns("bar");
  chart.style.setProperty("--columns", letters.length);
  chart.classList.toggle("crowded", letters.length > ROOMY);
  if (letters.length > ROOMY) frame.tabIndex = 0;
  else frame.removeAttribute("tabindex");
  chart.replaceChildren(...slots, ...bars);
}
