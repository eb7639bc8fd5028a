import { runGetaway } from "../getaway.js";
import { mazeCommands } from "../maze/index.js";
import { officeCommands } from "../office/index.js";

await runGetaway({
  "Office and levels:": officeCommands,
  "Maze:": mazeCommands,
  "Browser:": { web: () => import("../web.js") },
  "Contests:": { "export-problem": () => import("../export/export-problem.js") },
});
