import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import "../styles/text-box.css";

interface Props {
  readonly label: string;
  readonly text: string;
  /** The id of the element that describes the box. */
  readonly describedBy: string;
  readonly isFaulty: boolean;
  readonly faultyLine?: number;
  readonly onType: (text: string) => void;
  readonly onFocus?: () => void;
}

const LINE_PIXELS = 16;
/** More than the tallest screen shows. */
const NUMBERS_DRAWN = 140;

/** A text area with its lines numbered. Only the numbers in view exist. */
export function TextBox(props: Props): VNode {
  const { label, text, describedBy, isFaulty, faultyLine, onType, onFocus } = props;
  const [top, setTop] = useState(0);
  const count = useMemo(() => text.split("\n").length, [text]);
  const first = Math.floor(top / LINE_PIXELS);
  const lines = Array.from(
    { length: Math.min(NUMBERS_DRAWN, count - first) },
    (_, at) => first + at + 1,
  );
  const style = { "--digits": String(count).length, "--leading": `${LINE_PIXELS}px` };
  return (
    <div class="text-box" style={style}>
      <div class="numbers" aria-hidden>
        <div style={{ translate: `0 ${first * LINE_PIXELS - top}px` }}>
          {lines.map((line) => (
            <div key={line} class={line === faultyLine ? "faulty" : undefined}>
              {line}
            </div>
          ))}
        </div>
      </div>
      <textarea
        aria-label={label}
        aria-invalid={isFaulty}
        aria-describedby={describedBy}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onFocus={onFocus}
        onInput={({ currentTarget }) => onType(currentTarget.value)}
        onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      />
    </div>
  );
}
