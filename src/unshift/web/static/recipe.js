// Step by step: each step with its key, and the text that it leaves.

import { cipherNamed } from "./choices.js";
import { byId, element } from "./dom.js";
import { settingsOf } from "./wording.js";

export function showRecipe(stages, focus, onFocus) {
  const hasParts = stages.some(({ given }) => given.length > 1);
  // The facts beside the result say all there is to say of one step on a whole text.
  byId("recipe").hidden = stages.length < 2 && !hasParts;
  if (byId("recipe").hidden) return;
  const list = byId("stages");
  const hadFocus = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  const start = element("span", { class: "start" }, "The text");
  list.replaceChildren(
    element("li", {}, start, excerpt(stages[0].given)),
    ...stages.map(({ step, left }, index) => {
      const button = stepButton(step, index);
      button.setAttribute("aria-pressed", index === focus);
      button.addEventListener("click", () => onFocus(index));
      const next = stages[index + 1]?.given;
      return element("li", {}, button, excerpt(next?.length > 1 ? next : left));
    }),
  );
  list.querySelectorAll("button")[hadFocus]?.focus({ preventScroll: true });
  const help = [hasParts && "Only the marked parts change.", stages.length > 1 && "Pick a step to see how it works."];
  byId("recipe-help").textContent = help.filter(Boolean).join(" ");
}

function stepButton(step, index) {
  const details = [step.key !== undefined && `key ${step.key}`, ...settingsOf(step)].filter(Boolean).join(", ");
  return element(
    "button",
    { type: "button", title: details },
    element("span", { class: "number" }, index + 1),
    " ",
    element("b", {}, cipherNamed(step.cipher).title),
    " ",
    element("span", { class: "details", translate: "no" }, details),
  );
}

/** The stretches lie outside and inside the step's scope in turn. */
function excerpt(stretches) {
  const parts = stretches.map((stretch, at) => (at % 2 ? element("mark", {}, stretch) : stretch));
  return element("p", { dir: "auto", translate: "no" }, ...parts);
}
