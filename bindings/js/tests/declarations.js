// Lists what the built package declares. Run as a program, it prints that, to be frozen as release-N.txt.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** What the generated module declares for index.js alone. */
const INTERNAL = /^export (class Reading|(interface|type|function|default function) (Init|SyncInit|initSync|__wbg))/;

/** A line for each export, and for each of its members, so that classes and options may grow. */
export function* declarations() {
  for (const file of ["index.d.ts", "tilehit.d.ts"]) {
    const text = readFileSync(new URL(`../dist/${file}`, import.meta.url), "utf8");
    for (const declaration of text.replace(/\/\*.*?\*\//gs, "").split(/^(?=export )/m)) {
      const [head, ...members] = declaration.split("\n").map((line) => line.trim()).filter(Boolean);
      if (!head || INTERNAL.test(head)) continue;
      const [, names] = head.match(/^export \{ (.*) \}/) ?? [];
      const name = head.match(/(?:class|function|interface|type) (\w+)/)?.[1];
      yield* names ? names.split(", ").map((name) => `export ${name}`) : [head];
      yield* members.filter((line) => /\w/.test(line)).map((line) => `${name}: ${line}`);
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log([...declarations()].join("\n"));
