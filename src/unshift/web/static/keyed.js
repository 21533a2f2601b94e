// Encrypt and Decrypt: takes the text through the user's steps.

import { Refusal, post } from "./api.js";
import { hideBoard } from "./board.js";
import { cipherNamed } from "./choices.js";
import { button, byId, steadily } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { worded } from "./faults.js";
import { mode } from "./mode.js";
import { showNothing, showResult } from "./result.js";
import { carry, text } from "./source.js";
import { addStep, focusStep, focusedStep, groups, keepSteps, moveLettersOnly, steps } from "./steps.js";
import { isUpToDate, update } from "./updates.js";
import { stepFacts } from "./wording.js";

let done = null; // The last work on show: its mode, text and result.
let carried = null; // The work whose result was last carried over.

/** On a change between Encrypt and Decrypt, the result becomes the text, so that the one undoes the other. */
export function carryResult() {
  const from = done;
  done = null;
  if (!from || mode() === "crack" || from.mode === mode()) return;
  // Going straight back brings the text as it was typed, though the cipher may have lost its case or its spaces.
  const isReturn = carried?.mode === mode() && carried.result === text() && carried.steps === from.steps;
  if (!isReturn && (!isUpToDate() || from.result === undefined)) return;
  if (from.mode === "encrypt" && groups()) moveLettersOnly();
  carry(isReturn ? carried.text : from.result, { isReturn });
  carried = isReturn ? null : { ...from, steps: JSON.stringify(steps()) };
}

export async function applySteps(signal) {
  done = { mode: mode(), text: text(), steps: JSON.stringify(steps()) };
  const isEncrypting = mode() === "encrypt";
  hideBoard();
  steps().forEach(requireKey);
  const fields = { text: text(), steps: steps(), focus: focusedStep(), language: byId("chart-language").value };
  const answer = await post(mode(), isEncrypting ? { ...fields, groups: groups() } : fields, signal);
  steadily(() => {
    if (text()) showAnswer(answer, isEncrypting);
    else showNothing();
    showEvidence(answer, steps(), (index) => {
      focusStep(index);
      update();
    });
  });
}

function showAnswer(answer, isEncrypting) {
  done.result = answer.text;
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
}

function requireKey({ cipher, key }, step) {
  const { title, key: need, key_hint: hint } = cipherNamed(cipher);
  if (need === "needed" && !key) {
    throw new Refusal({ pieces: [`${title} needs a key: fill it in ${hint}`], option: "key", step });
  }
}

function notText(isEncrypting) {
  const cause = "The result has bytes that are not text, so it can be saved but not copied. ";
  return [cause, isEncrypting ? button("Add a Hex step", () => addStep("hex")) : "If it should be text, the key may be wrong."];
}
