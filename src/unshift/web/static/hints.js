// What the user knows about the text to crack.

import { choices } from "./choices.js";
import { byId } from "./dom.js";
import { asNumber, cipherGroups, enter, fillIn, filledIn, languageOptions, watchForm } from "./forms.js";

const form = byId("hints");

export function hints() {
  const { crib, keys, key_length: length, effort, ...rest } = filledIn(form);
  return {
    ...rest,
    ...(crib?.trim() && { crib: knownWords(crib) }),
    ...(keys?.trim() && { keys: knownWords(keys) }),
    ...(length && { key_length: asNumber(length) }),
    ...(effort && { effort: Number(effort) }),
  };
}

export const hintField = (name) => form.elements.namedItem(name);
export const savedHints = () => filledIn(form);
export const restoreHints = (saved) => fillIn(form, saved);
export const resetHints = () => fillIn(form, {});

const nextEffort = () => form.elements.effort.selectedOptions[0].nextElementSibling?.value;
export const canSearchHarder = () => Boolean(nextEffort());
export const searchHarder = () => canSearchHarder() && enter(form.elements.effort, nextEffort());

export function askForKeywords() {
  form.elements.keys.closest(".extra").classList.add("in-use");
  form.elements.keys.focus();
}

export function watchHints() {
  form.elements.cipher.append(...cipherGroups());
  form.elements.language.append(...languageOptions());
  for (const [name, letters] of Object.entries(choices.alphabets)) {
    byId("alphabets").append(new Option(`${choices.languages[name] ?? name}, ${letters.length} letters`, name));
  }
  watchForm(form);
}

/** Each word counts by itself, but words in quotes stay together. */
function knownWords(typed) {
  return [...typed.matchAll(/["“]([^"“”]+)["”]|[^\s,"“”]+/g)].map(([word, phrase]) => phrase ?? word);
}
