// Small helpers for the document. Strings always become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `thenFocus` is the id of what takes the focus, for a button that goes away when it is pressed. */
export function button(title, onPress, { kind = "", thenFocus } = {}) {
  const node = element("button", { type: "button", class: kind }, title);
  node.addEventListener("click", () => {
    if (thenFocus) byId(thenFocus).focus({ preventScroll: true });
    onPress();
  });
  return node;
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Tells a screen reader what has just changed. */
export function announce(message) {
  byId("announcer").textContent = message;
}

/** Changes the page without moving the board or the wheel on the screen, if the user is at work on it. */
export function steadily(change) {
  const held = document.activeElement.closest("#board, #wheel");
  const before = held?.getBoundingClientRect().top;
  document.body.style.minHeight = held ? `${document.body.offsetHeight}px` : ""; // Room to scroll in.
  change();
  if (held?.checkVisibility()) scrollBy(0, held.getBoundingClientRect().top - before);
}
