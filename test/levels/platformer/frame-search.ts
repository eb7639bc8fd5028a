/** The platformer's rules as the manual states them, searched one frame and one pixel at a time. */
const CELL = 12;
const RUN = 3;
const TINY = 1e-6;

/** Whether a level can be finished and has a softlock. Undefined if it has more than `most` states. */
export function frameSearch(
  level,
  { body: [width, height], gravity, jump, fall, shortHops, airJumps, edges },
  most = 60_000,
) {
  const [columns, rows] = [level[0].length, level.length];
  const coins = [...level.join("")].flatMap((symbol, cell) => (symbol === "*" ? cell : []));
  const wrap = (value, size) => (edges.sides === "wrap" ? (value + size) % size : value);
  const symbolAt = (x, y, key) => {
    if (x < 0 || x >= columns) return edges.sides === "wall" ? "#" : ".";
    if (y < 0) return edges.top === "wall" ? "#" : ".";
    if (y >= rows) return edges.bottom === "wall" ? "#" : "^";
    const symbol = level[y][x];
    return "DN".includes(symbol) ? ((symbol === "D") === key ? "." : "#") : symbol;
  };
  const span = (from, size) => {
    const all = [];
    for (let at = Math.floor((from + TINY) / CELL); at * CELL < from + size - TINY; at++)
      all.push(at);
    return all;
  };
  const has = (xs, ys, key, symbols) =>
    xs.some((x) => ys.some((y) => symbols.includes(symbolAt(wrap(x, columns), y, key))));

  /** The positions that a frame's first step allows. A door that has shut on the body stops nothing. */
  function across({ x, y, key }) {
    const all = [x];
    for (const side of [-1, 1]) {
      for (let to = x + side; Math.abs(to - x) <= RUN; to += side) {
        const fresh = span(to, width).filter((it) => !span(to - side, width).includes(it));
        const beyond = Math.max(-to - width / 2, to + width / 2 - columns * CELL);
        if (
          has(fresh, span(y - height, height), key, "#") ||
          (edges.sides === "exit" && beyond > 1)
        )
          break;
        all.push(wrap(to, columns * CELL));
      }
    }
    return all;
  }

  function after({ y, key, taken }, x, speed, jumps) {
    speed = Math.min(fall, speed + gravity[speed < 0 ? 0 : 1]);
    let [to, onFloor] = [y + speed, false];
    const xs = span(x, width);
    if (speed > 0) {
      const row = span(y, speed).find((it) => it * CELL > y - TINY && has(xs, [it], key, "#-"));
      if (row !== undefined) [to, speed, onFloor, jumps] = [row * CELL, 0, true, airJumps];
    } else {
      const row = span(to - height, -speed).findLast(
        (it) => (it + 1) * CELL < y - height + TINY && has(xs, [it], key, "#"),
      );
      if (row !== undefined) [to, speed] = [(row + 1) * CELL + height, 0];
    }
    const ys = span(to - height, height);
    if (has(xs, ys, key, "^") || (to > rows * CELL + TINY && edges.bottom === "deadly"))
      return "dead";
    for (const [bit, cell] of coins.entries())
      if (
        xs.some((it) => wrap(it, columns) === cell % columns) &&
        ys.includes(Math.floor(cell / columns))
      )
        taken |= 1 << bit;
    const isOut = edges.sides === "exit" && (x + width / 2 < 0 || x + width / 2 > columns * CELL);
    const endsAnywhere = edges.sides !== "exit" && !level.join("").includes("G");
    if (taken === 2 ** coins.length - 1 && (isOut || endsAnywhere || has(xs, ys, key, "G")))
      return "finished";
    return { x, y: to, speed, jumps, onFloor, taken, key: key || has(xs, ys, key, "k") };
  }

  const row = level.findIndex((it) => it.includes("@"));
  const x = Math.floor((level[row].indexOf("@") + 0.5) * CELL - width / 2);
  const first = {
    x,
    y: (row + 1) * CELL,
    speed: 0,
    jumps: airJumps,
    onFloor: false,
    taken: 0,
    key: false,
  };
  const keyOf = (it) =>
    typeof it === "string"
      ? it
      : `${it.x} ${it.y.toFixed(4)} ${it.speed.toFixed(4)} ${it.jumps} ${it.onFloor} ${it.taken} ${it.key}`;
  const nodes = new Map([[keyOf(first), { state: first, into: [] }]]);
  for (const node of nodes.values()) {
    if (nodes.size > most) return undefined;
    const { state } = node;
    if (typeof state === "string") continue;
    const { speed, jumps, onFloor } = state;
    const choices = [[speed, jumps]];
    if (onFloor || jumps > 0) choices.push([-jump, onFloor ? jumps : jumps - 1]);
    if (shortHops && speed < 0) choices.push([0, jumps]);
    for (const to of across(state)) {
      for (const choice of choices) {
        const next = after(state, to, ...choice);
        const key = keyOf(next);
        if (!nodes.has(key)) nodes.set(key, { state: next, into: [] });
        nodes.get(key).into.push(node);
      }
    }
  }
  const safe = new Set(["dead", "finished"].flatMap((it) => nodes.get(it) ?? []));
  for (const node of safe) for (const earlier of node.into) safe.add(earlier);
  return { finishes: nodes.has("finished"), softlock: safe.size < nodes.size };
}
