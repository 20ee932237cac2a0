// Files that come into the page, and those that leave it.

import { Files } from "./squad_web.js";

/** More than this is refused before it is read. */
const MAX_MEBIBYTES = 64;
const MAX_FILES = 256;

/** @typedef {[path: string, file: File]} Given */

/**
 * Every file under what was dropped, with its path. It stops soon after the limit.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<Given[]>}
 */
async function walk(entries) {
  /** @type {Given[]} */
  const found = [];
  for (const entry of entries) {
    if (found.length > MAX_FILES) break;
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((done, fail) => reader.readEntries(done, fail));
      for (let more = await next(); more.length > 0; more = await next())
        entries.push(...more.filter((it) => !it.name.startsWith(".")));
    } else {
      /** @type {File} */
      const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
      if (!isPicture(file)) found.push([entry.fullPath, file]);
    }
  }
  return found;
}

/** A map's tiles are not drawn, so its pictures are left out. @type {(file: File) => boolean} */
const isPicture = (file) => file.type.startsWith("image/");

/** @type {(files: Iterable<File>) => Given[]} */
export const picked = (files) =>
  [...files].filter((it) => !isPicture(it)).map((it) => [it.webkitRelativePath || it.name, it]);

/** @type {(drop: DataTransfer) => Promise<Given[]> | Given[]} */
export function dropped(drop) {
  const entries = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some((entry) => entry.isDirectory) ? walk(entries) : picked(drop.files);
}

/**
 * @param {Given[]} given
 * @returns {Promise<Files>}
 */
export async function read(given) {
  const size = given.reduce((sum, [, file]) => sum + file.size, 0);
  if (given.length > MAX_FILES || size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`that is past the limit of ${MAX_FILES} files and ${MAX_MEBIBYTES} MiB`);
  }
  const files = new Files();
  for (const [path, file] of given) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${path}: cannot be read`);
    });
    files.add(path, new Uint8Array(bytes));
  }
  return files;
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
