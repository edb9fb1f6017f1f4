export function element<E extends HTMLElement>(id: string, kind: new () => E): E {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} named ${id}`);
  return found;
}

/** Sets an element's text. It leaves text that is the same alone, or a screen reader would say it again. */
export function show(id: string, value: string | number): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== String(value)) target.textContent = String(value);
}
