// Everything under the result that shows how it came about.

import { showChart } from "./chart.js";
import { byId } from "./dom.js";
import { mode } from "./mode.js";
import { showPicture } from "./pictures.js";
import { canUndo } from "./pins.js";
import { showRecipe } from "./recipe.js";
import { showWheel } from "./wheel.js";

let shown = {};

/** The pictures are of the step in `focus`, and `onFocus` hears when the user picks another. */
export function showEvidence({ recipe = [], focus = 0, picture, wheel, chart }, steps = [], onFocus = () => {}) {
  shown = { steps, focus, wheel };
  showRecipe(recipe, focus, onFocus);
  showPicture(picture, steps[focus], mode() === "encrypt");
  showWheel(wheel);
  showChart(chart, mode());
  // Without a wheel, the board matters more than the chart. But it must stay put while it is in use.
  if (!canUndo()) byId("evidence").classList.toggle("last", !wheel);
}

/** The steps on show, after a turn of the wheel. */
export function turnedSteps(shift) {
  const { steps, focus, wheel } = shown;
  const alphabet = wheel.alphabet === "latin" ? undefined : wheel.alphabet;
  return steps.with(focus, { ...steps[focus], cipher: "caesar", key: String(shift), alphabet });
}
