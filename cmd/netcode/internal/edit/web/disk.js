// Loads and saves the file, and follows what other programs do to it.
import { arrivals, remember } from './history.js';
import { act, enqueue, fire, merge, send, state } from './state.js';

export const unsaved = () => state.draft.text !== state.saved || (state.version === '' && state.released !== '');

// Takes a version of the file as the one that the draft is made from.
function arrive(file, draft) {
  if (file.draft.text !== state.saved) arrivals.push({ before: state.saved, after: file.draft.text });
  Object.assign(state, { name: file.name, version: file.version, saved: file.draft.text, draft, clash: null });
  if (draft === file.draft) state.released = file.version ? draft.text : '';
  fire('replaced');
}

export function load() {
  act(async () => {
    const file = await send('GET', 'file');
    if (state.draft.text !== state.saved) {
      remember();
      state.notes = ['Loaded the file again. Undo brings back the edits that were not saved.'];
    }
    arrive(file, file.draft);
  });
}

// Brings in another program's changes. If they conflict with the draft's, it leaves that to the user.
async function catchUp() {
  const file = await send('GET', 'file');
  state.clash = null;
  if (file.version === state.version) return;
  if (file.version === '') {
    Object.assign(state, { version: '', notes: [`Another program removed ${file.name}. Saving makes it again.`] });
  } else if (state.draft.text === state.saved) {
    arrive(file, file.draft);
    state.notes = [`Another program changed ${file.name}, and the page has followed.`];
  } else {
    const { draft, conflicts } = await merge(state.draft, state.saved, file.draft.text, 'mine');
    state.clash = conflicts && { file, conflicts, mine: draft };
    if (conflicts) return;
    arrive(file, draft);
    state.notes = [`Another program changed ${file.name}. The draft now has its changes and yours.`];
  }
}

export const refresh = () => enqueue(catchUp);

// Settles every conflict for one side. The other side's answer is one undo away.
export function settle(keep, { withCopy = false } = {}) {
  act(async () => {
    if (!state.clash) return;
    const { file, mine } = state.clash;
    const { draft: theirs } = await merge(state.draft, state.saved, file.draft.text, 'theirs');
    const copy = withCopy ? `Your draft is in ${await send('POST', 'copy', { text: state.draft.text })}. ` : '';
    arrive(file, keep === 'mine' ? mine : theirs);
    remember(keep === 'mine' ? theirs : mine);
    state.notes = [`${copy}Where they conflict, the draft has ${keep === 'mine' ? 'your' : 'the file’s'} changes. Undo gives the others.`];
  });
}

export function save() {
  act(async () => {
    const refused = document.querySelector('#form input:invalid');
    if (refused) {
      refused.focus();
      throw new Error(`nothing was saved, because ${refused.validationMessage}`);
    }
    await catchUp();
    const { text, mistake } = state.draft;
    if (state.clash || (text === state.saved && state.version !== '')) return;
    if (mistake) throw new Error('nothing was saved, because the schema has a mistake');
    state.version = await send('PUT', 'file', { text, version: state.version });
    state.saved = text;
  });
}
