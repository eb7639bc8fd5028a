import { Dices } from "lucide";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../../base/text.js";
import { parseMazeCommand, type Setup } from "../../../maze/formats/setup.js";
import { STYLES } from "../../../maze/protocol/style.js";
import { DEFAULT_LAYOUT, LAYOUTS } from "../../../maze/rules/layouts/layout.js";
import { makeParameters, type Parameters } from "../../../maze/rules/parameters.js";
import { Button } from "../../ui/controls.js";
import { type Arena, FIRST_PARAMETERS } from "../state/arena.js";
import { AGENTS } from "../state/place.js";
import { focusBoard } from "./focus.js";

const SEEDS_ROLLED = 100_000;
const REFUSAL = "Cannot make this maze";

/** Chooses the maze, its layout, its monsters' style and the agent. */
export function SetupForm({ arena }: { readonly arena: Arena }): VNode {
  const { notices } = arena;
  const { setup } = arena.shown.value;
  const { style = "classic" } = setup;
  const { parameters, layout = DEFAULT_LAYOUT } = "parameters" in setup ? setup : {};
  const enter = (make: () => Setup, done?: () => void): void =>
    void notices.attempt(REFUSAL, () => {
      arena.enter(make());
      done?.();
    });
  // A refusal is out of date once another maze, or the other page, is on screen.
  useLayoutEffect(() => () => notices.withdraw(REFUSAL), [setup]);
  const form = useRef<HTMLFormElement>(null);
  /** The maze that the field names. With nothing typed, a drawn maze stays. */
  const typed = (): Setup => {
    const text = new FormData(form.current ?? undefined).get("parameters") as string;
    return text.trim() === "" && !parameters ? setup : { style, layout, ...parseMazeCommand(text) };
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    enter(typed, focusBoard);
  };
  const roll = (): void => {
    const seed = Math.floor(Math.random() * SEEDS_ROLLED);
    enter(
      () => ({ style, layout, parameters: { ...(parameters ?? FIRST_PARAMETERS), seed } }),
      focusBoard,
    );
  };
  return (
    <form ref={form} class="setup" onSubmit={submit}>
      <div class="row">
        <label class="field" title="Monsters, jugs, juice in the flask, moves per refill, seed">
          <span>M J F R S</span>
          <ParametersInput setup={setup} />
        </label>
        <button class="button" type="submit">
          Go
        </button>
        <Button label="New maze" icon={Dices} look="tight" onClick={roll} />
      </div>
      <small class="meaning">{parameters && describe(parameters)}</small>
      <div class="row choices">
        {parameters && (
          <Choice
            label="Layout"
            value={layout}
            options={LAYOUTS}
            onChoose={(layout) => enter(() => ({ ...typed(), layout }))}
          />
        )}
        <Choice
          label="Monsters"
          value={style}
          options={STYLES}
          onChoose={(style) => enter(() => ({ ...typed(), style }))}
        />
        {arena.mode.value === "watch" && (
          <Choice
            label="Agent"
            value={arena.agent.value}
            options={AGENTS}
            onChoose={(agent) =>
              void notices.attempt(REFUSAL, () => arena.chooseAgent(agent, typed()))
            }
          />
        )}
      </div>
    </form>
  );
}

interface ChoiceProps<T> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly T[];
  readonly onChoose: (value: T) => void;
}

/** A list that keeps the focus only while it is worked by keys. */
function Choice<T extends string>({ label, value, options, onChoose }: ChoiceProps<T>): VNode {
  const byKeys = useRef(false);
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={value}
        onPointerDown={() => (byKeys.current = false)}
        onKeyDown={() => (byKeys.current = true)}
        onChange={({ currentTarget }) => {
          const chosen = currentTarget.value as T;
          // If the choice is refused, the list must go on showing the one in force.
          currentTarget.value = value;
          onChoose(chosen);
          if (!byKeys.current) focusBoard();
        }}
      >
        {options.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function describe({ monsters, jugs, flask, refill }: Parameters): string {
  return `${counted(monsters, "monster")}, ${counted(jugs, "jug")}, ${flask} juice, refill ${refill}`;
}

/** Keeps what is typed, right or wrong, until another maze is entered. */
function ParametersInput({ setup }: { readonly setup: Setup }): VNode {
  const text = "parameters" in setup ? makeParameters(setup.parameters) : "";
  const [typed, setTyped] = useState(text);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    setTyped(text);
    // A dropped file leaves the focus where it was.
    if (document.activeElement === input.current) focusBoard();
  }, [setup]);
  return (
    <input
      ref={input}
      name="parameters"
      value={typed}
      placeholder="a maze file"
      autocomplete="off"
      autocapitalize="off"
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
    />
  );
}
