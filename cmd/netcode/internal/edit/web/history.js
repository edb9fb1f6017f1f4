// Undo and redo. They take back only the user's own steps: what another program has written meanwhile stays.
import { act, fire, merge, state } from './state.js';

export const past = [];
export const future = [];

// Each change that another program has made to the file, as the texts before and after it.
export const arrivals = [];

const snapshot = (draft) => ({ draft, view: state.view, arrived: arrivals.length });

// Adds a step, which an undo takes back to a draft.
export function remember(draft = state.draft) {
  past.push(snapshot(draft));
  future.length = 0;
}

// Goes to the form in which the step was taken, so that its effect can be seen.
function travel(from, to) {
  act(async () => {
    if (from.length === 0) return;
    let { draft } = from.at(-1);
    for (const { before, after } of arrivals.slice(from.at(-1).arrived)) ({ draft } = await merge(draft, before, after, 'mine'));
    const { view } = from.pop();
    to.push({ ...snapshot(state.draft), view });
    Object.assign(state, { draft, view });
    fire('replaced');
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
