// Preloaded into a command, so that it writes its peak memory in kilobytes to descriptor 3.
if (require("node:worker_threads").isMainThread)
  process.on("exit", () => require("node:fs").writeSync(3, `${process.resourceUsage().maxRSS}`));
