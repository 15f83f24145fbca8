// Starts the module, and gets a level's files to it.

import init, { Reading } from "./tilehit.js";

export { Bodies, Classic, Grid, Level, Platformer, TeeWorld, Walker } from "./tilehit.js";

/** @typedef {import("./tilehit.js").Box} Box */
/** @typedef {import("./tilehit.js").Contact} Contact */
/** @typedef {import("./tilehit.js").Controls} Controls */
/** @typedef {import("./tilehit.js").Entity} Entity */
/** @typedef {import("./tilehit.js").Moved} Moved */
/** @typedef {import("./tilehit.js").MoveResponse} MoveResponse */
/** @typedef {import("./tilehit.js").NewBody} NewBody */
/** @typedef {import("./tilehit.js").Report} Report */
/** @typedef {import("./tilehit.js").Tee} Tee */
/** @typedef {import("./tilehit.js").TeeKeys} TeeKeys */
/** @typedef {import("./tilehit.js").Vec2} Vec2 */

/**
 * @typedef {object} LevelOptions
 * @property {string | number} [level] Which level of a project, or frame of an Aseprite file.
 * @property {boolean} [stitch] Joins that level to the others of its world.
 * @property {string} [layer] Collision comes from the layers with this name.
 * @property {number[] | string} [solid] The ids of the solid tiles.
 * @property {boolean} [shapesFromPixels] A tile gets the shape of its opaque pixels.
 * @property {number | Vec2} [tileSize] Scales the level.
 * @property {"empty" | "solid" | "clamp"} [outside] What lies beyond the border.
 * @property {boolean} [allowNoCollision] Gives an empty grid in place of an error.
 */

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array | undefined>} Nothing, if there is no such file.
 */
async function download(url) {
  if (url.protocol === "file:") {
    // Not written out, so that a bundler for the web leaves it alone.
    const name = "node:fs/promises";
    /** @type {typeof import("node:fs/promises")} */
    const files = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    return files.readFile(url).catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
  }
  const response = await fetch(url);
  // Development servers answer for a missing file with their page, and some stores with 403.
  if ([403, 404].includes(response.status) || response.headers.get("content-type")?.startsWith("text/html")) {
    return undefined;
  }
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {URL} url */
async function demand(url) {
  const bytes = await download(url);
  if (!bytes) throw new Error(`${url}: there is no such file`);
  return bytes;
}

await init({ module_or_path: await demand(new URL("./tilehit_bg.wasm", import.meta.url)) });

/**
 * @param {LevelOptions} options
 * @returns {string[][]} Each one's name and text, as Rust has them.
 */
function settingsOf(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => [
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    Array.isArray(value) ? value.join(name === "tileSize" ? "x" : ",") : String(value),
  ]);
}

/**
 * @param {Uint8Array | ArrayBuffer | string} content
 * @returns {Uint8Array}
 */
function bytesOf(content) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof Uint8Array || content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new TypeError("a file is a Uint8Array, an ArrayBuffer or a string");
}

/**
 * Reads a level of any format from memory.
 * @param {Uint8Array | ArrayBuffer | string} content
 * @param {LevelOptions & { files?: Record<string, Uint8Array | ArrayBuffer | string>, rules?: Uint8Array | string }} [options]
 * `files` are those that it refers to, by their paths from its folder, and its `tilehit.toml`.
 * `rules` is its rules file.
 * @returns {import("./tilehit.js").Level}
 */
export function readLevel(content, { files = {}, rules, ...options } = {}) {
  const reading = new Reading("level", bytesOf(content), settingsOf(options), foldersAbove(files));
  try {
    for (const [path, file] of Object.entries(files)) reading.add(path, bytesOf(file));
    if (rules) reading.add("level.tilehit.toml", bytesOf(rules));
    for (;;) {
      const result = reading.attempt();
      if (!Array.isArray(result)) return result;
      for (const path of result) reading.add(path, undefined);
    }
  } finally {
    reading.free();
  }
}

/**
 * Fetches a level, with the files that it refers to, the rules file beside it, and the nearest
 * `tilehit.toml` in its folder or above.
 * @param {URL | string} location In Node, a file is named by a `file:` URL.
 * @param {LevelOptions} [options]
 * @returns {Promise<import("./tilehit.js").Level>}
 */
export async function loadLevel(location, options = {}) {
  const url = new URL(location, globalThis.location?.href);
  const name = decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
  const folders = Math.max(url.pathname.split("/").length - 2, 0);
  const reading = new Reading(name, await demand(url), settingsOf(options), folders);
  try {
    for (;;) {
      const result = reading.attempt();
      if (!Array.isArray(result)) return result;
      const files = await Promise.all(result.map((path) => download(beside(url, path))));
      result.forEach((path, index) => reading.add(path, files[index]));
    }
  } finally {
    reading.free();
  }
}

/**
 * How far above the level's folder any of its files lies.
 * @param {Record<string, unknown>} files
 */
function foldersAbove(files) {
  return Math.max(0, ...Object.keys(files).map((path) => path.split("../").length - 1));
}

/**
 * A path in a level is never a URL, so it can't lead to another host.
 * @param {URL} url
 * @param {string} path
 */
function beside(url, path) {
  return new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, url);
}
