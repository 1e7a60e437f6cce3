// Strings among the children become text nodes. Leaflet reads a bare string as HTML, so it is given only these.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

export function tip(title, ...lines) {
  const details = lines.filter(Boolean).map((line) => element("div", {}, line));
  return element("div", {}, element("strong", {}, title), ...details);
}

export function marker(point, className, text = "") {
  const html = element("span", { className: `mark ${className}` }, text);
  const icon = L.divIcon({ html, className: "", iconSize: [0, 0] });
  return L.marker(point, { icon, interactive: false, keyboard: false });
}
