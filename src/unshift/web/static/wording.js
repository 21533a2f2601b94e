// Words for what the library found.

import { choices, cipherNamed } from "./choices.js";

const CONFIDENT = 0.9;

export const isConfident = (candidate) => candidate.confidence >= CONFIDENT;

/** Rounded down, as the command does, so that it never claims certainty. */
export const percent = (confidence) => `${(Math.min(Math.floor(confidence * 1000), 999) / 10).toFixed(1)}%`;

export const ciphersOf = (steps) => steps.map((step) => cipherNamed(step.cipher).title).join(", then ") || "None";

export function keyOf(steps) {
  const { cipher, key, ...settings } = steps.at(-1) ?? {};
  return [key ?? "None", ...Object.entries(settings).map((setting) => setting.join(" "))].join(", ");
}

export function recipe({ steps, language }) {
  const key = steps.at(-1)?.key ? ` ${keyOf(steps)}` : "";
  return `${steps.length ? ciphersOf(steps) + key : "Already readable"}, ${choices.languages[language]}`;
}

export function doubts(candidate, isBest) {
  if (!isBest) return "This is a runner-up, not the best reading.";
  if (!isConfident(candidate)) return "Unsure: only a best guess. More text, the language or known words may help.";
  const { cipher } = candidate.steps.at(-1) ?? {};
  if (!candidate.unsettled || cipher === "substitution") return ""; // A cryptogram's doubts show on its letters.
  const places = candidate.unsettled.map((place) => place + 1);
  return `The text does not settle key letter${places.length > 1 ? "s" : ""} ${places.join(", ")}.`;
}
