// Joins the parts: any change asks the server again, and the newest answer is shown.

import { hideBoard, showBoard, watchBoard } from "./board.js";
import { crack, editFoundSteps, forgetReading, offerFoundSteps } from "./crack.js";
import { byId, steadily } from "./dom.js";
import { showEvidence, turnedSteps } from "./evidence.js";
import { showFault } from "./faults.js";
import { resetHints, restoreHints, savedHints, watchHints } from "./hints.js";
import { applySteps, carryResult } from "./keyed.js";
import { mode, setMode, watchMode } from "./mode.js";
import { forgetPins, hasPins, restorePins, savedPins } from "./pins.js";
import { watchProgress } from "./progress.js";
import { watchResult } from "./result.js";
import { watchSheets } from "./sheets.js";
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
  carryResult();
  forgetReading();
  update();
});
watchBoard(update);
watchProgress();
watchSheets();
watchResult();
watchWheel((shift) => {
  const steps = turnedSteps(shift);
  steadily(() => {
    if (mode() !== "crack") return setSteps(steps);
    setMode("decrypt");
    forgetReading();
    adoptSteps(steps);
  });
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
