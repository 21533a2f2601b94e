// The ciphers that an unsolved text most resembles, as bars. Each is a button that searches for that one.

import { cipherNamed } from "./choices.js";
import { button, byId, element } from "./dom.js";
import { enter } from "./forms.js";
import { hintField } from "./hints.js";

export function showLikeliest(ciphers) {
  byId("likeliest").hidden = !ciphers.length;
  byId("likeliest-bars").replaceChildren(...ciphers.map(bar));
}

function bar({ cipher, chance }) {
  const field = hintField("cipher");
  const isChosen = field.value === cipher;
  const node = button("", () => enter(field, isChosen ? "" : cipher), { thenFocus: "result" });
  const share = `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;
  node.append(element("span", {}, cipherNamed(cipher).title), " ", element("i"), element("b", {}, share));
  node.style.setProperty("--chance", chance);
  node.setAttribute("aria-pressed", isChosen);
  return element("li", {}, node);
}
