// Crack: shows the readings of the text, and how far to trust them.

import { post } from "./api.js";
import { hideBoard, showBoard } from "./board.js";
import { showCandidates } from "./candidates.js";
import { choices } from "./choices.js";
import { button, byId, element, steadily } from "./dom.js";
import { showEvidence } from "./evidence.js";
import { askForKeywords, canSearchHarder, hints, searchHarder } from "./hints.js";
import { setMode } from "./mode.js";
import { canUndo, hasPins, pins, pinsAreOnSymbols } from "./pins.js";
import { watchedCrack } from "./progress.js";
import { showNothing, showResult } from "./result.js";
import { text } from "./source.js";
import { adoptSteps, hasOwnSteps } from "./steps.js";
import { redraw, update } from "./updates.js";
import {
  isConfident,
  isHopeless,
  isText,
  keywordFacts,
  percent,
  sentence,
  stepFacts,
  unsettledNote,
  warning,
  withTitles,
} from "./wording.js";

const ADVICE = "More text, the language or a known word may help.";
let found = null; // The reading on show, which Decrypt may start from.

export function forgetReading() {
  found = null;
}

/** A guess never replaces the user's own steps, and one that is folded away brings no options along. */
export function offerFoundSteps() {
  if (!found?.steps.length || (!found.isTrusted && hasOwnSteps())) return;
  const { cipher, key } = found.steps.at(-1);
  adoptSteps(found.isFolded ? [{ cipher, key }] : found.steps);
}

export function editFoundSteps() {
  if (!found) return;
  setMode("decrypt");
  adoptSteps(found.steps);
  forgetReading();
  byId("steps").querySelector("select").focus();
  update();
}

export async function crack(signal) {
  const message = text();
  forgetReading();
  if (!message.trim()) {
    // An empty page still has a wheel to turn.
    const evidence = await post("decrypt", { text: "", steps: [{ key: 0 }] }, signal);
    showNothing();
    showEvidence(evidence, [evidence.recipe[0].step]);
    hideBoard();
    return;
  }
  // Only under that cipher may two pins share a plain letter, whatever the symbols are.
  const fields = { text: message, ...(pinsAreOnSymbols() && { cipher: "symbols" }), ...hints(), pin: pins() };
  const { candidates, note, isStopped, best } = await watchedCrack(fields, signal);
  if (isStopped) return showStopped(message, best, signal);
  // Someone who pins letters wants to see what follows from them, however unlikely it is.
  const isFolded = !candidates.length || (isHopeless(candidates[0]) && !canUndo());
  const view = { message, candidates, note };
  await (isFolded ? showNothingFound(view, signal) : showReading(view, signal));
}

const described = (message, signal) => post("describe", { text: message, language: hints().language }, signal);

async function showStopped(message, best, signal) {
  const answer = best ? await post("decrypt", { text: message, steps: best.steps }, signal) : {};
  const again = button("Search again", () => update(), { thenFocus: "result" });
  const outcome = best ? " This is the best reading so far. It has not been judged, and may well be wrong." : "";
  found = best && { steps: best.steps };
  showResult({
    text: answer.text,
    canCopy: answer.is_text,
    verdict: best ? "unsure" : "nothing",
    facts: best ? stepFacts(best.steps) : [],
    notices: [[element("strong", {}, "The search was stopped."), outcome], [again]],
    command: answer.command,
  });
  showCandidates([]);
  showEvidence({});
  showBoard(null);
}

async function showNothingFound(view, signal) {
  const { message, candidates } = view;
  const { description, ciphers, alignment } = await described(message, signal);
  const isConstrained = hasPins() || Object.keys(hints()).some((name) => !["effort", "keys"].includes(name));
  const nothingFits = !candidates.length && isConstrained;
  const unfold = () => redraw((next) => showReading(view, next));
  const actions = [...waysOn(), button("Show the best guess", unfold, { thenFocus: "result" })];
  found = candidates.length ? { steps: candidates[0].steps, isFolded: true } : null;
  steadily(() => {
    showResult({
      verdict: "nothing",
      likeliest: ciphers,
      notices: [
        [element("strong", {}, nothingFits ? "No reading fits your hints and pins" : "Nothing was found")],
        [nothingFits ? "One of them may be wrong: change it, or drop it." : `It looks like ${description}.`],
        ...(candidates.length ? [[ADVICE], actions] : [nothingFits ? harder() : []]),
      ],
    });
    showEvidence({});
    showBoard(alignment, { isBlank: true });
  });
}

async function showReading(view, signal) {
  const { message, candidates, note, rank = 0, focus = null } = view;
  const candidate = candidates[rank];
  const { steps, language, unsettled, keywords = [] } = candidate;
  const evidence = await post("explain", { text: message, steps, language, unsettled, focus }, signal);
  const isSure = isConfident(candidate);
  // The letters under a doubtful layer may not be there at all, so those to pin are the message's own.
  const isBlank = !isSure && evidence.alignment?.is_own === false;
  const looks = isConfident(candidates[0]) && !isBlank ? {} : await described(message, signal);
  const { alignment } = isBlank ? looks : evidence;
  const change = (how) => redraw((next) => showReading({ ...view, ...how }, next));
  found = { steps, isTrusted: isSure || rank > 0 };
  steadily(() => {
    showResult({
      text: candidate.plaintext,
      canCopy: isText(candidate.plaintext),
      spaced: candidate.spaced,
      likeliest: isConfident(candidates[0]) ? [] : looks.ciphers,
      verdict: isSure ? "sure" : "unsure",
      facts: [
        ...stepFacts(steps),
        ...keywordFacts(keywords, steps),
        ["Language", choices.languages[language] ?? "Undetermined"],
        ["Confidence", percent(candidate.confidence), isSure ? "sure" : "unsure"],
      ],
      notices: [...doubts(candidate, rank, evidence.alignment), note && rank === 0 ? [sentence(withTitles(note))] : []],
      command: evidence.command,
      spacedCommand: evidence.spaced_command,
    });
    showCandidates(candidates, rank, (chosen) => change({ rank: chosen, focus: null }));
    const shown = evidence.recipe.map(({ step }) => step);
    showEvidence(steps.length ? evidence : { ...evidence, recipe: [] }, shown, (index) => change({ focus: index }));
    showBoard(alignment, { isBlank });
  });
}

function doubts(candidate, rank, alignment) {
  if (rank > 0) return [["This is a runner-up, not the best reading."]];
  if (isConfident(candidate)) {
    if (!candidate.steps.length) return [["The text is already readable."]];
    const note = alignment?.doubtful.length ? "" : unsettledNote(candidate); // The board shows its own doubts.
    return note ? [[note]] : [];
  }
  const actions = [...waysOn(), ...(candidate.steps.length ? [button("Try it in Decrypt", editFoundSteps)] : [])];
  return [[element("strong", {}, warning(candidate)), ` This is only a guess. ${ADVICE}`], actions];
}

const waysOn = () => [...harder(), button("Try a keyword", askForKeywords)];
const harder = () => (canSearchHarder() ? [button("Search harder", searchHarder, { thenFocus: "result" })] : []);
