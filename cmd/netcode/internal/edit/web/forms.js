// The outline, and the form for the part of the schema that is chosen in it.
import { element } from '/common/page.js';
import { accessGrid } from './access.js';
import { cost, icon, nameBox, orderButtons, placed, select, settings } from './controls.js';
import { change, remove, set } from './draft.js';
import { fieldTable, newField } from './fields.js';
import { enqueue, fire, language, now, state } from './state.js';
import { at, freshName, keysAt, textAt } from './values.js';

const newFields = () => ({ value: newField() });
const TYPES = { enum: () => ['first', 'second'], flags: () => ['first'], fields: newFields };

// The sections that are lists of named things, and what a new one starts as.
const SECTIONS = {
  types: { stem: 'Type', start: () => ({ enum: TYPES.enum() }) },
  records: { stem: 'Record', start: () => ({ capacity: '64', fields: newFields() }) },
  messages: { stem: 'Message', start: () => ({ channel: keysAt(['channels'])[0] ?? 'channel', from: 'server', fields: newFields() }) },
  channels: { stem: 'channel', start: () => ({ mode: 'reliable_ordered' }) },
  profiles: { stem: 'profile', start: () => ({ every: '30' }) },
};
const PAGES = { Game: [], Input: ['input'], Access: ['aspects'] };

// Returns the path of the form that has a path.
export function formOf([section, name]) {
  if (Object.hasOwn(SECTIONS, section) && at([section, name])) return [section, name];
  return Object.values(PAGES).find(([key]) => key === section) ?? [];
}

function show(path) {
  state.view = { chosen: formOf(path), opened: path.length > 2 ? path.slice(0, -1) : [] };
  fire('replaced');
}

export const choose = (path) => enqueue(() => show(now(path)));

function add(section) {
  let path;
  change(() => {
    path = [section, freshName([section], SECTIONS[section].stem)];
    const needed = section === 'messages' && keysAt(['channels']).length === 0 ? [set(['channels', 'channel'], SECTIONS.channels.start())] : [];
    return [...needed, set(path, SECTIONS[section].start())];
  }, { done: () => show(path) });
}

export function outline() {
  const link = (name, path) => placed(path, element('button', { ariaCurrent: path.join() === formOf(state.view.chosen).join(), onclick: () => choose(path) },
    name, cost(at([...path, 'fields']) ? [...path, 'fields'] : path, ' bits')));
  return [
    ...Object.entries(PAGES).map(([name, path]) => link(name, path)),
    ...Object.keys(SECTIONS).flatMap((section) => [
      element('h2', {}, section, icon('+', `Add to ${section}`, () => add(section))),
      ...keysAt([section]).map((name) => link(name, [section, name])),
    ]),
  ];
}

const panel = (title, ...children) => element('section', {}, element('h2', {}, title), ...children);

// Returns the rules of the keys that are not structs or sections, and of any that are there by mistake.
function plainRules(path, rules) {
  const strays = keysAt(path).filter((key) => !Object.hasOwn(rules, key)).map((key) => [key, { description: 'There is no such key. Empty it to remove it.' }]);
  return Object.fromEntries([...Object.entries(rules).filter(([key, rule]) => !rule.$ref && !rule.propertyNames && key !== '$schema'), ...strays]);
}

// Enums and flags can have the same names, but a struct has nothing in common with either.
function changeKind(path, from, to) {
  const isKept = from !== 'fields' && to !== 'fields' && at([...path, from]);
  const dropped = from === 'fields' ? keysAt([...path, from]).join(', ') : textAt([...path, from]);
  change(() => {
    const type = now(path);
    return isKept ? [{ do: 'rename', path: [...type, from], to }] : [remove([...type, from]), set([...type, to], TYPES[to]())];
  }, { done: () => isKept || state.notes.unshift(`As ${to}, ${now(path).at(-1)} cannot keep “${dropped}”.`) });
}

function typeForm(path, rules) {
  const kind = keysAt(path).find((key) => Object.hasOwn(TYPES, key)) ?? 'enum';
  const kinds = select(Object.keys(TYPES), kind, ({ target }) => changeKind(path, kind, target.value));
  const past = { renamed_from: rules.renamed_from, removed: rules.removed };
  const form = settings(path, kind === 'fields' ? past : { [kind]: rules[kind], ...past });
  form.prepend(element('label', {}, 'kind', kinds));
  return [panel('Type', form), ...(kind === 'fields' ? [fieldTable('Fields', [...path, kind], rules.fields)] : [])];
}

export function form() {
  const path = formOf(state.view.chosen);
  const [section] = path;
  if (section === 'aspects') return [accessGrid()];
  if (section === 'input') return [fieldTable('Input', path, language.properties.input)];
  if (!section) {
    const { streams, ...game } = plainRules(path, language.properties);
    return [panel('Game', settings(path, game)), panel('Streams', settings(path, streams.properties, ['streams']))];
  }

  const rules = language.properties[section].additionalProperties.properties;
  const title = element('div', { className: 'title' }, nameBox(path), ...orderButtons(path));
  if (section === 'types') return [title, ...typeForm(path, rules)];
  const tables = ['fields', 'response'].filter((key) => rules[key]).map((key) => fieldTable(key, [...path, key], rules[key]));
  const { transform, ...plain } = plainRules(path, rules);
  const panels = [placed(path, panel('Settings', settings(path, rules.transform ? plain : plainRules(path, rules))))];
  if (rules.transform) panels.unshift(placed([...path, 'transform'], panel('Transform', settings(path, transform.properties, ['transform']))));
  return [title, ...tables, ...panels];
}
