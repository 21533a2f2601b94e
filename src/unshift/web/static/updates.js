// Runs one piece of work at a time: a newer one stops the one before it.

import { Latest, Offline, pause } from "./api.js";
import { setBusy } from "./result.js";

const TYPING_PAUSE_MS = 120;
const RETRY_MS = 1500;
const latest = new Latest();
let handlers;
let isStale = false;

/** `work` brings the whole page up to date, and `fail` shows why it could not. */
export function onUpdate(given) {
  handlers = given;
}

export function update({ typed = false } = {}) {
  isStale = true;
  return run(async (signal) => {
    await pause(typed ? TYPING_PAUSE_MS : 0, signal);
    await handlers.work(signal);
    isStale = false;
  });
}

export const isUpToDate = () => !isStale;

/** Shows another side of the answer on show, unless a newer answer is on its way. */
export function redraw(work) {
  if (!isStale) run(work);
}

async function run(work) {
  const signal = latest.next();
  setBusy(true);
  for (let tries = 0; !signal.aborted; tries++) {
    const error = await work(signal).catch((caught) => caught);
    if (signal.aborted) return;
    const isOffline = error instanceof Offline;
    if (error && !(isOffline && tries)) handlers.fail(error);
    setBusy(false);
    if (!isOffline) return;
    await pause(RETRY_MS, signal).catch(() => {});
  }
}
