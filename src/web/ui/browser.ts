/** What the views need of the browser itself. */
import { type ReadonlySignal, signal } from "@preact/signals";

function preference(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

export const dark = preference("(prefers-color-scheme: dark)");
export const calm = preference("(prefers-reduced-motion: reduce)");

/** Whether keys pressed on an element are text for it. */
export function isTyping(target: EventTarget | null): boolean {
  const fields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}

export interface Download {
  readonly name: string;
  readonly text: string | Uint8Array<ArrayBuffer>;
}

export function download(name: string, text: Download["text"]): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copy(text: string): Promise<void> {
  if (!isSecureContext) throw new Error("browsers allow that only on https and on this computer");
  await navigator.clipboard.writeText(text);
}
