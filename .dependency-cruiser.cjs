/** The layers of docs/architecture.md, as rules. */
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

/** A folder of src/maze/ may import only itself, src/base/ and the folders that are listed. */
const mazeRoom = (room, allowed) =>
  forbid(
    `maze-${room}-imports`,
    { path: `^src/maze/${room}/` },
    { path: `^src/maze/(?!(${[room, ...allowed].join("|")})/)` },
  );

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid(
      "core-is-free-of-node",
      { path: "^src/(base|levels|maze|web)/" },
      { dependencyTypes: ["core"] },
    ),
    forbid("base-stands-alone", { path: "^src/base/" }, { path: "^src/(?!base/)" }),
    forbid("levels-stands-alone", { path: "^src/levels/" }, { path: "^src/(?!base/|levels/)" }),
    forbid("maze-stands-alone", { path: "^src/maze/" }, { path: "^src/(?!base/|maze/)" }),
    forbid(
      "rules-know-no-search",
      { path: "^src/levels/rules/" },
      { path: "^src/levels/(?!rules/)" },
    ),
    forbid(
      "formats-know-only-rules",
      { path: "^src/levels/formats/" },
      { path: "^src/levels/(?!rules/|formats/)" },
    ),
    forbid(
      "search-knows-no-tools",
      { path: "^src/levels/search/" },
      { path: "^src/levels/(?!rules/|search/)" },
    ),
    mazeRoom("protocol", []),
    mazeRoom("agent", ["protocol"]),
    mazeRoom("rules", ["protocol"]),
    mazeRoom("formats", ["protocol", "rules"]),
    mazeRoom("referee", ["protocol", "rules", "formats"]),
    mazeRoom("judging", ["protocol", "rules", "formats", "referee"]),
    mazeRoom("api", ["protocol", "agent", "rules", "formats", "referee", "judging"]),
    forbid("system-stands-alone", { path: "^src/system/" }, { path: "^src/(?!base/|system/)" }),
    forbid(
      "agents-know-no-grading",
      { path: "^src/agents/" },
      { path: "^src/(grading|contests)/" },
    ),
    forbid("front-ends-are-last", { path: "^src/(?!cli/|web/)" }, { path: "^src/(cli|web)/" }),
    forbid("web-is-static", { path: "^src/web/" }, { path: "^src/(?!base/|levels/|maze/|web/)" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
