// Joins the parts: any change asks the server again, and the newest answer is shown.

import { hideBoard, showBoard, watchBoard } from "./board.js";
import { crack, editFoundSteps, forgetReading, offerFoundSteps } from "./crack.js";
import { byId } from "./dom.js";
import { showEvidence, turnedSteps } from "./evidence.js";
import { showFault } from "./faults.js";
import { hintField, resetHints, restoreHints, savedHints, watchHints } from "./hints.js";
import { applySteps } from "./keyed.js";
import { mode, setMode, watchMode } from "./mode.js";
import { forgetPins, hasPins, restorePins, savedPins } from "./pins.js";
import { watchResult } from "./result.js";
import { watchSource } from "./source.js";
import { adoptSteps, setSteps, watchSteps } from "./steps.js";
import { onUpdate, update } from "./updates.js";
import { watchWheel } from "./wheel.js";

onUpdate({
  work: (signal) => (mode() === "crack" ? crack(signal) : applySteps(signal)),
  fail(error) {
    showFault(error);
    showEvidence({});
    if (mode() === "crack") showBoard(null);
  },
});
watchHints();
watchSteps();
watchMode(() => {
  if (mode() === "decrypt") offerFoundSteps();
  forgetReading();
  update();
});
watchBoard((homophones) => {
  // Only under this cipher may two pins share a plain letter, whatever the symbols are.
  if (homophones && hasPins()) hintField("cipher").value ||= "symbols";
  update();
});
watchResult();
watchWheel((shift) => {
  const steps = turnedSteps(shift);
  if (mode() === "crack") {
    setMode("decrypt");
    forgetReading();
    adoptSteps(steps);
  } else setSteps(steps);
  update();
});
byId("edit-steps").addEventListener("click", editFoundSteps);
watchSource({
  onChange: update,
  /** What was known of the old text says nothing of a new one. */
  leaveText() {
    const [hints, pins] = [savedHints(), savedPins()];
    const hadHints = mode() === "crack" && (hasPins() || Object.keys(hints).length > 0);
    resetHints();
    forgetPins();
    hideBoard();
    forgetReading();
    function restore() {
      restoreHints(hints);
      restorePins(pins);
    }
    return { hadHints, restore };
  },
});
