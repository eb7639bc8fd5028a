import { useSignal } from "@preact/signals";
import { Copy, Link } from "lucide";
import type { VNode } from "preact";
import { copy } from "../../ui/browser.js";
import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import type { Office } from "../office.js";

export function Share({ office }: { readonly office: Office }): VNode {
  const { editor } = office;
  const link = useSignal("");
  const remark = useSignal("");
  const copyLink = (): Promise<string> =>
    copy(link.value).then(
      () => (remark.value = "Copied."),
      () => (remark.value = "Select the link to copy it."),
    );
  const share = (): void =>
    void office.notices.attempt("Cannot make a link", async () => {
      const { makeLink } = await import("../../formats/link.js");
      const work = { name: editor.entry.peek().name.peek(), files: editor.files.peek() };
      link.value = new URL(`#${await makeLink(work)}`, location.href).href;
      await copyLink();
    });
  return (
    <>
      <Button label="Share" icon={Link} look="tight" onClick={share} />
      {link.value && (
        <Dialog title="Share this level" onClose={() => (link.value = "")}>
          <p>The link itself holds the level's files and its rules. Nothing is uploaded.</p>
          {editor.isFaulty.value && (
            <p class="fault">It holds them as they are, with their fault.</p>
          )}
          <div class="row">
            <input
              class="link"
              aria-label="Link"
              readOnly
              value={link.value}
              onFocus={({ currentTarget }) => currentTarget.select()}
            />
            <Button label="Copy" icon={Copy} look="primary" onClick={() => void copyLink()} />
          </div>
          <small aria-live="polite">{remark.value}</small>
        </Dialog>
      )}
    </>
  );
}
