import { runGetaway } from "../getaway.js";
import { mazeCommands } from "../maze/index.js";
import { levelCommands } from "../levels/index.js";

await runGetaway({
  "Office and levels:": levelCommands,
  "Maze:": mazeCommands,
  "Browser:": { web: () => import("../web.js") },
  "Contests:": { "export-problem": () => import("../export/export-problem.js") },
});
