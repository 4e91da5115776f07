// Talks to `storydeck serve`.

import { capital } from "../format.js";

const RETRY_MS = 1000;

/** The server answered, and said no. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * A GET, or a POST if there is a body.
 * @param {string} path
 * @param {{body?: object, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function ask(path, { body, signal } = {}) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const answer = await fetch(path, { ...post, signal, cache: "no-store" });
  if (answer.ok) return answer.json();
  const refusal = await answer.json().catch(() => null);
  throw new Refused(refusal?.error ?? `the server answered ${answer.status}`, answer.status);
}

/**
 * A failure of `ask`, as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const words = error instanceof Refused ? error.message : "the server did not answer";
  return capital(words) + (/[.?!]$/.test(words) ? "" : ".");
}

/**
 * Tells `onBench` how things stand, and again at every change. Null says that the server has gone.
 * @param {(bench: import("./api.js").Bench | null) => void} onBench
 */
export async function follow(onBench) {
  /** @type {number | null} */
  let revision = null;
  let waiting = new AbortController();
  // A browser opens only six connections to one server, so a tab that is out of sight must not hold one.
  document.addEventListener("visibilitychange", () => document.hidden && waiting.abort());
  for (;;) {
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    waiting = new AbortController();
    /** @type {import("./api.js").Bench | null} */
    const bench = await ask(revision == null ? "/api/bench" : `/api/bench?after=${revision}`, { signal: waiting.signal }).catch(() => null);
    // It may be another server by the time that the tab is back.
    if (waiting.signal.aborted) {
      revision = null;
      continue;
    }
    try {
      if (bench?.revision !== revision) onBench(bench);
    } catch (error) {
      reportError(error);
    }
    revision = bench?.revision ?? null;
    if (!bench) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
