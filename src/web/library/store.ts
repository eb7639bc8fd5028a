/** The part of `localStorage` that the library needs. Any call may throw. */
export interface Store {
  keys(): string[];
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/**
 * Writes items in place of an old one. The old one goes last, unless there is no room for both. If
 * this throws, the store is as it was.
 */
export function replaceItem(
  store: Store,
  oldKey: string | undefined,
  items: ReadonlyMap<string, string>,
): void {
  try {
    writeAll(store, items);
  } catch (error) {
    const old = oldKey === undefined ? null : store.getItem(oldKey);
    if (oldKey === undefined || old === null) throw error;
    store.removeItem(oldKey);
    try {
      writeAll(store, items);
    } catch {
      store.setItem(oldKey, old);
      throw error;
    }
  }
  if (oldKey !== undefined) store.removeItem(oldKey);
}

function writeAll(store: Store, items: ReadonlyMap<string, string>): void {
  try {
    for (const [key, text] of items) store.setItem(key, text);
  } catch (error) {
    for (const key of items.keys()) store.removeItem(key);
    throw error;
  }
}
