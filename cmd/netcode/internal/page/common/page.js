// Makes an element. A child that is a string becomes text and never markup, so what a player typed is safe to show.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = (id) => document.getElementById(id);

// Fetches JSON. If the server refuses, it throws the server's own words, with the response as their cause.
export async function ask(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error((await response.text()).trim(), { cause: response });
  return response.json();
}
