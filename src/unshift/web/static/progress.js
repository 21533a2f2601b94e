// A long search shows itself: how far it has got, the cipher in hand, the best reading so far, and Stop.

import { pause, post } from "./api.js";
import { byId } from "./dom.js";
import { stepsInWords } from "./wording.js";

const POLL_MS = 400;
let current = null;

/** Resolves to the server's answer, or if the user stops the search, to `{ isStopped, best }`. */
export async function watchedCrack(fields, signal) {
  const search = { name: crypto.randomUUID(), ending: new AbortController(), best: null };
  const whileRunning = AbortSignal.any([signal, search.ending.signal]);
  current = search;
  poll(search, whileRunning).catch(() => {}); // The search itself reports a server that has gone.
  try {
    return await post("crack", fields, whileRunning, { "Unshift-Watch": search.name });
  } catch (error) {
    if (signal.aborted || !search.ending.signal.aborted) throw error;
    return { isStopped: true, best: search.best };
  } finally {
    search.ending.abort();
    if (current === search) hide();
  }
}

export function watchProgress() {
  byId("stop").addEventListener("click", () => current.ending.abort());
}

async function poll(search, signal) {
  hide();
  for (;;) {
    await pause(POLL_MS, signal);
    const { trying, spent, best } = await (await fetch(`/api/progress/${search.name}`)).json();
    signal.throwIfAborted();
    search.best = best ?? search.best;
    byId("progress").hidden = false;
    byId("trying").textContent = trying ? `Trying ${trying}…` : "Searching…";
    byId("spent").value = spent ?? 0;
    byId("so-far").hidden = !search.best;
    byId("so-far-steps").textContent = search.best ? `Best so far: ${stepsInWords(search.best.steps)}` : "";
    byId("so-far-text").textContent = search.best?.opening ?? "";
  }
}

function hide() {
  if (document.activeElement === byId("stop")) byId("result").focus({ preventScroll: true });
  byId("progress").hidden = true;
}
