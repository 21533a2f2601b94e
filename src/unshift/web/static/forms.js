// What the forms of hints and of steps share. An option that is in use is never folded away.

import { choices } from "./choices.js";
import { element } from "./dom.js";
import { update } from "./updates.js";

export function filledIn(form) {
  return Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
}

export function fillIn(form, values) {
  for (const field of form.querySelectorAll("[name]")) field.value = values[field.name] ?? "";
  markInUse(form);
}

export function markInUse(form) {
  for (const label of form.querySelectorAll(".extra")) label.classList.toggle("in-use", label.control.value !== "");
}

/** `onEdit` hears of the changed field before the page is updated. */
export function watchForm(form, onEdit = () => {}) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    onEdit(target);
    // An emptied field stays until the form is folded again, so that it does not vanish under the cursor.
    if (target.value) target.closest(".extra")?.classList.add("in-use");
    update({ typed: target.matches("input") });
  });
  form.querySelector(".more")?.addEventListener("click", ({ target }) => {
    markInUse(form);
    target.setAttribute("aria-expanded", form.classList.toggle("unfolded"));
  });
}

/** Sets a field as the user would. */
export function enter(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export const labelOf = (field) => field.closest("label").firstChild.data.trim();

/** Anything but a whole number is sent as it was typed, for the server to refuse. */
export const asNumber = (typed) => (/^\s*-?\d{1,15}\s*$/.test(typed) ? Number(typed) : typed);

export function cipherGroups() {
  const families = new Set(choices.ciphers.map((cipher) => cipher.family));
  return [...families].map((family) => {
    const members = choices.ciphers.filter((cipher) => cipher.family === family);
    return element("optgroup", { label: family }, ...members.map(({ title, name }) => new Option(title, name)));
  });
}

export const languageOptions = () => Object.entries(choices.languages).map(([code, name]) => new Option(name, code));
