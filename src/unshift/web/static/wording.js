// Words for what the library found.

import { choices, cipherNamed } from "./choices.js";

const CONFIDENT = 0.9;
const HOPELESS = 0.1;
const LONG_KEY = 12;
const LISTED_STEPS = 4;

export const NAMED_SCOPES = ["all", "braces", "unbracketed"];

// A value that is not listed is shown as the command spells it.
const VALUE_NAMES = {
  advance: { letters: "Each letter", all: "Every character" },
  digits: { keep: "Keep", shift: "Shift too" },
  moves: { all: "Every character", letters: "Letters and digits" },
  wrap: { none: "Nothing", 95: "Printable ASCII", 128: "All of ASCII", 256: "All bytes" },
  scope: {
    all: "All the text",
    braces: "Text in {braces}",
    unbracketed: "Text outside [brackets]",
    ranges: "Some characters",
  },
  dialect: {
    usual: "Usual",
    line: "Keep the last line end",
    separated: "Separated",
    joined: "Run together",
    doubles: "Doubled pairs allowed",
    "from-0": "Counting from 0",
    tap: "Tap code",
    24: "24 letters",
    7: "Seven bits",
    codepoints: "Code points",
    rfc1924: "RFC 1924",
    form: "Plus for a space",
    merged: "Missing letter merged",
    two: "First cell of two",
    blank: "From a blank place",
    words: "Word by word",
    sentences: "Sentence by sentence",
    paragraphs: "Paragraph by paragraph",
    characters: "Counting every character",
    stray: "Unexpected capitals",
    inside: "Capitals inside words",
    left: "One key to the left",
    mixed: "Mixed bases",
    inverted: "Small letters first",
    reversed: "Lowest bit first",
  },
};
const SETTING_PHRASES = {
  alphabet: (value) => `${choices.languages[value] ?? value} alphabet`,
  advance: () => "moving on at every character",
  digits: () => "digits too",
  moves: () => "letters and digits only",
  marks: (value) => `marks ${value.replace(/[\p{Cf}\s]/gu, (mark) => `${codePoint(mark)} `).trim()}`,
  wrap: (value) => `wrapping at ${value}`,
  scope: (value) => (NAMED_SCOPES.includes(value) ? lowered(valueName("scope", value)) : `characters ${value}`),
};

export const isConfident = (candidate) => candidate.confidence >= CONFIDENT;
export const isHopeless = (candidate) => candidate.confidence < HOPELESS;

export function warning(candidate) {
  if (isHopeless(candidate)) return "Almost surely wrong.";
  return candidate.confidence < 0.5 ? "Probably wrong." : "Unsure.";
}

/** Rounded down, as the command does, so that it never claims certainty. */
export const percent = (confidence) => `${(Math.min(Math.floor(confidence * 1000), 999) / 10).toFixed(1)}%`;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");

const codePoint = (character) => `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

const lowered = (text) => text.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

export const valueName = (setting, value) => VALUE_NAMES[setting]?.[value] ?? value;

export const isText = (text) => visible(text) === text;

/** The text with each control character, and each byte that is not UTF-8, spelled out. */
export function visible(text) {
  const spelled = (character) => `\\x${(character.charCodeAt(0) & 0xff).toString(16).padStart(2, "0")}`;
  return text.replace(/\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\p{Surrogate}]/gu, spelled);
}

export function settingsOf({ cipher, key, ...settings }) {
  const phrase = ([name, value]) => SETTING_PHRASES[name]?.(value) ?? lowered(valueName(name, value));
  return Object.entries(settings).map(phrase);
}

export function stepFacts(steps) {
  if (!steps.length) return [["Cipher", "None"]];
  const keys = steps.flatMap(({ key }) => key ?? []);
  const listed = keys.join(", then ");
  const settings = steps.length === 1 ? settingsOf(steps[0]) : [];
  return [
    ["Cipher", titles(steps)],
    ...(keys.length ? [[keys.length > 1 ? "Keys" : "Key", listed, listed.length > LONG_KEY ? "key long" : "key"]] : []),
    ...(settings.length ? [["Options", settings.join(", "), "long"]] : []),
  ];
}

/** A key is often a square or an order, which does not show the word that it was made from. */
export function keywordFacts(keywords, steps) {
  const parts = steps.flatMap(({ key = "" }) => key.split(","));
  if (keywords.every((word) => parts.includes(word))) return [];
  return [[keywords.length > 1 ? "Keywords" : "Keyword", keywords.join(", "), "key"]];
}

export function stepsInWords(steps) {
  const named = (step) => [cipherNamed(step.cipher).title, step.key].filter(Boolean).join(" ");
  return steps.map((step) => [named(step), ...settingsOf(step)].join(", ")).join(", then ");
}

export function recipe({ steps, language }) {
  return `${stepsInWords(steps) || "Already readable"}, ${choices.languages[language] ?? "language undetermined"}`;
}

/** The server names a cipher as the command does. What the user typed is in quotes, and stays. */
export function withTitles(message) {
  const titled = (word) => {
    const title = cipherNamed(word)?.title;
    // A name that is its title in small letters may be an ordinary word, such as "reverse".
    return title && lowered(title) !== word ? title : word;
  };
  return message.replace(/"[^"]*"|[a-z][a-z0-9-]*/g, titled);
}

export function unsettledNote({ unsettled = [] }) {
  const places = unsettled.map((place) => place + 1).join(", ");
  return places && `The text does not settle the key at ${unsettled.length > 1 ? "places" : "place"} ${places}.`;
}

function titles(steps) {
  if (steps.length > LISTED_STEPS) return counted(steps.length, "step");
  return steps.map((step) => cipherNamed(step.cipher).title).join(", then ");
}
