// Every test file in one process, which then starts one browser.

import { readdirSync } from "node:fs";

const names = readdirSync(new URL(".", import.meta.url)).filter((it) => it.endsWith(".test.js"));
const imports = names.sort().map((name) => `import "${new URL(name, import.meta.url)}";`);
// All in one import, since the runner closes the browser as soon as it has no test in hand.
await import(`data:text/javascript,${encodeURIComponent(imports.join(""))}`);
