/** The engine behind the Python package: a line of JSON in, a line out. The first configures it. */
import { createInterface } from "node:readline";
import { InputError } from "../../base/errors.js";
import { Environment } from "../../maze/api/environment.js";

let environment: Environment | undefined;

function answer(line: string): object {
  try {
    if (environment) return { games: environment.serve(line) };
    environment = new Environment(line);
    return { games: [] };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

// Ctrl-C is for the Python program, which may catch it and go on; we end with our input.
process.on("SIGINT", () => undefined);
process.stdout.on("error", () => process.exit());
createInterface({ input: process.stdin }).on("line", (line) => {
  process.stdout.write(`${JSON.stringify(answer(line))}\n`);
});
