/** All that is known of the move about to be made, uncut. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { printable, splitLines } from "../../../base/text.js";
import { makeReply } from "../../../maze/protocol/reply.js";
import { makeSight } from "../../../maze/protocol/sight.js";
import { look } from "../../../maze/rules/game.js";
import type { Recording } from "../state/recording.js";

const RESCUE_REPLIES_SHOWN = 8;

export function MoveDetail({ recording }: { readonly recording: Recording }): VNode {
  const { game, next, mind, rescue } = recording.moment.value;
  const move = game.moves + 1;
  const fault = next ? undefined : recording.fault.value;
  const errors = recording.history.errors.at(move);

  // A traceback names its exception last.
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    text.current?.scrollTo(0, fault === undefined ? 0 : text.current.scrollHeight);
  }, [recording, move, fault]);

  return (
    <section class="detail card" aria-label="This move">
      <div class="row">
        <h2>
          {next || fault !== undefined ? `Move ${move}` : "No further move"}
          {next && <code>{makeReply({ ...next.reply, note: undefined })}</code>}
        </h2>
        {game.outcome === "playing" && (
          <code class="sight" title="Sight line">
            {makeSight(look(game))}
          </code>
        )}
      </div>
      <div ref={text} class="said" role="group" aria-label="What was said" tabIndex={0}>
        {rescue && (
          <p class="rescue">
            The last chance. This survives: <code>{describeRescue(rescue)}</code>
          </p>
        )}
        {next?.reply.note && <p>{printable(next.reply.note)}</p>}
        {fault !== undefined && <pre class="fault">{asText(splitLines(fault))}</pre>}
        {errors.length > 0 && (
          <>
            <small>Standard error</small>
            <pre>{asText(errors)}</pre>
          </>
        )}
      </div>
      {mind.styles && <Styles chances={mind.styles} />}
    </section>
  );
}

function describeRescue(replies: readonly string[]): string {
  const shown = replies.slice(0, RESCUE_REPLIES_SHOWN).join(" ");
  return replies.length > RESCUE_REPLIES_SHOWN ? `${shown} …` : shown;
}

/** Keeps line breaks and tabs, and spells out any other control character. */
function asText(lines: readonly string[]): string {
  return lines.map((line) => line.split("\t").map(printable).join("\t")).join("\n");
}

function Styles({ chances }: { readonly chances: Readonly<Record<string, number>> }): VNode {
  return (
    <div class="styles">
      <small>The style of monster that it thinks it faces</small>
      {Object.entries(chances).map(([style, chance]) => (
        <label key={style}>
          <small>
            {style} {Math.round(100 * chance)}%
          </small>
          <progress value={chance} />
        </label>
      ))}
    </div>
  );
}
