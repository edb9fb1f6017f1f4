// The keys and clicks that mean the same all over the page.
import { byId } from '/common/page.js';
import { save } from './disk.js';
import { redo, undo } from './history.js';
import { act, events } from './state.js';

const boxes = () => [...document.querySelectorAll('#form input[type="text"]')];

// A name takes effect only when its box is left, and a refused text never does.
const isPending = (box) => box.matches('#form input[type="text"]') && (!box.validity.valid || (Boolean(box.onchange) && box.value.trim() !== box.defaultValue));

export const hasPendingText = () => boxes().some(isPending);

function forget(box) {
  box.isTypedIn = false;
  box.setCustomValidity('');
}

function takeBack(box) {
  forget(box);
  box.value = box.defaultValue;
  act(() => {});
}

// Undoes what is only in a box, or else the last step.
export function undoLatest() {
  const box = boxes().find(isPending);
  if (box) takeBack(box);
  else undo();
}

function saveAll() {
  for (const box of boxes().filter(isPending)) { // what was refused may be allowed by now
    if (box === document.activeElement || !box.validity.valid) (box.onchange ?? box.oninput)({ target: box });
  }
  save();
}

const SHORTCUTS = new Map([['s', saveAll], ['z', undoLatest], ['shift z', redo], ['y', redo]]);

window.onkeydown = (event) => {
  if (byId('clash').open) return;
  if (event.key === 'Escape' && isPending(event.target)) takeBack(event.target);
  const shortcut = SHORTCUTS.get(`${event.shiftKey ? 'shift ' : ''}${event.key.toLowerCase()}`);
  if (!shortcut || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  shortcut();
};
byId('save').onclick = saveAll;

byId('form').addEventListener('input', ({ target }) => {
  target.isTypedIn = true;
  if (target.onchange && target.value.trim() === target.defaultValue && !target.validity.valid) takeBack(target);
});
byId('form').addEventListener('focusout', ({ target }) => { target.isTypedIn = false; });
events.addEventListener('replaced', () => boxes().forEach(forget));

// A button often moves or goes when it is clicked, so the second click of a double click would land on another.
window.addEventListener('click', (event) => {
  if (event.detail > 1 && event.target.closest('button:not(#undo, #redo)')) event.stopPropagation();
}, { capture: true });
