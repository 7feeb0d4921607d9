// Puts the server's new screen in place of the old one, changing only what differs:
// a held card, a half-filled form and the keyboard's focus all survive somebody else's tap.
export function show(container, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  mergeChildren(container, template.content);
}

const keyOf = (node) => `${node.nodeName} ${node.id ?? ""}`;

function mergeChildren(old, fresh) {
  let cursor = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = cursor;
    while (match && keyOf(match) !== keyOf(wanted)) match = wanted.id ? match.nextSibling : null;
    if (!match) {
      old.insertBefore(wanted, cursor);
      continue;
    }
    while (cursor !== match) cursor = remove(cursor);
    merge(match, wanted);
    cursor = match.nextSibling;
  }
  while (cursor) cursor = remove(cursor);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// These say what the owner is doing with his phone, which the server does not know.
const isOwners = (name) => name === "open" || name === "style" || name.startsWith("data-is-");

function merge(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOwners(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOwners(name)) old.setAttribute(name, value);
  }
  mergeChildren(old, fresh);
}
