import { X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.js";

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  /** To be confirmed before it closes. */
  readonly question?: string;
  readonly children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, question, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void =>
    !question || confirm(question) ? onClose() : dialog.current?.showModal();
  return (
    <dialog ref={dialog} class="card" data-wide={wide} aria-label={title} onClose={close}>
      <div class="row spread">
        <h2>{title}</h2>
        <Button label="Close" icon={X} look="icon" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
