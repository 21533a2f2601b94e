// The letters that the user has fixed, and their history.

let history = [{}];
const ON_SYMBOLS = Symbol(); // Marks a set of pins that was made on a board of symbols. JSON leaves it out.

/** The plain letter of each pinned cipher letter. */
export const pins = () => history.at(-1);
export const hasPins = () => Object.keys(pins()).length > 0;
export const pinsAreOnSymbols = () => hasPins() && pins()[ON_SYMBOLS];
export const canUndo = () => history.length > 1;

/** Without homophones a plain letter has one cipher letter, so this replaces an older pin to it. */
export function pin(cipher, plain, homophones) {
  const others = Object.entries(pins()).filter(([, letter]) => homophones || letter !== plain);
  if (pins()[cipher] !== plain) history.push({ ...Object.fromEntries(others), [cipher]: plain, [ON_SYMBOLS]: homophones });
}

export function unpin(cipher) {
  const { [cipher]: old, ...rest } = pins();
  if (old) history.push(rest);
}

export function unpinAll() {
  if (hasPins()) history.push({});
}

export function undo() {
  if (canUndo()) history.pop();
}

export const savedPins = () => history;

export function restorePins(saved) {
  history = saved;
}

export function forgetPins() {
  history = [{}];
}
