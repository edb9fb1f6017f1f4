// What the page knows, and the queue of what the user has asked for. Jobs run one at a time, so each starts from the draft
// that the last one left.
import { ask } from '/common/page.js';

export const language = await ask('language');

export const state = {
  // The file as it was last loaded or saved. Its version is '' if it does not exist.
  name: '', version: '', saved: '',
  // The text whose clients and saves the draft should keep.
  released: '',
  draft: { text: '' },
  // The paths of the form that is on show, and of the field whose further keys are.
  view: { chosen: [], opened: [] },
  refusal: '', notes: [],
  // The file, and its conflicts with the draft, while the user has yet to choose between them.
  clash: null,
};

// Fires "changed" when the queue runs dry, and "replaced" when what is half typed in the boxes no longer applies.
export const events = new EventTarget();
export const fire = (name) => events.dispatchEvent(new Event(name));

let queue = Promise.resolve();
let waiting = 0;
let renames = []; // since the forms were last built

const renamed = (path, { from, to }) => (from.every((key, i) => key === path[i]) ? path.with(from.length - 1, to) : path);

// Returns where a path of the forms leads now. A click can be on its way before the rename that it ended has been made.
export const now = (path) => renames.reduce(renamed, path);

export function noteRename(from, to) {
  renames.push({ from, to });
  state.view = { chosen: renamed(state.view.chosen, { from, to }), opened: renamed(state.view.opened, { from, to }) };
}

export function enqueue(job) {
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(job).catch((error) => { state.refusal = error.message; }).then(() => {
    document.body.ariaBusy = --waiting > 0;
    if (waiting > 0) return;
    renames = [];
    fire('changed');
  });
}

// Enqueues something that the user did, whose messages replace the last one's.
export function act(job) {
  enqueue(() => {
    Object.assign(state, { refusal: '', notes: [] });
    return job();
  });
}

export function send(method, route, body) {
  return ask(route, { method, body: body && JSON.stringify(body) }).catch((error) => {
    const hasStopped = error instanceof TypeError || error.cause?.status === 403; // one that has started again has another URL
    throw hasStopped ? new Error('“netcode schema edit” has stopped. To keep the draft, copy its text from this page') : error;
  });
}

// Has the tool do something to a draft.
export const post = (route, { text, renames }, rest) => send('POST', route, { text, renames, released: state.released, ...rest });

export const merge = (draft, base, theirs, keep) => post('merge', draft, { base, theirs, keep });
