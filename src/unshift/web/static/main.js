// Joins the parts: any change asks the server again, and the newest answer is shown.

import { Latest, pause, post } from "./api.js";
import { hideBoard, showBoard, watchBoard } from "./board.js";
import { showChart } from "./chart.js";
import { cipherNamed } from "./choices.js";
import { forgetPins, hasPins, pins } from "./pins.js";
import { setBusy, showCandidates, showCommand, showKeyed, showNothing, showReading, watchCopying } from "./result.js";
import { hints, keyOptions, mode, resetHints, setKeyOptions, setMode, watchSettings } from "./settings.js";
import { text, watchSource } from "./source.js";
import { showWheel, watchWheel } from "./wheel.js";

const TYPING_PAUSE_MS = 120;
const updates = new Latest();
const choosing = new Latest();
let wheelOptions = {}; // What a turn of the wheel leaves as it is.
let foundKey = null; // The key of the reading on show, which Decrypt starts from.

async function attempt(signal, work) {
  try {
    await work(signal);
  } catch (error) {
    if (signal.aborted) return;
    showNothing(error.message);
    showChart(null);
  }
}

async function update({ typed = false } = {}) {
  const signal = updates.next();
  if (foundKey && mode() === "decrypt") setKeyOptions(foundKey);
  foundKey = null;
  setBusy(true);
  await attempt(signal, async () => {
    await pause(typed ? TYPING_PAUSE_MS : 0, signal);
    await (mode() === "crack" ? crack(signal) : applyKey(signal));
  });
  if (!signal.aborted) setBusy(false);
}

async function crack(signal) {
  const message = text();
  const { candidates } = message ? await post("crack", { text: message, ...hints(), pin: pins() }, signal) : {};
  if (!candidates?.length) {
    const constrained = hasPins() || Object.keys(hints()).length > 0;
    const reason = constrained ? "No reading fits the hints and pins. Drop one." : "There are no letters to crack.";
    showNothing(message && reason);
    showBoard(null);
    // An empty page still has a wheel to turn.
    showEvidence(message ? {} : await post("decrypt", { text: "", key: 0 }, signal), {});
    return;
  }

  async function choose(rank, signal) {
    const { steps, language, unsettled = [] } = candidates[rank];
    const evidence = await post("explain", { text: message, steps, language }, signal);
    foundKey = steps.length === 1 ? { ...steps[0], language } : null;
    showReading(candidates[rank], rank === 0);
    showCommand(evidence.command);
    showEvidence(evidence, { alphabet: evidence.wheel?.alphabet, ...steps[0], language });
    showBoard(evidence.alignment, steps.at(-1)?.cipher === "substitution" ? unsettled : []);
  }

  await choose(0, signal);
  showCandidates(candidates, (rank) => {
    attempt(AbortSignal.any([signal, choosing.next()]), (either) => choose(rank, either));
  });
}

async function applyKey(signal) {
  const options = keyOptions();
  const { title, sample_key: sample } = cipherNamed(options.cipher);
  hideBoard();
  if (sample && !options.key) throw new Error(`${title} needs a key, such as ${sample}.`);
  const answer = await post(mode(), { text: text(), ...options }, signal);
  if (text()) {
    showKeyed(answer);
    showCommand(answer.command);
  } else showNothing();
  showEvidence(answer, options);
}

function showEvidence({ wheel, chart }, options) {
  wheelOptions = options;
  showWheel(wheel);
  showChart(chart, mode());
}

watchSettings(update);
watchBoard(update);
watchCopying();
watchWheel((shift) => {
  if (mode() === "crack") setMode("decrypt");
  foundKey = null;
  setKeyOptions({ ...wheelOptions, cipher: "caesar", key: shift });
  update();
});
watchSource(({ typed, fresh, example }) => {
  if (fresh) {
    forgetPins();
    hideBoard();
  }
  if (example) {
    setMode("crack");
    resetHints();
  }
  update({ typed });
});
