// Puts the page together, and brings it up to date after each change.
import { byId, element } from '/common/page.js';
import { load, refresh, unsaved } from './disk.js';
import { choose, form, formOf, outline } from './forms.js';
import { future, past, redo } from './history.js';
import { hasPendingText, undoLatest } from './input.js';
import { paintMessages } from './messages.js';
import { morphChildren } from './morph.js';
import { events, state } from './state.js';
import { at } from './values.js';

const all = (selector) => [...document.querySelectorAll(selector)];

let shownForm = null;
let knownBits = {};
let isPressed = false; // a button or a tick box

function build() {
  const focused = document.activeElement;
  const { tree } = state.draft;
  const path = formOf(state.view.chosen).join('.');
  morphChildren(byId('outline'), tree ? outline() : []);
  morphChildren(byId('form'), tree ? form() : [element('p', {}, 'The forms cannot show this file. Correct it in a text editor.')]);
  if (focused !== document.activeElement) focused.focus(); // its row has moved
  paintHeader();
  paintCosts();
  paintMistake();
  paintSource();
  if (!isPressed) paintMessages();
  const first = document.querySelector('#source .shown');
  if (first && path !== shownForm) byId('source').scrollTop = first.offsetTop - byId('source').offsetTop - byId('source').clientHeight / 4;
  shownForm = path;
}

// Its buttons only look disabled, since a click on one may first have to end a rename.
function paintHeader() {
  const isPending = hasPendingText();
  const isStored = !unsaved() && !isPending && state.version !== '';
  document.title = `${isStored ? '' : '• '}${state.name}`;
  byId('file').textContent = state.name;
  byId('state').textContent = isStored ? 'saved' : 'not saved';
  byId('undo').ariaDisabled = past.length === 0 && !isPending;
  byId('redo').ariaDisabled = future.length === 0;
  byId('save').ariaDisabled = isStored || Boolean(state.draft.mistake);
}

// While there is a mistake, the costs are the last that were known.
function paintCosts() {
  knownBits = state.draft.bits ?? (state.draft.mistake ? knownBits : {});
  byId('panes').classList.toggle('outdated', Boolean(state.draft.mistake));
  for (const span of all('[data-cost]')) {
    const { cost, unit } = span.dataset;
    const bits = knownBits[cost];
    span.textContent = bits === undefined ? '' : bits.toLocaleString('en-GB') + (bits === 1 ? unit.replace('bits', 'bit') : unit);
    const meter = span.previousElementSibling;
    if (meter?.tagName === 'METER') meter.value = bits / knownBits[cost.slice(0, cost.lastIndexOf('.'))] || 0;
  }
}

// Marks the form that has the mistake in the outline, and the nearest thing to it in the form.
function paintMistake() {
  const path = state.draft.mistake?.path;
  if (!path) return;
  const find = (pane, keys) => byId(pane).querySelector(`[data-path="${CSS.escape(keys.join('.'))}"]`);
  find('outline', formOf(path))?.classList.add('wrong');
  path.map((_, i) => find('form', path.slice(0, i + 1))).findLast(Boolean)?.classList.add('wrong');
}

function paintSource() {
  const lastLine = (node) => (node.items ?? []).reduce((last, item) => Math.max(last, lastLine(item)), node.line ?? 0);
  const shown = at(formOf(state.view.chosen)) ?? {};
  const [first, last] = [shown.line ?? 1, lastLine(shown)];
  const lines = document.createDocumentFragment();
  state.draft.text.split(/\r?\n/).forEach((text, i) => {
    const [, code, comment] = text.match(/^(.*?)((?:^|\s)#[^"']*|^\s*#.*)?$/s);
    const className = i + 1 === state.draft.mistake?.line ? 'shown wrong' : i + 1 >= first && i < last ? 'shown' : '';
    lines.append(element('li', { className }, code, comment ? element('i', {}, comment) : ''));
  });
  byId('source').replaceChildren(lines);
}

// A bar that appeared during a click could come between the pointer and its button, so the bars wait for the click's end.
window.onpointerdown = ({ target }) => { isPressed = Boolean(target.closest('button:enabled, [type="checkbox"]')); };
window.onpointerup = window.onpointercancel = () => setTimeout(() => {
  if (!isPressed) return;
  isPressed = false;
  paintMessages();
});

events.addEventListener('changed', build);
byId('form').addEventListener('input', paintHeader);
byId('undo').onclick = undoLatest;
byId('redo').onclick = redo;
byId('reload').onclick = load;
byId('verdict').onclick = () => choose(state.draft.mistake.path);
window.onfocus = refresh;
window.onbeforeunload = (event) => { if (unsaved() || hasPendingText()) event.preventDefault(); };
load();
