// Saves a result as a file, byte for byte.

import { element } from "./dom.js";

const EXTENSIONS = { "\udc89PNG": "png", "\udcff\udcd8": "jpg", GIF8: "gif", "%PDF": "pdf", "PK\x03\x04": "zip" };

/** The server writes a byte that is not UTF-8 as a lone surrogate, from U+DC80 to U+DCFF. */
export function save(text, isText) {
  const pieces = text.split(/([\udc80-\udcff])/u);
  const parts = pieces.map((piece, at) => (at % 2 ? Uint8Array.of(piece.charCodeAt(0)) : piece));
  const known = Object.entries(EXTENSIONS).find(([opening]) => text.startsWith(opening));
  const href = URL.createObjectURL(new Blob(parts));
  element("a", { href, download: `result.${known?.[1] ?? (isText ? "txt" : "bin")}` }).click();
  URL.revokeObjectURL(href);
}
