import { serveApp } from "./web-server.js";
import { wholeNumber } from "./arguments.js";
import { defineCommand } from "./program.js";
import { note, print, unreadWrites } from "./terminal.js";

export const command = defineCommand(
  "web",
  "Serve the browser app on 127.0.0.1, and print its address.",
  "getaway web",
  "getaway web --port 0",
)
  .option("--port <N>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65_535), 8417)
  .action(async ({ port }: { readonly port: number }) => {
    print(await serveApp(port));
    if (unreadWrites() > 0) process.exit();
    if (process.stderr.isTTY) note("Open that address in a browser. Ctrl-C stops the server.");
  });
