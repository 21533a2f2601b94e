// The mode, and the two forms of options.

import { choices, cipherNamed } from "./choices.js";
import { byId } from "./dom.js";

const hintsForm = byId("hints");
const keyForm = byId("key");
const OPTIONAL = ["alphabet", "advance", "digits", "scope"];
const keys = new Map(); // By cipher, so that a look at another cipher does not lose a key.

export const mode = () => byId("modes").querySelector(":checked").value;

export function setMode(name) {
  byId("modes").querySelector(`[value=${name}]`).checked = true;
  reflect();
}

export function hints() {
  const { key_length: length, ...rest } = filledIn(hintsForm);
  return length ? { ...rest, key_length: Number(length) } : rest;
}

export function resetHints() {
  hintsForm.reset();
  reflect();
}

export const keyOptions = () => filledIn(keyForm);

export function setKeyOptions(options) {
  for (const field of keyForm.elements) field.value = options[field.name] ?? "";
  if (options.alphabet === "latin") keyForm.elements.alphabet.value = "";
  reflect();
}

export function watchSettings(onChange) {
  for (const form of [hintsForm, keyForm]) {
    form.elements.cipher.append(...choices.ciphers.map(({ title, name }) => new Option(title, name)));
    form.elements.language.append(...Object.entries(choices.languages).map(([code, name]) => new Option(name, code)));
    form.addEventListener("submit", (event) => event.preventDefault());
  }
  for (const [name, letters] of Object.entries(choices.alphabets)) {
    byId("alphabets").append(new Option(`${choices.languages[name] ?? name}, ${letters.length} letters`, name));
  }
  for (const part of [hintsForm, keyForm, byId("modes")]) {
    part.addEventListener("input", ({ target }) => {
      if (target === keyForm.elements.cipher) offerKey();
      reflect();
      onChange({ typed: target.matches("input:not([type=radio])") });
    });
  }
  offerKey();
  reflect();
}

function offerKey() {
  const cipher = cipherNamed(keyForm.elements.cipher.value);
  keyForm.elements.key.value = keys.get(cipher.name) || (cipher.sample_key ?? "");
}

function reflect() {
  document.body.dataset.mode = mode();
  hintsForm.hidden = mode() !== "crack";
  keyForm.hidden = mode() === "crack";
  byId("text-title").textContent = mode() === "encrypt" ? "Plaintext" : "Ciphertext";
  byId("result-title").textContent = mode() === "encrypt" ? "Ciphertext" : "Plaintext";

  const { key, cipher: menu } = keyForm.elements;
  const cipher = cipherNamed(menu.value);
  keys.set(cipher.name, key.value);
  key.disabled = !cipher.sample_key;
  key.placeholder = key.disabled ? "None needed" : `Such as ${cipher.sample_key}`;
  for (const name of OPTIONAL) keyForm.elements[name].disabled = !cipher.settings.includes(name);

  // An option that is folded away still counts, so its summary says so.
  for (const form of [hintsForm, keyForm]) {
    const count = [...form.querySelectorAll("details :enabled[name]")].filter((field) => field.value).length;
    form.querySelector(".in-use").textContent = count ? ` (${count} in use)` : "";
  }
}

function filledIn(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
}
