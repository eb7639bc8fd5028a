import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { InputError, messageOf } from "../base/errors.js";
import { systemCode } from "../system/files/errors.js";
import { packagePath } from "../system/package.js";

const HOST = "127.0.0.1";

const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: "another program is using it",
  EACCES: "permission denied",
};

/** Serves the built app to this computer only, until the process ends. Returns its address. */
export async function serveApp(port: number): Promise<string> {
  const folder = packagePath("dist/web");
  if (!existsSync(folder))
    throw new InputError("no-app", "the app is not built; run npm run build");
  // sirv lists the folder once and answers from that list, so no request can name another file.
  const files = sirv(folder, { etag: true, maxAge: 0 });
  const server = createServer((request, response) => {
    // The files are small, and sirv throws at a range that runs backward.
    delete request.headers.range;
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.method === "GET" || request.method === "HEAD") files(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  });
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    const cause = CAUSES[systemCode(error) ?? ""] ?? messageOf(error);
    throw new InputError(
      "port",
      `cannot listen on port ${port}: ${cause}; --port 0 picks a free one`,
    );
  }
  const bound = server.address() as AddressInfo;
  return `http://${bound.address}:${bound.port}/`;
}
