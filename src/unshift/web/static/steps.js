// The chain of steps that Encrypt and Decrypt share, one form a step. Decrypt lists it backwards.

import { post } from "./api.js";
import { cipherNamed } from "./choices.js";
import { byId } from "./dom.js";
import { showFault } from "./faults.js";
import { asNumber, cipherGroups, enter, fillIn, filledIn, languageOptions, watchForm } from "./forms.js";
import { update } from "./updates.js";
import { NAMED_SCOPES, valueName } from "./wording.js";

const list = byId("steps");
const remembered = new Map(); // The last step of each cipher, so that a look at another does not lose a key.
let isEncrypting = false;
let areOwn = false; // Whether the user has set or used the steps, which a guess must then leave alone.
let setAside = null; // The user's own steps, while those from Crack are in their place.
let focus = null;

export const steps = () => [...list.children].map(stepOf);
export const hasOwnSteps = () => areOwn || setAside !== null;
export const focusedStep = () => focus;

export function focusStep(index) {
  focus = index;
}

export function keepSteps() {
  areOwn = true;
}

export function groups() {
  const size = filledIn(byId("layout")).groups;
  return size ? asNumber(size) : null;
}

export function stepField(index, name) {
  if (name === "groups") return byId("layout").elements.groups;
  const fields = list.children[index ?? 0]?.elements;
  return fields?.namedItem(name === "scope" && fields.scope.value === "ranges" ? "ranges" : name);
}

export function setSteps(given) {
  if (given.length !== list.children.length) {
    list.replaceChildren(...given.map(newForm));
    focus = null;
  }
  given.forEach((step, index) => show(list.children[index], step));
  number();
}

/** Takes over steps that Crack found, in the order that decrypts. */
export function adoptSteps(found) {
  if (areOwn) setAside = steps();
  areOwn = false;
  focus = null;
  setSteps(found);
  byId("steps-note").hidden = !setAside;
}

export function addStep(cipher) {
  setSteps([...steps(), { cipher, key: keyFor(cipher) }]);
  list.lastChild.elements.cipher.focus();
  edited();
  update();
}

/** Groups drop the text's own spaces and add others, which a transposition must then leave where they are. */
export function moveLettersOnly() {
  const canMove = (step) => cipherNamed(step.cipher).settings.includes("moves");
  setSteps(steps().map((step) => (canMove(step) ? { ...step, moves: "letters" } : step)));
}

export const pickKeyOf = (index) => pickKey(list.children[index ?? 0]);

export function orderSteps(encrypting) {
  if (encrypting !== isEncrypting) {
    list.append(...[...list.children].reverse());
    setAside?.reverse();
    focus = null;
  }
  isEncrypting = encrypting;
  byId("groups-field").hidden = byId("make-sheets").hidden = !encrypting;
  number();
}

export function watchSteps() {
  setSteps([{ cipher: "caesar", key: keyFor("caesar") }]);
  watchForm(byId("layout"));
  byId("add-step").addEventListener("click", () => addStep(isEncrypting ? "base64" : "caesar"));
  byId("own-steps").addEventListener("click", () => {
    setSteps(setAside);
    setAside = null;
    byId("steps-note").hidden = true;
    list.firstChild.elements.cipher.focus();
    edited();
    update();
  });
  byId("chart-language").append(...languageOptions());
  byId("chart-language").addEventListener("input", () => update());
}

function edited() {
  // Changes to steps from Crack do not replace the ones that were set aside.
  areOwn = setAside === null;
}

const keyFor = (name) => remembered.get(name)?.key || cipherNamed(name).sample_key;

function stepOf(form) {
  const { ranges = "", ...step } = filledIn(form);
  return step.scope === "ranges" ? { ...step, scope: ranges } : step;
}

function newForm() {
  const form = document.importNode(byId("step").content.firstElementChild, true);
  const { cipher, scope, ranges } = form.elements;
  cipher.append(...cipherGroups());
  scope.append(...menu("scope", [...NAMED_SCOPES, "ranges"]));
  watchForm(form, (field) => {
    edited();
    if (field === cipher) {
      const { alphabet, scope } = stepOf(form);
      remembered.set(form.dataset.cipher, stepOf(form));
      show(form, { ...remembered.get(cipher.value), cipher: cipher.value, key: keyFor(cipher.value), alphabet, scope });
      number();
    }
    if (field === scope) {
      ranges.value ||= "0:10";
      offer(ranges, scope.value === "ranges");
    }
  });
  form.querySelector(".random").addEventListener("click", () => pickKey(form));
  form.querySelector(".remove").addEventListener("click", () => {
    form.remove();
    focus = null;
    number();
    byId("add-step").focus();
    edited();
    update();
  });
  return form;
}

function show(form, step) {
  const cipher = cipherNamed(step.cipher);
  const { key, ranges } = form.elements;
  form.dataset.cipher = step.cipher;
  for (const { control: field } of form.querySelectorAll(".extra")) {
    offer(field, cipher.settings.includes(field.name));
    if (cipher.menus[field.name]) field.replaceChildren(...menu(field.name, cipher.menus[field.name]));
  }
  const hasRanges = step.scope !== undefined && !NAMED_SCOPES.includes(step.scope);
  fillIn(form, { ...step, ...(hasRanges && { scope: "ranges", ranges: step.scope }) });
  offer(ranges, hasRanges);
  key.disabled = !cipher.key;
  key.placeholder = { needed: `Such as ${cipher.sample_key}`, optional: "Optional" }[cipher.key] ?? "None needed";
}

/** The first value is the default, which a step leaves out. */
const menu = (name, values) => values.map((value, at) => new Option(valueName(name, value), at ? value : ""));

function offer(field, isOffered) {
  field.disabled = field.closest("label").hidden = !isOffered;
}

function number() {
  const isChain = list.children.length > 1;
  list.classList.toggle("chain", isChain);
  [...list.children].forEach((form, index) => {
    form.setAttribute("aria-label", `Step ${index + 1}`);
    for (const group of form.querySelectorAll("optgroup")) {
      group.hidden = isEncrypting && !cipherNamed(group.firstChild.value).can_encrypt;
    }
    form.querySelector(".remove").hidden = !isChain;
    form.querySelector(".random").hidden = !isEncrypting || !cipherNamed(form.elements.cipher.value).has_random_key;
  });
}

async function pickKey(form) {
  const { cipher, alphabet } = stepOf(form);
  try {
    const { key } = await post("key", { cipher, alphabet }, new AbortController().signal);
    if (form.elements.cipher.value === cipher) enter(form.elements.key, key);
  } catch (error) {
    showFault(error);
  }
}
