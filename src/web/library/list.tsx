import { Download, FileWarning, Trash2, Undo2 } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { quote } from "../../base/text.js";
import { download, type Download as Saved } from "../ui/browser.js";
import { Button, Icon } from "../ui/controls.js";
import { type Entry, fileStem } from "./entry.js";
import type { Library, Unreadable } from "./library.js";
import "../styles/library.css";

interface ListProps<T> {
  readonly library: Library<T>;
  /** The entry that the page shows. */
  readonly current?: Entry<T>;
  readonly onOpen: (entry: Entry<T>) => void;
  /** A picture that fills its parent, and a few words. Called only for the entries in view. */
  readonly preview: (content: T) => { readonly picture: ComponentChildren; readonly words: string };
  /** What Export saves. `stem` is the entry's name, made fit for a file. */
  readonly files: (content: T, stem: string) => readonly Saved[];
}

export function EntryList<T>(props: ListProps<T>): VNode {
  const { library } = props;
  const noun = library.kind.name;
  const [entries, deleted] = [library.entries.value, library.deleted.value];
  const all = [...entries, ...deleted].sort((a, b) => b.changed.value - a.changed.value);
  return (
    <>
      <ul class="entries" aria-label={`Your ${noun}s`}>
        {all.map((entry) => (
          <Card key={entry} {...props} entry={entry} isDeleted={deleted.includes(entry)} />
        ))}
        {library.unreadable.value.map((item) => (
          <UnreadableCard key={item.key} item={item} onDelete={() => library.discard(item)} />
        ))}
      </ul>
      <div class="row spread">
        <small>
          {entries.length === 0
            ? `Each ${noun} that you open or change is kept here.`
            : "Kept in this browser only. Open takes an exported file back in."}
        </small>
        <Button
          label="Export all"
          icon={Download}
          idle={entries.length === 0}
          onClick={() => download(`getaway-${noun}s.json`, library.backup())}
        />
      </div>
    </>
  );
}

interface CardProps<T> extends ListProps<T> {
  readonly entry: Entry<T>;
  readonly isDeleted: boolean;
}

function Card<T>({ entry, isDeleted, ...props }: CardProps<T>): VNode {
  const { library, current, onOpen, preview, files } = props;
  const card = useRef<HTMLLIElement>(null);
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((all) => {
      if (all.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    observer.observe(card.current as Element);
    return () => observer.disconnect();
  }, []);
  const name = entry.name.value;
  const shown = seen ? preview(entry.content.value) : undefined;
  const save = (): void => {
    for (const file of files(entry.content.peek(), fileStem(name))) download(file.name, file.text);
  };
  const rename = (field: HTMLInputElement): void => {
    library.rename(entry, field.value);
    field.value = entry.name.peek();
  };
  const cancel = (event: KeyboardEvent): void => {
    const field = event.currentTarget as HTMLInputElement;
    if (event.key !== "Escape" || field.value === name) return;
    event.preventDefault();
    field.value = name;
  };
  return (
    <li ref={card} aria-current={entry === current} data-deleted={isDeleted}>
      <button
        type="button"
        class="art"
        aria-label={`Open ${quote(name)}`}
        disabled={isDeleted}
        onClick={() => onOpen(entry)}
      >
        {shown?.picture}
      </button>
      <input
        aria-label="Name"
        title="Rename"
        defaultValue={name}
        key={name}
        maxLength={200}
        disabled={isDeleted}
        onChange={({ currentTarget }) => rename(currentTarget)}
        onKeyDown={cancel}
      />
      <div class="row">
        {library.refused.value.includes(entry) ? (
          <small class="fault">Not saved</small>
        ) : (
          <small>{isDeleted ? "Deleted" : shown?.words}</small>
        )}
        {!isDeleted && <Button label="Export" icon={Download} look="icon" onClick={save} />}
        <Button
          key="delete"
          label={isDeleted ? "Undo" : "Delete"}
          icon={isDeleted ? Undo2 : Trash2}
          look={isDeleted ? undefined : "icon"}
          onClick={() => (isDeleted ? library.restore(entry) : library.remove(entry))}
        />
      </div>
    </li>
  );
}

function UnreadableCard({
  item: { key, text, why },
  onDelete,
}: {
  readonly item: Unreadable;
  readonly onDelete: () => void;
}): VNode {
  const remove = (): void => {
    if (confirm("Delete it for good? A later release may be able to read it.")) onDelete();
  };
  return (
    <li>
      <span class="art">
        <Icon of={FileWarning} />
      </span>
      <small class="fault">{why}</small>
      <div class="row">
        <small>Unreadable</small>
        <Button
          label="Export"
          icon={Download}
          look="icon"
          onClick={() => download(`${key}.json`, text)}
        />
        <Button label="Delete" icon={Trash2} look="icon" onClick={remove} />
      </div>
    </li>
  );
}
