import { CircleCheck, TriangleAlert, X } from "lucide";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Notice, Notices } from "../state/notices.js";
import { Button, Icon } from "./controls.js";

const NEWS_MILLISECONDS = 6000;

export function Toasts({ notices }: { readonly notices: Notices }): VNode {
  return (
    <aside class="toasts" aria-label="Messages" aria-live="polite">
      {notices.shown.value.map((notice) => (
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
