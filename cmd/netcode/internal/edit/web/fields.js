// The table of a struct's fields.
import { element } from '/common/page.js';
import { control, cost, nameBox, orderButtons, placed, resolve, select, settings } from './controls.js';
import { change, enter, set } from './draft.js';
import { enqueue, now, state } from './state.js';
import { at, freshName, keysAt, textAt } from './values.js';

const RANGE = ['min', 'max', 'precision', 'bits'];
const COLUMNS = ['min', 'max', 'precision', 'default'];
const HEADS = ['name', 'type', ...COLUMNS, 'more', 'bits', 'order'];

// Returns the keys of RANGE that a type takes.
function rangeOf(type) {
  if (/^(float|double|d?vec[23])$/.test(type)) return ['min', 'max', 'precision'];
  return new Map(Object.entries({
    int: ['min', 'max'], int64: ['min', 'max'], angle: ['min', 'max', 'bits'], quat: ['bits'], text: ['max'], bytes: ['max'],
  })).get(type) ?? [];
}

// Returns the rules of the keys that a field takes, or has by mistake.
function rulesOf(path, all) {
  const type = textAt([...path, 'type']);
  const takes = (key) => {
    if (key === 'default') return type !== 'ref' && type !== 'bytes' && !at(['types', type, 'fields']);
    if (key === 'before') return (type !== 'angle' && rangeOf(type).includes('max')) || at([...path, 'list']) || at([...path, 'count']);
    if (key === 'event') return type === 'bool';
    return !RANGE.includes(key) || rangeOf(type).includes(key);
  };
  const listed = /^(d?vec[23]|quat)$/.test(type) || at(['types', type, 'flags']);
  const rules = { ...all, default: { ...all.default, type: listed ? 'array' : 'string', verbatim: type === 'text' } };
  for (const key of keysAt(path)) rules[key] ??= { description: 'A field has no such key. Empty it to remove it.' };
  return Object.entries(rules).filter(([key]) => key !== 'type' && (takes(key) || at([...path, key])));
}

function rows(path, all) {
  const rules = rulesOf(path, all);
  const further = rules.filter(([key]) => !COLUMNS.includes(key));
  const open = state.view.opened.join() === path.join();
  const toggle = () => enqueue(() => { state.view = { ...state.view, opened: open ? [] : now(path) }; });

  const declared = keysAt(['types']);
  const usable = path[0] === 'types' ? declared.slice(0, declared.indexOf(path[1])) : declared;
  const retype = ({ target, target: { value } }) => enter(target, () => ({ do: 'retype', path: now(path), to: value }));
  const type = Object.assign(select([...all.type.anyOf[0].enum, ...usable], textAt([...path, 'type']), retype), { ariaLabel: 'type' });
  const summary = summaryOf(path);
  const cells = [
    [nameBox(path)],
    [placed([...path, 'type'], type)],
    ...COLUMNS.map((column) => rules.filter(([key]) => key === column).map(([key, rule]) => control(path, [key], rule))),
    [element('button', { className: 'summary', title: summary, ariaExpanded: open, onclick: toggle }, `${open ? '▾' : '▸'} ${summary || 'more'}`)],
    [element('meter'), cost(path)],
    orderButtons(path),
  ];
  const row = placed(path, element('tr', {}, ...cells.map((cell, i) => element('td', { className: HEADS[i] }, ...cell))));
  if (!open) return [row];
  return [row, element('tr', { className: 'details' }, element('td', { colSpan: cells.length }, settings(path, Object.fromEntries(further))))];
}

// Returns a field's keys that have no column, in a few words.
function summaryOf(path) {
  const further = keysAt(path).filter((key) => key !== 'type' && !COLUMNS.includes(key)).map((key) => [key, textAt([...path, key])]);
  return further.filter(([, text]) => text !== 'false').map(([key, text]) => (text === 'true' ? key : `${key} ${text}`)).join(', ');
}

export const newField = () => ({ type: 'int', min: '0', max: '100' });

export function fieldTable(title, path, rule) {
  const all = resolve(rule).additionalProperties.properties;
  const heads = HEADS.map((name) => element('th', { className: name }, name === 'order' ? '' : name));
  const add = () => change(() => (at(now(path).slice(0, -1)) ? [set([...now(path), freshName(now(path), 'field')], newField())] : []));
  return placed(path, element('section', {},
    element('h2', {}, title, cost(path, ' bits at most')),
    element('table', { className: 'fields', hidden: keysAt(path).length === 0 },
      element('thead', {}, element('tr', {}, ...heads)),
      element('tbody', {}, ...keysAt(path).flatMap((name) => rows([...path, name], all)))),
    element('button', { name: 'add-field', onclick: add }, 'Add a field')));
}
