import { signal } from "@preact/signals";
import type { FunctionComponent, VNode } from "preact";

/** A component whose code is fetched when it is first shown, to keep the first load small. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | undefined>(undefined);
  let loading: unknown;
  return (props) => {
    loading ??= load().then(
      (View) => (loaded.value = View),
      () => (loaded.value = Failure),
    );
    const View = loaded.value;
    return View ? <View {...props} /> : null;
  };
}

function Failure(): VNode {
  return (
    <p class="fault" role="alert">
      Cannot load this part. Reload the page.
    </p>
  );
}
