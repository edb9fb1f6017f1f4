// The boxes and buttons that forms are made of. Each is named by the path of its value, and described by the
// language's JSON Schema, so a key that is added there gets a control here.
import { element } from '/common/page.js';
import { change, enter, remove, rename, set } from './draft.js';
import { language, now } from './state.js';
import { at, keysAt, readBefore, readItems, textAt, words } from './values.js';

// The rules of a name that may have former names, and of one that may also have a since and a fallback.
const ITEM = '#/$defs/item';
const VALUE = '#/$defs/value';

// What a box's tooltip adds to its description, since that gives the YAML.
const HINTS = new Map([
  ['before', 'Type it as "revision: 2, max: 100", with a semicolon between entries.'],
  ['enum', 'Type those as "iron (metal), gold (since: 2, fallback: iron)".'],
  ['flags', 'Type those as "wet (damp), hot (since: 2)".'],
]);

export const resolve = (rule) => (rule.$ref ? { ...language.$defs[rule.$ref.split('/').at(-1)], ...rule } : rule);

// Marks an element as the place of a path, where a mistake can be shown.
export function placed(path, made) {
  made.dataset.path = path.join('.');
  return made;
}

export function cost(path, unit = '') {
  const made = element('span', { className: 'cost' });
  Object.assign(made.dataset, { cost: path.join('.'), unit });
  return made;
}

export const icon = (sign, title, onclick, disabled = false) => element('button', { className: 'icon', title, ariaLabel: title, onclick, disabled }, sign);

export function select(offered, value, onchange) {
  const options = [...new Set([...offered, value])].map((word) => element('option', { value: word, selected: word === value }, word));
  return element('select', { onchange }, ...options);
}

// The box's defaultValue is what the draft has, to which Escape goes back.
export const textBox = (text, properties) => element('input', { type: 'text', defaultValue: text, spellcheck: false, ...properties });

// Returns the names of a record's single fields whose types match a pattern.
function fieldsOfType([section, name], pattern) {
  const fields = [section, name, 'fields'];
  const isSingle = (field) => !at([...fields, field, 'count']) && !at([...fields, field, 'list']);
  return keysAt(fields).filter((field) => isSingle(field) && pattern.test(textAt([...fields, field, 'type'])));
}

// The words that a key can have, if they are few.
function choices(path, rule) {
  switch (path.at(-1)) {
    case 'aspect': return ['owner', ...keysAt(['aspects'])];
    case 'profile': return keysAt(['profiles']);
    case 'channel': return keysAt(['channels']);
    case 'at': return keysAt([...path.slice(0, 2), 'fields']);
    case 'position': return fieldsOfType(path, /^d?vec[23]$/);
    case 'rotation': return path.at(-2) === 'transform' ? fieldsOfType(path, /^(angle|quat)$/) : keysAt([...path.slice(0, 2), 'fields']);
    case 'near': return keysAt(['records']).filter((name) => name !== path[1]);
    case 'parent': return fieldsOfType(path, /^ref$/);
    default: return rule.enum;
  }
}

// Sets a value below its owner, or removes one that is empty along with a mapping that only it was in.
function put(owner, keys, value) {
  const path = [...owner, ...keys];
  if (!at(owner)) return null;
  if (value === '') return remove(path, keys.length > 1);
  return set(path, value, owner.length === 0 && keys.length === 1 ? at([]).items?.find((entry) => entry.kind === 'mapping')?.key : 'fields');
}

// Returns the value that is typed in a key's box. A list is typed with commas between its items.
function read(text, key, rule) {
  if (key === 'before') return readBefore(text);
  if ([ITEM, VALUE].includes(rule.items?.$ref)) return readItems(text);
  if (rule.$ref === ITEM && text.includes('(')) return readItems(text)[0] ?? '';
  const listed = rule.type === 'array' || (rule.type?.includes('array') && text.includes(','));
  if (listed && text.trim()) return words(text);
  return rule.verbatim ? text : text.trim();
}

// Returns the control for a value.
export function control(owner, keys, rule) {
  const path = [...owner, ...keys];
  const text = textAt(path);
  const options = choices(path, rule);
  const give = (box, value) => enter(box, () => put(now(owner), keys, value));
  let made;
  if (rule.type === 'boolean') {
    const onchange = ({ target }) => give(target, target.checked ? 'true' : '');
    made = element('input', { type: 'checkbox', checked: text.toLowerCase() === 'true', onchange });
  } else if (options) {
    made = select(['', ...options], text, ({ target }) => give(target, target.value));
  } else {
    made = textBox(text, { oninput: ({ target }) => give(target, read(target.value, keys.at(-1), rule)) });
  }
  const title = [rule.description, HINTS.get(keys.at(-1))].filter(Boolean).join(' ');
  return placed(path, Object.assign(made, { title, ariaLabel: keys.join(' ') }));
}

// Returns labelled controls for some keys, with the tick boxes last.
export function settings(owner, rules, outer = []) {
  const labels = (within, keys) => Object.entries(within).flatMap(([key, rule]) => {
    if (rule.properties) return labels(rule.properties, [...keys, key]);
    const words = [...keys.slice(outer.length), key].join(' ').replaceAll('_', ' ');
    const label = element('label', { className: rule.uniqueItems ? 'wide' : key === 'before' ? 'long' : '' }, words, control(owner, [...keys, key], rule));
    label.dataset.key = words;
    return label;
  });
  const ticks = (label) => Number(label.lastChild.type === 'checkbox');
  return element('div', { className: 'settings' }, ...labels(rules, outer).sort((a, b) => ticks(a) - ticks(b)));
}

export const nameBox = (path) => placed(path, textBox(path.at(-1), { ariaLabel: 'name', onchange: ({ target }) => rename(target, path) }));

// Returns the buttons that move an entry and remove it. The last takes its mapping along, since an empty input
// or response does not mean the same as none.
export function orderButtons(path) {
  const parent = path.slice(0, -1);
  const siblings = keysAt(parent);
  return [
    icon('↑', 'Move up', () => change(() => [{ do: 'raise', path: now(path) }]), siblings[0] === path.at(-1)),
    icon('↓', 'Move down', () => change(() => [{ do: 'lower', path: now(path) }]), siblings.at(-1) === path.at(-1)),
    icon('×', 'Remove', () => change(() => [remove(now(path), parent.at(-1) !== 'fields')])),
  ];
}
