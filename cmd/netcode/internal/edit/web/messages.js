// What the page tells the user: the bars at its foot, and the choice between conflicting changes.
import { byId, element } from '/common/page.js';
import { settle } from './disk.js';
import { answer } from './draft.js';
import { state } from './state.js';

const listOf = (sentences) => sentences.map((sentence) => element('li', {}, sentence));

function paintVerdict() {
  const { mistake, hash } = state.draft;
  Object.assign(byId('verdict'), {
    className: mistake ? 'bad' : 'good', disabled: !mistake?.path,
    textContent: mistake ? `${mistake.line ? `Line ${mistake.line}: ` : ''}${mistake.cause}` : hash ? `No mistakes · hash ${hash}` : '',
  });
}

function paintRefusal() {
  const refused = document.querySelector('#form input:invalid');
  const reason = state.refusal || refused?.validationMessage;
  byId('refusal').hidden = !reason;
  byId('refusal').textContent = reason ? `Not done: ${reason}.${refused ? ' Correct the marked box, or press Escape in it.' : ''}` : '';
}

function paintRenames() {
  const { undeclared = [] } = state.draft;
  byId('renames').hidden = undeclared.length === 0;
  byId('renamed').replaceChildren(...listOf(undeclared.map(({ path, from }) => `${path.join('.')} was ${from}`)));
}

function paintOffer() {
  const { offer } = state.draft;
  byId('offer').hidden = !offer;
  if (!offer) return;
  const left = offer.remaining > 0 ? ` The editor can mend all but ${offer.remaining} of these.` : '';
  byId('locked').textContent = `If revision ${offer.revision} has been released, its clients cannot play with this draft.${left}`;
  byId('obstacles').replaceChildren(...listOf(offer.obstacles));
}

function paintClash() {
  const dialog = byId('clash');
  if (!state.clash) return dialog.close();
  byId('conflicts').replaceChildren(...state.clash.conflicts.map(({ where, mine, theirs }) => (
    element('tr', {}, ...[where, mine, theirs].map((text) => element('td', {}, text))))));
  if (!dialog.open) dialog.showModal();
}

export function paintMessages() {
  paintVerdict();
  paintRefusal();
  byId('notes').hidden = state.notes.length === 0;
  byId('notes').textContent = state.notes.join(' ');
  paintRenames();
  paintOffer();
  paintClash();
}

byId('accept').onclick = () => answer('remedies');
byId('declare').onclick = () => answer('former-names');
byId('decline').onclick = () => answer('no-former-names');
byId('keep-mine').onclick = () => settle('mine');
byId('keep-theirs').onclick = () => settle('theirs');
byId('keep-both').onclick = () => settle('theirs', { withCopy: true });
byId('postpone').onclick = byId('clash').oncancel = () => {
  Object.assign(state, { clash: null, notes: ['The file and the draft are as they were. Save asks again.'] });
  paintMessages();
};
