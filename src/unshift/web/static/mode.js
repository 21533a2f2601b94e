// Whether the page cracks, encrypts or decrypts.

import { byId } from "./dom.js";
import { orderSteps } from "./steps.js";

export const mode = () => byId("modes").querySelector(":checked").value;

export function setMode(name) {
  byId("modes").querySelector(`[value=${name}]`).checked = true;
  reflect();
}

export function watchMode(onChange) {
  byId("modes").addEventListener("input", () => {
    reflect();
    onChange();
  });
  reflect();
}

function reflect() {
  const isCracking = mode() === "crack";
  document.body.dataset.mode = mode();
  byId("hints").hidden = byId("edit-steps").hidden = !isCracking;
  byId("keyed").hidden = byId("chart-language-field").hidden = isCracking;
  byId("text-title").textContent = mode() === "encrypt" ? "Plaintext" : "Ciphertext";
  orderSteps(mode() === "encrypt");
}
