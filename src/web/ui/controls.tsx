import { FolderOpen, type IconNode } from "lucide";
import { type ComponentChildren, h, type VNode } from "preact";

export function Icon({ of }: { readonly of: IconNode }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden>
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  readonly label: string;
  readonly onClick: () => void;
  readonly icon?: IconNode;
  /** `icon` hides the label, and `tight` hides it on a narrow screen. */
  readonly look?: "icon" | "tight" | "primary" | "primary icon";
  readonly shortcut?: string;
  readonly pressed?: boolean;
  /** The button keeps the focus, which a disabled one would drop. */
  readonly idle?: boolean;
}

export function Button({
  label,
  onClick,
  icon,
  look,
  shortcut,
  pressed,
  idle,
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class="button"
      data-look={look}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-pressed={pressed}
      aria-disabled={idle}
      onClick={idle ? undefined : onClick}
    >
      {icon && <Icon of={icon} />}
      <span>{label}</span>
    </button>
  );
}

interface SwitchProps<T> {
  readonly label: string;
  readonly value: T;
  readonly onChange: (value: T) => void;
  readonly options: readonly (readonly [value: T, label: string, icon?: IconNode])[];
}

/** A row of buttons of which one is on. */
export function Switch<T>({ label, value, onChange, options }: SwitchProps<T>): VNode {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map(([option, text, icon]) => (
        <Button
          key={text}
          label={text}
          icon={icon}
          pressed={option === value}
          onClick={() => onChange(option)}
        />
      ))}
    </div>
  );
}

/** Asks for some files, or for all in a folder. */
export function chooseFiles(onFiles: (files: File[]) => void, webkitdirectory = false): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, hidden: true, webkitdirectory });
  input.addEventListener("change", () => onFiles([...(input.files ?? [])]));
  for (const end of ["change", "cancel"]) input.addEventListener(end, () => input.remove());
  document.body.append(input);
  input.click();
}

interface OpenProps {
  readonly label?: string;
  readonly onFiles: (files: File[]) => void;
}

export function OpenButton({ label, onFiles }: OpenProps): VNode {
  return (
    <Button
      label={label ?? "Open"}
      icon={FolderOpen}
      look={label ? undefined : "tight"}
      onClick={() => chooseFiles(onFiles)}
    />
  );
}

export function Stat({
  name,
  children,
}: {
  readonly name: string;
  readonly children: ComponentChildren;
}): VNode {
  return (
    <div class="stat">
      <dt>{name}</dt>
      <dd data-stat={name}>{children}</dd>
    </div>
  );
}

interface BannerProps {
  readonly tone: "good" | "bad";
  readonly title: string;
  readonly text: string;
  readonly children: ComponentChildren;
}

/** The end of a game, laid over its board. */
export function Banner({ tone, title, text, children }: BannerProps): VNode {
  return (
    <div class="banner" data-tone={tone}>
      <div role="alert">
        <strong>{title}</strong>
        <p>{text}</p>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}
