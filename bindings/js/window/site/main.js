// The page around the window: dropping, downloading, and the list of files.

import * as files from "./files.js";
import init, { Studio } from "./tilehit.js";
import { download, dropped, take } from "./transfer.js";

/** Of files that are dropped together, the one that comes first here is opened. */
const LEVELS = ["world", "ldtk", "tmx", "tmj", "map", "aseprite", "ase", "thit", "json", "csv", "txt"];
const LAST_LEVEL = "tilehit.level";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("window"));
const chooser = /** @type {HTMLInputElement} */ (element("chooser"));

/** @param {string} text */
function notify(text) {
  element("notice").textContent = text;
}
addEventListener("error", (event) => notify(event.message));
addEventListener("unhandledrejection", (event) => notify(event.reason.message ?? String(event.reason)));
files.events.addEventListener("error", (event) => {
  notify(`The browser won't keep your work, so download it soon: ${/** @type {ErrorEvent} */ (event).message}`);
});

// Two tabs would write over each other's files. The lock is held until this one closes.
if (navigator.locks) {
  notify("tilehit is open in another tab. It starts here when that closes.");
  await new Promise((granted) => navigator.locks.request("tilehit", () => new Promise(granted)));
}
notify("Loading…");
await Promise.all([init({ module_or_path: new URL("tilehit_bg.wasm", import.meta.url) }), files.load()]);
export const studio = await Studio.start(canvas, localStorage.getItem(LAST_LEVEL));
notify("");
canvas.focus();

/** A level that couldn't be read, and may only lack a file. */
let waiting = "";

/** @param {string} path */
function open(path) {
  waiting = studio.open(path) ? "" : path;
  canvas.focus();
}

/** The stored files that the open level is made of. */
function usedFiles() {
  return [...new Set(studio.paths().flatMap((path) => files.find(path) ?? []))];
}

/** @param {import("./transfer.js").Chosen[]} chosen */
async function receive(chosen) {
  // A file that comes without its folder is a new version of the level's file of that name.
  const before = usedFiles();
  const placed = chosen.map(({ path, file }) => {
    const namesakes = before.filter((used) => files.nameOf(used.path) === path.toLowerCase());
    return { path: namesakes.length === 1 ? namesakes[0].path : path, file };
  });
  const paths = await take(placed);
  if (waiting) open(waiting);

  // The window notices a new version of any file that it uses, and keeps the edits over it.
  const used = usedFiles().map((file) => file.path);
  if (paths.some((path) => used.includes(path))) return;
  const levels = LEVELS.flatMap((type) => paths.filter((path) => path.toLowerCase().endsWith(`.${type}`)));
  const path = levels[0] ?? (waiting ? undefined : paths[0]);
  if (path) open(path);
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

/** @param {files.StoredFile} file */
function rowOf(file) {
  const row = document.createElement("li");
  const forget = () => {
    if (!file.isEdited || confirm(`${file.path} was edited here. Remove it?`)) files.remove(file.path);
  };
  row.append(
    Object.assign(document.createElement("span"), { textContent: file.path + (file.isEdited ? " (edited)" : "") }),
    button("Open", () => open(file.path)),
    button("Get", () => download(file)),
    button("Remove", forget),
  );
  return row;
}

let isListStale = true;
files.events.addEventListener("change", () => (isListStale = true));

setInterval(() => {
  document.title = studio.title();
  if (element("message").textContent !== studio.message()) element("message").textContent = studio.message();
  if (isListStale) element("files").replaceChildren(...files.list().map(rowOf));
  isListStale = false;
  localStorage.setItem(LAST_LEVEL, studio.path() ?? "");
}, 200);

element("add").onclick = () => chooser.click();
chooser.onchange = async () => {
  await receive([...(chooser.files ?? [])].map((file) => ({ path: file.name, file })));
  chooser.value = "";
};

element("download").onclick = () => {
  canvas.focus();
  if (!studio.save()) return;
  const own = [studio.path(), `${studio.path()}.tilehit.toml`].map((path) => files.find(path ?? ""));
  usedFiles().filter((file) => file.isEdited || own.includes(file)).forEach(download);
};

// These come before the toolkit's own handlers, which know no folders.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  const handle = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop" && event.dataTransfer) dropped(event.dataTransfer).then(receive);
  };
  addEventListener(type, handle, { capture: true });
}

/** Whether leaving the page just now would lose anything. */
export function isAtRisk() {
  return files.isBehind() || studio.isBackupBehind();
}

addEventListener("beforeunload", (event) => {
  if (isAtRisk()) event.preventDefault();
});
