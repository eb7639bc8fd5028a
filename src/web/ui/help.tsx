import { useSignal } from "@preact/signals";
import { CircleQuestionMark } from "lucide";
import type { VNode } from "preact";
import type { Page } from "../state/pages.js";
import { Button } from "./controls.js";
import { Dialog } from "./dialog.js";
import { useKeys } from "./hooks.js";
import { lazy } from "./lazy.js";

const PageGuide = lazy(async () => (await import("./guide.js")).PageGuide);

export function Help({ page }: { readonly page: Page }): VNode {
  const open = useSignal(false);
  const show = (): void => void (open.value = true);
  useKeys({ "?": show });
  return (
    <>
      <Button label="Help" icon={CircleQuestionMark} look="icon" shortcut="?" onClick={show} />
      {open.value && (
        <Dialog title={`The ${page}`} onClose={() => (open.value = false)}>
          <PageGuide page={page} />
        </Dialog>
      )}
    </>
  );
}
