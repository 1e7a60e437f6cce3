// Texts in the session's language. dashboards/language.py finds each one in these scripts, and sends its translation.
let translations = {};

export function learn(words) {
  translations = words;
}

export function _(message, values = {}) {
  return (translations[message] ?? message).replace(/\{(\w+)\}/g, (_all, name) => values[name]);
}
