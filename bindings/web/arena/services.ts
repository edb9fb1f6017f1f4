// The page's requests: to whoever serves it, for where the backend and the gateway are, and to the backend for a token.

import { NO_TOKEN, NOT_ANSWERING, NOT_RUNNING, Problem, RESTARTING } from "./notices.js";

/** How long a request may take, in milliseconds. */
const PATIENCE = 3000;
/** A development backend takes any bearer token as a name. With the same one, the page takes back its own player slot. */
const AUTHORIZATION = { Authorization: `Bearer ${crypto.randomUUID()}` };

/** The URLs of the backend's tokens and of the gateway. They change when either is started again. */
export interface Services {
  tokens: string;
  gateway: string;
}

export async function fetchServices(): Promise<Services> {
  const signal = AbortSignal.timeout(PATIENCE);
  let response;
  try {
    response = await fetch("services.json", { signal });
    if (response.ok) return (await response.json()) as Services;
  } catch (cause) {
    throw new Problem(signal.aborted ? NOT_ANSWERING : NOT_RUNNING, cause);
  }
  throw new Problem(response.status === 503 ? RESTARTING : NOT_RUNNING, `services.json has status ${response.status}`);
}

export async function fetchToken({ tokens }: Services): Promise<ArrayBuffer> {
  let response;
  try {
    response = await fetch(tokens, { method: "POST", headers: AUTHORIZATION, signal: AbortSignal.timeout(PATIENCE) });
    if (response.ok) return await response.arrayBuffer();
  } catch (cause) {
    throw new Problem(NO_TOKEN, cause);
  }
  const refusal = (await response.json().catch(() => ({}))) as { detail?: string };
  throw new Problem(NO_TOKEN, refusal.detail ?? `the backend's answer has status ${response.status}`);
}
