// The plainest of web hosts, for the folder that `bindings/wasm/build` writes.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/a%20course/sudoku/";
/** WebAssembly's is left out on purpose. @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** The files that were asked for. @type {string[]} */
  requests = [];
  /** Changes a file on its way out. @type {(name: string, bytes: Buffer) => Buffer | string} */
  alter = (_, bytes) => bytes;
  /** Which file a name stands for. @type {(name: string) => string} */
  locate = (name) => name;
  /** As many hosts have it. */
  cacheControl = "max-age=3600";
  address = "";
  server = createServer(async ({ url = "" }, response) => {
    const name = url.startsWith(PATH) ? url.slice(PATH.length).split("?")[0] || "index.html" : "";
    this.requests.push(name || url);
    try {
      const bytes = this.alter(name, await readFile(join(this.folder, this.locate(name))));
      const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
      response
        .writeHead(200, { "content-type": type, "cache-control": this.cacheControl })
        .end(bytes);
    } catch {
      response.writeHead(404, { "content-type": "text/html" }).end("<title>Not found</title>");
    }
  });

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.server.address());
    this.address = `http://127.0.0.1:${port}${PATH}`;
    return this;
  }

  stop = async () => {
    this.server.close();
    this.server.closeAllConnections();
  };
}
