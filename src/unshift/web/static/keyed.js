// Encrypt and Decrypt: takes the text through the user's steps.

import { Refusal, post } from "./api.js";
import { hideBoard } from "./board.js";
import { cipherNamed } from "./choices.js";
import { button, byId } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { worded } from "./faults.js";
import { mode } from "./mode.js";
import { showNothing, showResult } from "./result.js";
import { text } from "./source.js";
import { addStep, focusStep, focusedStep, groups, keepSteps, steps } from "./steps.js";
import { update } from "./updates.js";
import { stepFacts } from "./wording.js";

export async function applySteps(signal) {
  const isEncrypting = mode() === "encrypt";
  hideBoard();
  steps().forEach(requireKey);
  const fields = { text: text(), steps: steps(), focus: focusedStep(), language: byId("chart-language").value };
  const answer = await post(mode(), isEncrypting ? { ...fields, groups: groups() } : fields, signal);
  if (text()) {
    if (isEncrypting) keepSteps();
    const notices = answer.notices.map(({ pieces, step }) => worded(pieces, step));
    if (!answer.is_text) notices.push(notText(isEncrypting));
    showResult({
      text: answer.text,
      canCopy: answer.is_text,
      facts: stepFacts(answer.recipe.map(({ step }) => step)),
      notices,
      command: answer.command,
    });
  } else showNothing();
  showEvidence(answer, steps(), (index) => {
    focusStep(index);
    update();
  });
}

function requireKey({ cipher, key }, step) {
  const { title, key: need, key_hint: hint } = cipherNamed(cipher);
  if (need === "needed" && !key) {
    throw new Refusal({ pieces: [`${title} needs a key: fill it in ${hint}`], option: "key", step });
  }
}

function notText(isEncrypting) {
  const cause = "The result has bytes that are not text, so it cannot be copied. ";
  return [cause, isEncrypting ? button("Add a Hex step", () => addStep("hex")) : "The key may be wrong."];
}
