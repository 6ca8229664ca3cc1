// The site's worker as a module for Node, which would take a file that ends in `.js` for a script.

import { readFileSync } from "node:fs";

const source = readFileSync(new URL("../../editor/hosts/browser/worker.js", import.meta.url));

const address = `data:text/javascript;base64,${source.toString("base64")}`;

export const { instantiate, startLibrary, unpackLibrary } = await import(address);
