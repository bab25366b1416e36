// Building the page. Text only ever enters it as text.
import { BOLD } from "./shared.js";

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else attribute(node, name, value);
  }
  node.append(...children);
  return node;
}

export function attribute(node, name, value) {
  if (value == null || value === "") node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

export function write(node, text) {
  if (node.written === text) return;
  node.written = text;
  const parts = text ? text.split(BOLD) : [];
  // Changing a text node costs less than replacing it, which makes the browser match styles again.
  if (node.runs?.length !== parts.length) {
    node.runs = parts.map(() => new Text());
    node.replaceChildren(...node.runs.map((run, i) => (i % 2 ? element("b", {}, run) : run)));
  }
  node.runs.forEach((run, i) => run.data === parts[i] || (run.data = parts[i]));
}

// Gives `parent` one child for each item. A child with the same key is kept and updated, so that
// the focus and a drag survive. `make(item)` returns a node with an `update(item)` method.
export function reconcile(parent, items, keyOf, make) {
  const seen = {};
  const old = new Map([...parent.children].map((node) => [node.key, node]));
  const nodes = items.map((item) => {
    const kind = keyOf(item);
    const key = `${kind} ${(seen[kind] = (seen[kind] ?? 0) + 1)}`;
    const node = old.get(key) ?? Object.assign(make(item), { key });
    old.delete(key);
    return node;
  });
  for (const node of old.values()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, i) => {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    node.update(items[i], i);
  });
}

export function save({ name, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function updating(node, update) {
  return Object.assign(node, { update });
}

// The same, for children that are all alike.
export function repeat(parent, items, make) {
  reconcile(parent, items, () => "", make);
}
