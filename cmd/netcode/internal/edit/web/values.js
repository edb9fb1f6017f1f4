// Reads the draft's values, and turns them into what is typed in a box and back.
import { state } from './state.js';

export const at = (path) => path.reduce((node, key) => node?.items?.find((entry) => entry.key === key), state.draft.tree);
export const keysAt = (path) => (at(path)?.items ?? []).map((entry) => entry.key);
export const listAt = (path) => (at(path)?.items ?? []).map(spell);
export const textAt = (path) => spell(at(path));

// Returns a value as it is typed in a box. {name: iron, renamed_from: metal, since: 2} is "iron (metal, since: 2)", and the entries of a
// before are "revision: 2, max: 9; revision: 3, max: 20".
function spell(node) {
  const items = node?.items ?? [];
  const isUnnamed = (item) => item.kind === 'mapping' && !item.items?.some((entry) => entry.key === 'name');
  if (node?.kind !== 'mapping') return node?.text ?? items.map(spell).join(items.some(isUnnamed) ? '; ' : ', ');
  const details = items.filter(({ key }) => key !== 'name').map((entry) => (entry.key === 'renamed_from' ? spell(entry) : `${entry.key}: ${spell(entry)}`)).join(', ');
  if (isUnnamed(node)) return details;
  const name = spell(items.find(({ key }) => key === 'name'));
  return details ? `${name} (${details})` : name;
}

export const words = (text) => text.split(/[\s,]+/).filter(Boolean);

// Reads "key: value" pairs, and words that stand alone, whose value is undefined.
const readPairs = (text) => [...text.matchAll(/([^\s,:{}[\]]+)(?:\s*:\s*([^\s,:{}[\]]*))?/g)].map(([, key, value]) => [key, value]);

// Reads names, each of which may have its former names, its since and its fallback in brackets.
export function readItems(text) {
  return [...text.matchAll(/([^\s,()]+)(?:\s*\(([^)]*)\)?)?/g)].map(([, name, brackets]) => {
    const pairs = readPairs(brackets ?? '');
    const former = pairs.filter(([, value]) => value === undefined).map(([word]) => word);
    const entries = pairs.map((pair) => (pair[1] === undefined ? ['renamed_from', former.length === 1 ? former[0] : former] : pair));
    return entries.length === 0 ? name : Object.fromEntries([['name', name], ...entries]);
  });
}

// Reads the entries of a before. They may also be pasted as YAML, in braces.
export function readBefore(text) {
  const entries = text.split(/[;}]/).map(readPairs).filter((pairs) => pairs.length > 0)
    .map((pairs) => Object.fromEntries(pairs.map(([key, value]) => [key, value ?? ''])));
  return entries.length > 1 ? entries : entries[0] ?? '';
}

// Returns a name that a mapping does not have yet. Types, records and messages share their names.
export function freshName(path, stem) {
  const shared = ['types', 'records', 'messages'];
  const taken = shared.includes(path.join()) ? shared.flatMap((section) => keysAt([section])) : keysAt(path);
  let name = stem;
  for (let n = 2; taken.includes(name); n++) name = stem + n;
  return name;
}
