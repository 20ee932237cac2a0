// Files that come into the page, and those that leave it.

import { Files } from "./squad_web.js";

/** More than this is refused before it is read. */
const MAX_MEBIBYTES = 64;
const MAX_FILES = 32;

/**
 * Reads files for the game. Pictures are left out, since a map's tiles are not drawn.
 * @param {File[]} dropped
 * @returns {Promise<Files>}
 */
export async function read(dropped) {
  const wanted = dropped.filter((file) => !file.type.startsWith("image/"));
  const size = wanted.reduce((sum, file) => sum + file.size, 0);
  if (wanted.length > MAX_FILES || size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`that is past the limit of ${MAX_FILES} files and ${MAX_MEBIBYTES} MiB`);
  }
  const files = new Files();
  for (const file of wanted) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name}: cannot be read; if it is a folder, drop the files in it`);
    });
    files.add(file.name, new Uint8Array(bytes));
  }
  return files;
}

/**
 * @param {string} name
 * @returns {Promise<File>}
 */
export async function fetchSample(name) {
  const response = await fetch(`samples/${name}`);
  if (!response.ok) throw new Error(`samples/${name}: the server answered ${response.status}`);
  return new File([await response.blob()], name);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
