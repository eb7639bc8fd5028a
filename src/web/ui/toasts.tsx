import { CircleCheck, TriangleAlert, X } from "lucide";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Notice, Notices } from "../state/notices.js";
import { Button, Icon } from "./controls.js";

const NEWS_MILLISECONDS = 6000;

export function Toasts({ notices }: { readonly notices: Notices }): VNode {
  const shown = notices.shown.value;
  const aside = useRef<HTMLElement>(null);
  // Showing a popover again lifts it above any dialog that has opened since.
  useLayoutEffect(() => {
    if (document.querySelector("dialog[open]")) aside.current?.togglePopover(false);
    aside.current?.togglePopover(true);
  }, [shown]);
  return (
    <aside ref={aside} popover="manual" class="toasts" aria-label="Messages" aria-live="polite">
      {shown.map((notice) => (
        <Toast key={notice} notice={notice} onClose={() => notices.dismiss(notice)} />
      ))}
    </aside>
  );
}

function Toast({
  notice,
  onClose,
}: {
  readonly notice: Notice;
  readonly onClose: () => void;
}): VNode {
  const isFault = notice.kind === "fault";
  useEffect(() => {
    const timer = isFault ? undefined : setTimeout(onClose, NEWS_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div class="toast" data-kind={notice.kind}>
      <Icon of={isFault ? TriangleAlert : CircleCheck} />
      <p role={isFault ? "alert" : undefined}>{notice.text}</p>
      <Button label="Dismiss" icon={X} look="icon" onClick={onClose} />
    </div>
  );
}
