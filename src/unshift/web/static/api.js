// Calls the server.

import { sentence } from "./wording.js";

const RETRY_MS = 1000;
const BODY_LIMIT = 4 << 20;

export class Offline extends Error {}

/** The server's `error`, the same in `pieces`, and the `option` and `step` at fault. */
export class Refusal extends Error {
  constructor({ error = "", pieces, option, step }) {
    super(sentence(error));
    Object.assign(this, { pieces, option, step });
  }
}

/** Posts fields or a file. Rejects with a message fit to show, or because `signal` was aborted. */
export async function post(route, content, signal, headers = {}) {
  const body = content instanceof Blob ? content : new Blob([JSON.stringify(content)], { type: "application/json" });
  if (body.size > BODY_LIMIT) throw new Error("The page takes up to 4 MiB. The unshift command takes any size.");
  for (;;) {
    const request = { method: "POST", body, signal, headers: { "Unshift-Errors": "inline", ...headers } };
    const response = await fetch(`/api/${route}`, request).catch(() => null);
    const answer = await response?.json().catch(() => null);
    signal.throwIfAborted();
    if (!response) throw new Offline("The server does not answer. Run “unshift serve”, and the page will go on.");
    if (!answer) throw new Error("The server failed on this text. Its terminal has the details.");
    if (!answer.error) return answer;
    if (response.status !== 503) throw new Refusal(answer);
    await pause(RETRY_MS, signal);
  }
}

export async function pause(milliseconds, signal) {
  if (milliseconds) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Each `next()` aborts the task before it, so a slow answer never replaces a newer one, and its search stops. */
export class Latest {
  #controller;

  next() {
    this.#controller?.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
