// The ways in which a form changes the draft. Each takes a plan, which is called when its turn comes.
import { past, remember } from './history.js';
import { act, noteRename, now, post, state } from './state.js';

export const set = (path, to, before) => ({ do: 'set', path, to, before });

// With prune, the last entry of a mapping takes the mapping along.
export const remove = (path, prune = false) => ({ do: 'remove', path, prune });

function adopt(draft) {
  if (draft.text !== state.draft.text) remember();
  Object.assign(state, { draft, notes: draft.notes ?? [] });
}

// A box whose text is refused keeps it, and is invalid until that is corrected or taken back.
function actFrom(box, job) {
  act(async () => {
    try {
      await job();
      box?.setCustomValidity('');
    } catch (error) {
      if (box?.type === 'text') box.setCustomValidity(error.message);
      throw error;
    }
  });
}

// Makes the changes that a plan returns, as one step to undo.
export function change(plan, { box, done } = {}) {
  actFrom(box, async () => {
    adopt(await post('draft', state.draft, { changes: plan() }));
    done?.();
  });
}

export function rename(box, path) {
  const to = box.value.trim();
  change(() => [{ do: 'rename', path: now(path), to }], { box, done: () => noteRename(now(path), to) });
}

// Takes up one of the tool's offers, or turns it down.
export const answer = (route) => act(async () => adopt(await post(route, state.draft)));

// The values that are being entered. Each keystroke starts again from the draft as it was before them, so a box that is empty
// on the way to its new value loses neither its place nor its comments, and nor does a field on the way to its new type.
let run = { changes: new Map() };

// Makes the one change that a plan returns, in place of the last from the same box. Together they are one step to undo.
export function enter(box, plan) {
  actFrom(box, async () => {
    const c = plan();
    if (!c) return;
    const key = c.path.join('.');
    const empties = c.do === 'remove' || (box.type === 'text' && c.to.length === 0);
    const isUnbroken = run.result === state.draft;
    const isSameBox = isUnbroken && run.box === box && run.key === key;
    const goesOn = isSameBox || (isUnbroken && c.do !== 'retype' && [...run.changes.values()].some(({ empties }) => empties));
    const base = goesOn ? run.base : state.draft;
    const changes = new Map(goesOn ? run.changes : []).set(key, { ...c, empties });
    const draft = await post('draft', base, { changes: [...changes.values()].sort((a, b) => a.empties - b.empties) });

    let step = isSameBox && run.saved === state.saved ? run.step : null;
    if (!step && draft.text !== state.draft.text) {
      remember();
      step = past.at(-1);
    } else if (step?.draft.text === draft.text) { // it is as it was, so there is nothing to undo
      past.pop();
      step = null;
    }
    run = { box, key, base, changes, step, result: draft, saved: state.saved };
    Object.assign(state, { draft, notes: draft.notes ?? [] });
  });
}
