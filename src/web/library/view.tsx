import { useSignal } from "@preact/signals";
import { LibraryBig } from "lucide";
import type { VNode } from "preact";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useKeys } from "../ui/hooks.js";

/** The header's button, and the list that it opens. */
export function LibraryButton({ list }: { readonly list: (close: () => void) => VNode }): VNode {
  const open = useSignal(false);
  const show = (): void => void (open.value = true);
  const close = (): void => void (open.value = false);
  useKeys({ l: show });
  return (
    <>
      <Button label="Library" icon={LibraryBig} look="tight" shortcut="L" onClick={show} />
      {open.value && (
        <Dialog title="Library" wide onClose={close}>
          {list(close)}
        </Dialog>
      )}
    </>
  );
}
