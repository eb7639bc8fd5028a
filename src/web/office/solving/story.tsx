import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { eventsOf } from "../../../levels/explain/story.js";
import { capitalized } from "../editing/meanings.js";
import type { Office } from "../office.js";

/** What the plan on the stage takes and opens, to be stepped through, and then what stays shut. */
export function Story({ office }: { readonly office: Office }): VNode | null {
  const { analysis, editor, playhead } = office;
  const { plan } = office.script.value;
  const events = useMemo(() => eventsOf(editor.map.peek(), plan), [plan]);
  const problems = analysis.checked.value?.report.problems ?? [];
  const criterion = office.wayIn.value?.length ? "softlock" : "plan";
  const { evidence } = problems.find((it) => it.criterion === criterion) ?? {};
  // The verdict gives the first reason for no plan, and the list of actions the way in.
  const ending = evidence?.sentences.slice(criterion === "plan" ? 1 : 0) ?? [];
  const shut = ending.filter((it) => !it.startsWith("Effort "));
  const current = events.findLastIndex(({ steps }) => steps <= playhead.step.value);
  if (events.length + shut.length === 0) return null;
  return (
    <section class="story card" aria-label="Story" tabIndex={0}>
      <ol>
        {events.map(({ steps, text }, at) => (
          <li key={at}>
            <button
              type="button"
              aria-current={at === current ? "step" : undefined}
              onClick={() => playhead.glideTo(steps)}
            >
              {capitalized(text)}
            </button>
          </li>
        ))}
      </ol>
      {shut.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </section>
  );
}
