import type { Memory } from "../stores/memory.js";
import { START, type Task } from "../task/task.js";
import { SLICE, type Work } from "../work.js";

/** A graph whose nodes are numbered from 0, and whose arcs are some of the edges out of each node's place. */
export interface Graph {
  place(node: number): number;
  /** The node that an edge leads to, or -1 if it is no arc. */
  step(node: number, edge: number): number;
  /** Is given each component, after all that it leads to. */
  close(members: number[]): Work;
}

/** In place of the order of a node whose component is closed. It lowers no low link. */
const CLOSED = 2 ** 30;

/** Tarjan's algorithm for strongly connected components, which can go on from one root after another. */
export class Tarjan {
  /** Two numbers a node: its place in the order of visits, and its low link. 0 is not visited. */
  private links: Int32Array;
  private visits = 0;

  constructor(
    private readonly task: Task,
    private readonly memory: Memory,
    private readonly graph: Graph,
  ) {
    this.links = memory.ints(64);
  }

  /** Closes the component of a node that is in none yet, and all that it leads to. */
  *from(root: number): Work {
    const { task, graph } = this;
    const [path, nextEdges, unplaced]: number[][] = [[], [], []];
    const visit = (node: number): void => {
      if (2 * node >= this.links.length) this.links = this.memory.grow(this.links, 2 * node + 2);
      this.links[2 * node] = this.links[2 * node + 1] = ++this.visits;
      unplaced.push(node);
      path.push(node);
      nextEdges.push(task.firstEdge(graph.place(node)));
    };
    visit(root);
    for (let steps = 1; path.length > 0; steps++) {
      if (steps % (4 * SLICE) === 0) yield SLICE;
      const { links } = this;
      const top = path.length - 1;
      const node = path[top];
      if (nextEdges[top] < task.expand(graph.place(node))) {
        const next = graph.step(node, nextEdges[top]++);
        if (next < 0) continue;
        if (2 * next >= links.length || links[2 * next] === 0) visit(next);
        else links[2 * node + 1] = Math.min(links[2 * node + 1], links[2 * next]);
        continue;
      }
      path.pop();
      nextEdges.pop();
      if (links[2 * node + 1] === links[2 * node]) {
        const members = unplaced.splice(unplaced.lastIndexOf(node));
        for (const member of members) links[2 * member] = CLOSED;
        yield* graph.close(members);
      } else {
        const parent = 2 * path[top - 1] + 1;
        links[parent] = Math.min(links[parent], links[2 * node + 1]);
      }
    }
  }
}

/**
 * For each place that an edge enters, its component under some edges of a whole task. They are numbered
 * from 1, and none of those edges leads to a lower one. Any other fact has 0.
 */
export function* componentsOf(
  task: Task,
  memory: Memory,
  isUsed: (edge: number) => boolean,
): Work<Int32Array> {
  const components = memory.ints(task.factCount);
  const scratch = memory.part();
  let count = 0;
  const tarjan = new Tarjan(task, scratch, {
    place: (node) => node,
    step: (_, edge) => (isUsed(edge) ? task.target(edge) : -1),
    *close(members) {
      count++;
      for (const place of members) components[place] = count;
      yield members.length / 8;
    },
  });
  for (let place = START; place < task.factCount; place++)
    if (components[place] === 0 && (place === START || task.firstInto(place) >= 0))
      yield* tarjan.from(place);
  scratch.free();
  for (let fact = 0; fact < components.length; fact++)
    if (components[fact] > 0) components[fact] = count + 1 - components[fact];
  return components;
}
