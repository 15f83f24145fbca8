// `npm run build-window` copies this package beside the page.

export * from "idb-keyval";
