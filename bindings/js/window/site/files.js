// The page's files. They are all in memory, since the window can't wait, and are kept in IndexedDB.

import * as database from "./idb-keyval.js";

/**
 * @typedef {object} StoredFile
 * @property {string} path
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {number} version Differs from that of every other file, and of all that were here.
 * @property {boolean} isEdited The window wrote it, and it hasn't been downloaded since.
 */

const BACKUPS = ".backups/";
const table = database.createStore("tilehit", "files");

/** @type {Map<string, StoredFile>} */
const files = new Map();
let lastVersion = 0;
let writesUnderWay = 0;

/** Has the events "change", and "error" for a write that the browser refused. */
export const events = new EventTarget();

export async function load() {
  for (const [key, file] of await database.entries(table)) files.set(String(key), { ...file, version: ++lastVersion });
}

export function isWriting() {
  return writesUnderWay > 0;
}

/** The user's files, by path. */
export function list() {
  const own = [...files.values()].filter((file) => !file.path.startsWith(BACKUPS));
  return own.sort((a, b) => a.path.localeCompare(b.path));
}

/**
 * A path without its detours. None leads above the top folder.
 * @param {string} path
 */
export function tidy(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/**
 * Letter case doesn't count, as on most artists' disks.
 * @param {string} path
 */
function keyOf(path) {
  return tidy(path).toLowerCase();
}

/**
 * A file that was dropped without its folder stands for its name in every folder.
 * @param {string} path
 */
export function find(path) {
  const key = keyOf(path);
  return files.get(key) ?? files.get(key.slice(key.lastIndexOf("/") + 1));
}

/** @param {string} folder */
export function namesIn(folder) {
  const prefix = keyOf(folder) && `${keyOf(folder)}/`;
  const inside = [...files].filter(([key]) => key.startsWith(prefix));
  return [...new Set(inside.map(([, file]) => file.path.slice(prefix.length).split("/")[0]))];
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {boolean} isEdited
 */
export function put(path, bytes, isEdited) {
  const file = { path: tidy(path), bytes, isEdited, version: ++lastVersion };
  files.set(keyOf(path), file);
  keep(database.set(keyOf(path), file, table));
}

/**
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function write(path, bytes) {
  put(find(path)?.path ?? path, bytes, true);
}

/** @param {string} path */
export function remove(path) {
  const key = keyOf(find(path)?.path ?? path);
  if (files.delete(key)) keep(database.del(key, table));
}

/** @param {Promise<void>} writing */
async function keep(writing) {
  writesUnderWay++;
  events.dispatchEvent(new Event("change"));
  try {
    await writing;
  } catch (error) {
    events.dispatchEvent(new ErrorEvent("error", { message: String(error) }));
  }
  writesUnderWay--;
}
