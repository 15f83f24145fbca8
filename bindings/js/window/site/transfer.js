// Files from the user's disk, and back to it.

import * as files from "./files.js";

/** As for a file on a disk. */
const MAX_FILE_BYTES = 384 << 20;
const MAX_FILES = 5000;

/** @typedef {{ path: string, file: File }} Chosen */

/**
 * All the files of a drop, with those in its folders.
 * @param {DataTransfer} transfer
 */
export async function dropped(transfer) {
  /** @type {Chosen[]} */
  const chosen = [];
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (const item of transfer.items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) chosen.push({ path: file.name, file });
  }
  for (const entry of entries) {
    if (entries.length > MAX_FILES) throw new Error(`Drop at most ${MAX_FILES} files at a time.`);
    if (entry.isFile) {
      const leaf = /** @type {FileSystemFileEntry} */ (entry);
      chosen.push({ path: entry.fullPath, file: await new Promise(leaf.file.bind(leaf)) });
    } else {
      entries.push(...(await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry))));
    }
  }
  return chosen;
}

/** @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const [reader, children] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (batch.length === 0) return children;
    children.push(...batch.filter((child) => !child.name.startsWith(".")));
  }
}

/**
 * Stores files, and returns the paths of those that it took.
 * @param {Chosen[]} chosen
 */
export async function take(chosen) {
  const large = chosen.find(({ file }) => file.size > MAX_FILE_BYTES);
  if (large) throw new Error(`${large.path} is larger than the limit of ${MAX_FILE_BYTES >> 20} MiB.`);
  const wanted = chosen.filter(
    ({ path }) => !files.find(path)?.isEdited || confirm(`${path} was edited here. Replace it?`),
  );
  // All at once, so that the window never reads half of a set.
  const contents = await Promise.all(wanted.map(({ file }) => file.arrayBuffer()));
  wanted.forEach(({ path }, index) => files.put(path, new Uint8Array(contents[index]), false));
  return wanted.map(({ path }) => files.tidy(path));
}

/** @param {files.StoredFile} file */
export function download({ path, bytes }) {
  const link = document.createElement("a");
  link.download = path.slice(path.lastIndexOf("/") + 1);
  // With a type that it knows, a browser adds that type's extension.
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
