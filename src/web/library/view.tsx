import { useSignal } from "@preact/signals";
import { LibraryBig } from "lucide";
import type { VNode } from "preact";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useKeys } from "../ui/hooks.js";
import { lazy } from "../ui/lazy.js";
import type { Entry } from "./entry.js";
import type { ListProps } from "./list.js";

const EntryList = lazy(async () => (await import("./list.js")).EntryList) as <T>(
  props: ListProps<T>,
) => VNode;

/** The header's button, and the list that it opens. */
export function LibraryButton<T>(props: ListProps<T>): VNode {
  const open = useSignal(false);
  const show = (): void => void (open.value = true);
  const close = (): void => void (open.value = false);
  const onOpen = (entry: Entry<T>): void => {
    props.onOpen(entry);
    close();
  };
  useKeys({ l: show });
  return (
    <>
      <Button label="Library" icon={LibraryBig} look="tight" shortcut="L" onClick={show} />
      {open.value && (
        <Dialog title="Library" wide onClose={close}>
          <EntryList {...props} onOpen={onOpen} />
        </Dialog>
      )}
    </>
  );
}
