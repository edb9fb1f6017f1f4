// All that the page tells a player who is not playing: what has happened, and what comes next.

import type { Reason } from "libnetcode";

export interface Notice {
  /** A wait shows its advice only once it has grown long. The page retries by itself, and a final notice needs a reload. */
  kind: "wait" | "retry" | "final";
  title: string;
  advice: string;
  /** The cause in a programmer's words, which is folded away. */
  detail?: string;
}

const retry = (title: string, advice: string): Notice => ({ kind: "retry", title, advice });
const final = (title: string, advice: string): Notice => ({ kind: "final", title, advice });

export const JOINING: Notice = {
  kind: "wait",
  title: "Joining…",
  advice: "This is taking too long. Check that “make play” is running, and reload.",
};
export const SILENT = retry("The server is not answering", "The game will go on as soon as it does.");
export const NOT_RUNNING = retry("The arena has stopped", "Run “make play” again, and this page will rejoin.");
export const NOT_ANSWERING = retry("The arena is not answering", "If “make play” is paused, resume it.");
export const RESTARTING = retry("The arena is starting again", "This page will rejoin in a moment.");
export const NO_TOKEN = retry("The backend has not let you in", "This page will keep trying.");
export const NOT_LOADED = final("The game could not be loaded", "Check that “make play” is running, and reload.");
export const BROKEN = final("The game has stopped with an error", "Reload to play again.");

const LOST = retry("The connection was lost", "This page will rejoin as soon as it can.");
const UNREACHED = retry("The server cannot be reached", "This page will keep trying.");
const OUTDATED = final("The game has changed", "This page does not match the server. Reload to get the new one.");

const ENDINGS: Partial<Record<Reason, Notice>> = {
  server_full: retry("The arena is full", "You will join when someone leaves. Each open tab takes a place."),
  no_answer: UNREACHED,
  join_timed_out: UNREACHED,
  token_expired: UNREACHED,
  schema_mismatch: OUTDATED,
  library_mismatch: OUTDATED,
  client_too_old: OUTDATED,
  client_too_new: OUTDATED,
};

export function explainEnding(reason: Reason, detail: string): Notice {
  return { ...(ENDINGS[reason] ?? LOST), detail };
}

/** A failure that has words for the player. */
export class Problem extends Error {
  readonly notice: Notice;

  constructor(notice: Notice, cause: unknown) {
    super(notice.title, { cause });
    this.notice = { ...notice, detail: cause instanceof Error ? cause.message : String(cause) };
  }
}

export function explainError(error: unknown): Notice {
  return (error instanceof Problem ? error : new Problem(BROKEN, error)).notice;
}
