// The page's files. They are all in memory, since the window can't wait, and are kept in IndexedDB.

import * as database from "./idb-keyval.js";

/**
 * @typedef {object} StoredFile
 * @property {string} path
 * @property {Uint8Array<ArrayBuffer>} bytes
 * @property {number} version Differs from that of every other file, and of all that were here.
 * @property {boolean} isEdited The window wrote it.
 */

const BACKUPS = ".backups/";
const table = database.createStore("tilehit", "files");

/** @type {Map<string, StoredFile>} */
const files = new Map();
/** The keys of all that hold a file, each with a last `/`. */
const folders = new Set();
/** The keys of the files that the browser has refused to keep. */
const unkept = new Set();
let lastVersion = 0;
let writesUnderWay = 0;

/** Has the events "change", and "error" for a write that the browser refused. */
export const events = new EventTarget();

export async function load() {
  for (const [key, file] of await database.entries(table)) remember(String(key), file);
}

/**
 * @param {string} key
 * @param {Omit<StoredFile, "version">} file
 */
function remember(key, file) {
  files.set(key, { ...file, version: ++lastVersion });
  folders.add(key.slice(0, key.lastIndexOf("/") + 1));
}

/** Whether some of the work is only in memory. */
export function isBehind() {
  return writesUnderWay > 0 || unkept.size > 0;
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
 * A path's last part, in lower case.
 * @param {string} path
 */
export function nameOf(path) {
  return keyOf(path.slice(path.lastIndexOf("/") + 1));
}

/**
 * A file that was dropped without its folder stands for its name in every folder that the page lacks.
 * @param {string} path
 */
export function find(path) {
  const key = keyOf(path);
  const folder = key.slice(0, key.lastIndexOf("/") + 1);
  return files.get(key) ?? (folders.has(folder) ? undefined : files.get(nameOf(path)));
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
  const file = { path: tidy(path), bytes, isEdited };
  remember(keyOf(path), file);
  keep(keyOf(path), database.set(keyOf(path), file, table));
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
  if (files.delete(key)) keep(key, database.del(key, table));
}

/**
 * @param {string} key
 * @param {Promise<void>} writing
 */
async function keep(key, writing) {
  writesUnderWay++;
  events.dispatchEvent(new Event("change"));
  try {
    await writing;
    unkept.delete(key);
  } catch (error) {
    unkept.add(key);
    events.dispatchEvent(new ErrorEvent("error", { message: String(error) }));
  }
  writesUnderWay--;
}
