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
      { path: "^src/(base|office|maze|web)/" },
      { dependencyTypes: ["core"] },
    ),
    forbid("base-stands-alone", { path: "^src/base/" }, { path: "^src/(?!base/)" }),
    forbid("office-stands-alone", { path: "^src/office/" }, { path: "^src/(?!base/|office/)" }),
    forbid("maze-stands-alone", { path: "^src/maze/" }, { path: "^src/(?!base/|maze/)" }),
    forbid(
      "rules-know-no-search",
      { path: "^src/office/rules/" },
      { path: "^src/office/(?!rules/)" },
    ),
    forbid(
      "formats-know-only-rules",
      { path: "^src/office/formats/" },
      { path: "^src/office/(?!rules/|formats/)" },
    ),
    forbid(
      "search-knows-no-tools",
      { path: "^src/office/search/" },
      { path: "^src/office/(?!rules/|search/)" },
    ),
    mazeRoom("protocol", []),
    mazeRoom("agent", ["protocol"]),
    mazeRoom("rules", ["protocol"]),
    mazeRoom("formats", ["protocol", "rules"]),
    mazeRoom("referee", ["protocol", "rules", "formats"]),
    mazeRoom("judging", ["protocol", "rules", "formats", "referee"]),
    mazeRoom("api", ["protocol", "agent", "rules", "formats", "referee", "judging"]),
    forbid("node-knows-no-front-end", { path: "^src/node/" }, { path: "^src/(cli|web)/" }),
    forbid("web-is-static", { path: "^src/web/" }, { path: "^src/(cli|node)/" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
