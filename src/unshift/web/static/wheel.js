// The cipher wheel: plain letters on the rim, and cipher letters on a disc that turns.

import { byId, shape } from "./dom.js";

const wheel = byId("wheel");
const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5 };
let letters = [];
let shift = 0;
let turned = 0; // The shift without wrapping, so that the disc always takes the short way round.
let drag = null;
let clicked = 0; // The letters that the last press would turn by, if it was a click.

const wrapped = (steps) => ((steps % letters.length) + letters.length) % letters.length;
const shortest = (steps) => steps - Math.round(steps / letters.length) * letters.length;

export function showWheel(data) {
  byId("wheel-part").hidden = !data;
  if (!data) return;
  if (data.letters.join("") !== letters.join("")) {
    letters = data.letters;
    byId("plain-ring").replaceChildren(...ring(87));
    byId("cipher-ring").replaceChildren(shape("circle", { r: 75 }), ...ring(63));
    wheel.setAttribute("aria-valuemax", letters.length - 1);
  }
  if (!drag) point(data.shift);
}

export function watchWheel(onTurn) {
  function turn(to) {
    if (wrapped(to) === shift) return;
    point(wrapped(to));
    onTurn(shift);
  }

  wheel.addEventListener("keydown", (event) => {
    const to = { Home: 0, End: letters.length - 1 }[event.key] ?? shift + KEY_STEPS[event.key];
    if (Number.isNaN(to) || event.altKey || event.metaKey) return;
    event.preventDefault();
    turn(to);
  });
  wheel.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const { x, y, width, height } = wheel.getBoundingClientRect();
    drag = { x: x + width / 2, y: y + height / 2, radius: width / 2, shift, moved: false };
    drag.start = bearing(event);
    wheel.setPointerCapture(event.pointerId);
  });
  wheel.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const steps = Math.round(shortest(bearing(event) - drag.start));
    drag.moved ||= steps !== 0;
    turn(drag.shift - steps);
  });
  wheel.addEventListener("pointerup", (event) => {
    // A click brings the letter under it to the top, for those who cannot drag.
    const onLetters = drag && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > drag.radius / 2;
    clicked = onLetters && !drag.moved ? Math.round(drag.start) : 0;
  });
  wheel.addEventListener("click", ({ detail }) => {
    if (detail === 1) turn(shift + clicked); // A double click means the same letter twice.
  });
  wheel.addEventListener("lostpointercapture", () => (drag = null));
}

/** How many letters clockwise from the top the pointer is. */
function bearing({ clientX, clientY }) {
  return (Math.atan2(clientX - drag.x, drag.y - clientY) / (2 * Math.PI)) * letters.length;
}

function point(to) {
  shift = to;
  turned += shortest(shift - turned);
  byId("cipher-ring").style.transform = `rotate(${(-360 * turned) / letters.length}deg)`;
  byId("wheel-shift").textContent = shift;
  byId("wheel-pair").textContent = `${letters[0]} → ${letters[shift]}`;
  wheel.setAttribute("aria-valuenow", shift);
  wheel.setAttribute("aria-valuetext", `Shift ${shift}: plain ${letters[0]} is cipher ${letters[shift]}`);
}

function ring(radius) {
  const size = Math.min(12, (5.4 * radius) / letters.length);
  return letters.map((letter, position) =>
    shape("text", { y: -radius, "font-size": size, transform: `rotate(${(360 * position) / letters.length})` }, letter),
  );
}
