// The grid of roles against aspects.
import { element } from '/common/page.js';
import { icon, nameBox, placed, textBox } from './controls.js';
import { change, enter, remove, set } from './draft.js';
import { enqueue, language, noteRename, now } from './state.js';
import { freshName, keysAt, listAt, readItems, textAt } from './values.js';

// The columns. A role is in the file only while an aspect has it, so the page remembers those that the user has added or emptied.
let roles = ['owner'];
const spare = new Set(roles);

const recordFields = () => keysAt(['records']).flatMap((record) => keysAt(['records', record, 'fields']).map((name) => ['records', record, 'fields', name]));

const nameOf = (role) => role.split('(')[0].trim();
const mentionsIn = (aspect) => listAt(['aspects', aspect, 'roles']);

// Returns an aspect's roles, each with the former names that any mention gives it.
function rolesOf(aspect) {
  const renamed = keysAt(['aspects']).flatMap(mentionsIn).filter((role) => role !== nameOf(role));
  return mentionsIn(aspect).map((role) => renamed.find((other) => nameOf(other) === nameOf(role)) ?? role);
}

const setRoles = (aspect, to) => set(['aspects', aspect, 'roles'], readItems(to.join(', ')));

// Returns a column's role as it is now, after any rename that was on its way.
const present = (role) => roles.find((other) => nameOf(other) === now(['roles', nameOf(role)])[1]) ?? role;

// Returns the changes that give a role another name everywhere, or with none take it away.
function replaceRole(role, ...others) {
  const swap = (names) => names.flatMap((name) => (name === role ? others : name));
  return keysAt(['aspects']).filter((aspect) => rolesOf(aspect).includes(role)).map((aspect) => setRoles(aspect, swap(rolesOf(aspect))));
}

function renameRole(box, column) {
  const to = box.value.trim();
  const name = nameOf(to);
  let role;
  change(() => {
    role = present(column);
    if (!new RegExp(language.$defs.name.pattern).test(name) || readItems(to).length > 1) {
      throw new Error('a name is up to 64 letters, digits and underscores, and starts with a letter');
    }
    if (roles.some((other) => other !== role && nameOf(other) === name)) throw new Error(`the name ${name} is taken`);
    return replaceRole(role, to);
  }, {
    box,
    done() {
      roles = roles.map((other) => (other === role ? to : other));
      if (spare.delete(nameOf(role))) spare.add(name);
      noteRename(['roles', nameOf(role)], name);
    },
  });
}

function addRole() {
  let n = roles.length;
  while (roles.some((role) => nameOf(role) === `role${n}`)) n++;
  roles.push(`role${n}`);
  spare.add(`role${n}`);
}

function head(role) {
  if (role === 'owner') return element('th', { className: 'role' }, role);
  const removeRole = () => change(() => replaceRole(present(role)), { done: () => spare.delete(nameOf(present(role))) });
  return placed(['roles', nameOf(role)], element('th', { className: 'role' },
    textBox(role, { size: 8, ariaLabel: 'role', onchange: ({ target }) => renameRole(target, role) }), icon('×', 'Remove the role', removeRole)));
}

function grant(box, path, column) {
  const { checked } = box;
  enter(box, () => {
    const [, aspect] = now(path);
    const role = present(column);
    spare.add(nameOf(role));
    return setRoles(aspect, [...rolesOf(aspect).filter((name) => name !== role), ...(checked ? [role] : [])]);
  });
}

function row(aspect, builtIn) {
  const path = ['aspects', aspect];
  const boxes = roles.map((role) => element('input', {
    type: 'checkbox', ariaLabel: `${role} holds ${aspect}`, disabled: builtIn, checked: builtIn ? role === 'owner' : rolesOf(aspect).includes(role),
    onchange: ({ target }) => grant(target, path, role),
  }));
  const guarded = recordFields().filter((field) => textAt([...field, 'aspect']) === aspect).map((field) => `${field[1]}.${field[3]}`);
  return placed(path, element('tr', {},
    element('td', {}, builtIn ? `${aspect} (built in)` : nameBox(path)),
    ...boxes.map((box) => element('td', { className: 'role' }, box)),
    element('td', { className: 'guarded faint' }, guarded.join(', ')),
    element('td', {}, builtIn ? '' : icon('×', 'Remove the aspect', () => change(() => [remove(now(path))])))));
}

export function accessGrid() {
  const aspects = keysAt(['aspects']);
  const held = aspects.flatMap(rolesOf);
  const kept = roles.filter((role) => spare.has(nameOf(role)) || held.some((other) => nameOf(other) === nameOf(role)));
  roles = [...new Map([...kept, ...held].map((role) => [nameOf(role), role])).values()];
  const addAspect = () => change(() => [setRoles(freshName(['aspects'], 'aspect'), ['owner'])]);
  return element('section', {},
    element('h2', {}, 'Access'),
    element('p', { className: 'faint' }, 'A field with an aspect goes only to clients that have one of its roles on that record. Everyone gets the other fields.'),
    element('div', { className: 'scrolls' }, element('table', { className: 'grid' },
      element('thead', {}, element('tr', {}, element('th', {}, 'aspect'), ...roles.map(head), element('th', {}, 'fields'), element('th'))),
      element('tbody', {}, ...(aspects.includes('owner') ? [] : [row('owner', true)]), ...aspects.map((aspect) => row(aspect, false))))),
    element('button', { name: 'add-aspect', onclick: addAspect }, 'Add an aspect'),
    element('button', { name: 'add-role', onclick: () => enqueue(addRole) }, 'Add a role'));
}
