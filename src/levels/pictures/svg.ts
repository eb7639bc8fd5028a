/** Just enough SVG for self-contained pictures. All text passes through `escapeXml`. */

type Attributes = Readonly<Record<string, string | number>>;

export const PALETTE = {
  paper: "#f7f4ed",
  ink: "#1f2933",
  faint: "#c9c5ba",
  solid: "#52606d",
  smashable: "#f0b95e",
  crack: "#b9791a",
  ladder: "#2f8f83",
  route: "#d6453d",
  deadly: "#9f1d35",
  coin: "#f2c200",
  goal: "#2463d1",
  stuck: "#b43fc9",
} as const;

export function escapeXml(text: string): string {
  if (!/[<>&"\uFFFE\uFFFF]/.test(text)) return text;
  // XML has no way to write these two.
  const allowed = text.replace(/[\uFFFE\uFFFF]/g, "\uFFFD");
  return allowed.replace(/[<>&"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}

export function element(name: string, attributes: Attributes, children: string[] = []): string {
  const pairs = Object.entries(attributes).map(([key, value]) => attribute(key, value));
  const start = `<${name}${pairs.join("")}`;
  return children.length === 0 ? `${start}/>` : `${start}>${children.join("")}</${name}>`;
}

function attribute(key: string, value: string | number): string {
  return ` ${key}="${typeof value === "number" ? rounded(value) : escapeXml(value)}"`;
}

export function textElement(
  name: "text" | "title",
  attributes: Attributes,
  text: string,
  ...children: string[]
): string {
  return element(name, attributes, [escapeXml(text), ...children]);
}

export function rounded(value: number, digits = 2): number {
  return Number.isInteger(value) ? value : Number(value.toFixed(digits));
}

/** Whether a file begins as `svgDocument` writes it. */
export function isOwnSvg(start: string): boolean {
  return start.startsWith("<svg") && start.includes(` fill="${PALETTE.ink}">`);
}

export function svgDocument(
  width: number,
  height: number,
  title: string,
  parts: readonly string[],
): string {
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: "img",
    "font-family": "system-ui, sans-serif",
    "font-size": 14,
    fill: PALETTE.ink,
  };
  const paper = element("rect", { width, height, rx: 8, fill: PALETTE.paper });
  const lines = ["", textElement("title", {}, title), paper, ...parts, ""];
  return `${element("svg", attributes, [lines.join("\n")])}\n`;
}
