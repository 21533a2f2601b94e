// Puts the server's errors and notices in the page's words: where the command names an option, the page names a field.

import { choices } from "./choices.js";
import { button, byId, element } from "./dom.js";
import { enter, labelOf } from "./forms.js";
import { hintField } from "./hints.js";
import { mode } from "./mode.js";
import { showResult } from "./result.js";
import { pickKeyOf, stepField, steps } from "./steps.js";
import { sentence, valueName, withTitles } from "./wording.js";

const OTHER_NAMES = { random_key: "Random key", pin: "Letter by letter" };

export function showFault({ message, pieces = [message], option, step }) {
  showResult({ verdict: "fault", notices: [worded(pieces, step, option)] });
  const field = option && fieldOf(option, step);
  field?.setAttribute("aria-invalid", true);
  field?.closest(".extra")?.classList.add("in-use");
}

/** One sentence, followed by a button for each value that would cure the fault. */
export function worded(pieces, step, atFault) {
  const cures = [];
  const words = pieces.map((piece) => {
    if (typeof piece === "string") return ownWords(piece, atFault, step);
    const [field, name] = [fieldOf(piece.option, step), nameOf(piece.option, step)];
    if (piece.option === "random_key" && mode() === "encrypt") {
      cures.push(" ", button("Pick one", () => pickKeyOf(step), { thenFocus: "result" }));
    }
    if (!piece.value) return `“${name}”`;
    const value = choices.languages[piece.value] ?? valueName(piece.option, piece.value);
    if (field) cures.push(" ", button("Set it", () => enter(field, piece.value), { thenFocus: "result" }));
    return `set “${name}” to ${value}`;
  });
  const inChain = mode() !== "crack" && step !== undefined && steps().length > 1;
  return [inChain ? element("strong", {}, `Step ${step + 1}. `) : "", sentence(words.join("")), ...cures];
}

function fieldOf(option, step) {
  const field = mode() === "crack" ? hintField(option) : stepField(step, option);
  return field && !field.disabled ? field : null;
}

function nameOf(option, step) {
  const field = fieldOf(option, step) ?? byId("step").content.querySelector(`[name=${option}]`);
  return field ? labelOf(field) : (OTHER_NAMES[option] ?? option.replaceAll("_", " "));
}

function ownWords(text, option, step) {
  const named = option ? text.replace(`the field "${option}"`, `“${nameOf(option, step)}”`) : text;
  return withTitles(named.replaceAll("`unshift crack`", "Crack"));
}
