import { Dices } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../base/text.js";
import type { BundledName } from "../../../maze/agent/bundled.js";
import { parseMazeCommand, type Setup } from "../../../maze/formats/setup.js";
import { STYLES } from "../../../maze/protocol/style.js";
import { makeParameters, type Parameters, parseStyle } from "../../../maze/rules/parameters.js";
import type { App } from "../../state/app.js";
import { Button } from "../../ui/controls.js";
import { FIRST_PARAMETERS } from "../state/arena.js";

/** Named here, so that the agents' code stays in the worker. */
const AGENTS: readonly BundledName[] = ["escape2", "escape2 --plain", "sample_escape2"];
const SEEDS_ROLLED = 100_000;

/** Chooses the maze, its monsters' style and the agent. */
export function SetupForm({ app: { arena, notices } }: { readonly app: App }): VNode {
  const { source, history } = arena.shown.value;
  const { style } = history.latest.maze;
  const parameters = "parameters" in source ? source.parameters : undefined;
  const enter = (make: () => Setup): void =>
    void notices.attempt("Cannot make this maze", () => arena.enter(make()));
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const { value } = (event.currentTarget as HTMLFormElement).elements.namedItem(
      "parameters",
    ) as HTMLInputElement;
    enter(() => ({ style, ...parseMazeCommand(value) }));
    if (arena.shown.peek().source !== source) focusBoard();
  };
  const rolled = (): Parameters => ({
    ...(parameters ?? FIRST_PARAMETERS),
    seed: Math.floor(Math.random() * SEEDS_ROLLED),
  });
  const byPointer = useRef(false);
  const text = parameters ? makeParameters(parameters) : "";
  return (
    <form class="setup" onSubmit={submit}>
      <label class="field" title="Monsters, jugs, juice in the flask, moves per refill, seed">
        <span>M J F R S</span>
        <ParametersInput text={text} />
      </label>
      <button class="button" type="submit">
        Go
      </button>
      <Button
        label="New maze"
        icon={Dices}
        look="tight"
        onClick={() => enter(() => ({ parameters: rolled(), style }))}
      />
      <small class="meaning">{parameters && describe(parameters)}</small>
      <label class="field">
        {" "}
        <span>Monsters</span>
        <select
          value={style}
          onPointerDown={() => (byPointer.current = true)}
          onKeyDown={() => (byPointer.current = false)}
          onChange={({ currentTarget }) => {
            enter(() => ({ ...source, style: parseStyle(currentTarget.value) }));
            if (byPointer.current) focusBoard();
          }}
        >
          {STYLES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {arena.mode.value === "watch" && (
        <label class="field">
          <span>Agent</span>
          <select
            value={arena.agent.value}
            onChange={({ currentTarget }) =>
              (arena.agent.value = currentTarget.value as BundledName)
            }
          >
            {AGENTS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
    </form>
  );
}

/** While a field has the focus, the arrow keys would change it and not move the player. */
function focusBoard(): void {
  document.querySelector<HTMLElement>("[role=application]")?.focus();
}

function describe({ monsters, jugs, flask, refill }: Parameters): string {
  return `${counted(monsters, "monster")}, ${counted(jugs, "jug")}, ${flask} juice, refill ${refill}`;
}

/** Keeps what is typed, right or wrong, until another maze is entered. */
function ParametersInput({ text }: { readonly text: string }): VNode {
  const [typed, setTyped] = useState(text);
  useLayoutEffect(() => setTyped(text), [text]);
  return (
    <input
      name="parameters"
      value={typed}
      placeholder="a maze file"
      autocomplete="off"
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
    />
  );
}
