// Brings elements up to date in place. To replace them would lose the caret, an open menu, and a click that has begun.

const HANDLERS = ['onclick', 'onchange', 'oninput'];

const keyOf = (node) => node.dataset?.key ?? node.dataset?.path;
const alike = (a, b) => a.nodeName === b.nodeName && a.type === b.type;

// Gives an element some children. Each takes over the old one that has its path, or else the first of its kind that is left, which
// is how a renamed row lives on.
export function morphChildren(parent, wanted) {
  const spare = new Set(parent.childNodes);
  const claim = (matches) => {
    for (const old of spare) if (matches(old) && spare.delete(old)) return old;
    return null;
  };
  const heirs = wanted.map((node) => claim((old) => alike(old, node) && keyOf(old) === keyOf(node)))
    .map((heir, i) => heir ?? claim((old) => alike(old, wanted[i])));
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  wanted.forEach((node, i) => {
    const child = heirs[i] ? morph(heirs[i], node) : node;
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  });
}

function morph(old, node) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  const { value, checked } = node;
  const isInUse = old.type === 'text' && (!old.validity.valid || (old.isTypedIn && old === document.activeElement));
  const typed = old.value;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value: text } of node.attributes) if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  for (const handler of HANDLERS) old[handler] = node[handler];
  morphChildren(old, [...node.childNodes]);
  if (old.type === 'checkbox') old.checked = checked;
  else if (old.matches('input, select') && old.value !== (isInUse ? typed : value)) old.value = isInUse ? typed : value;
  return old;
}
