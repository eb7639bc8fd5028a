import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../state/numbers.js";
import { dispatchKey } from "./hooks.js";

interface Props {
  readonly label: string;
  readonly headings: readonly string[];
  readonly count: number;
  /** The index of the marked row. Outside the list, none is marked. */
  readonly current: number;
  readonly cells: (index: number) => ComponentChildren;
  readonly onPick: (index: number) => void;
}

const ROW_PIXELS = 30;
const ROWS_DRAWN = 48;

/** A list that may have a million rows, so only those in view exist. */
export function StepList({ label, headings, count, current, cells, onPick }: Props): VNode {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    const element = list.current as HTMLDivElement;
    const at = current * ROW_PIXELS;
    const room = element.clientHeight / 3;
    element.scrollTop = clamp(element.scrollTop, at + ROW_PIXELS - 2 * room, at - room / 2);
    setTop(element.scrollTop);
  }, [current]);

  const first = clamp(Math.floor(top / ROW_PIXELS) - 4, 0, Math.max(0, count - 1));
  const rows = Array.from({ length: Math.min(ROWS_DRAWN, count - first) }, (_, row) => first + row);
  const keys = {
    ArrowUp: () => onPick(current - 1),
    ArrowDown: () => onPick(current + 1),
    Home: () => onPick(0),
    End: () => onPick(count - 1),
  };
  return (
    <div class="steps">
      <div class="headings" aria-hidden>
        {headings.map((heading) => (
          <span key={heading}>{heading}</span>
        ))}
      </div>
      <div
        ref={list}
        role="listbox"
        tabIndex={0}
        aria-label={label}
        aria-activedescendant={rows.includes(current) ? `${id}-${current}` : undefined}
        onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
        onKeyDown={(event) => dispatchKey(keys, event)}
      >
        <div role="presentation" style={{ height: `${count * ROW_PIXELS}px` }}>
          {rows.map((index) => (
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === current}
              aria-posinset={index + 1}
              aria-setsize={count}
              style={{ top: `${index * ROW_PIXELS}px`, height: `${ROW_PIXELS}px` }}
              onClick={() => onPick(index)}
            >
              {cells(index)}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
