// Serves this folder to this machine alone, and prints the address of one of its pages.

import { createServer } from "node:http";

import sirv from "sirv";

const files = sirv(".", { dev: true });
createServer(files).listen(8080, "127.0.0.1", () => console.log(`http://127.0.0.1:8080/${process.argv[2]}`));
