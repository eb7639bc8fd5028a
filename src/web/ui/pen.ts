/** Shapes that both games draw with. */
export type Pen = CanvasRenderingContext2D;

export type XY = readonly [x: number, y: number];

/** Draws around a new origin at a new scale, then puts the pen back as it was. */
export function placed(pen: Pen, [x, y]: XY, scale: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

export function disc(pen: Pen, color: string, [x, y]: XY, radius: number, height = radius): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, radius, height, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function box(
  pen: Pen,
  color: string,
  [x, y]: XY,
  [width, height]: XY,
  radius: number | number[] = 0,
): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

function trace(pen: Pen, points: readonly XY[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function line(pen: Pen, color: string, width: number, ...points: XY[]): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  trace(pen, points);
  pen.stroke();
}

export function polygon(pen: Pen, fill: string | CanvasGradient, ...points: XY[]): void {
  pen.fillStyle = fill;
  trace(pen, points);
  pen.fill();
}

/** A light that fades to nothing. `color` is six hex digits after a `#`. */
export function glow(pen: Pen, color: string, [x, y]: XY, radius: number, strength: number): void {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, color);
  light.addColorStop(1, `${color}00`);
  pen.save();
  pen.globalAlpha *= strength;
  pen.fillStyle = light;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.restore();
}

const LABEL_FONT = "700 32px system-ui, sans-serif";

export function widthOfLabel(pen: Pen, height: number, text: string): number {
  pen.font = LABEL_FONT;
  return (pen.measureText(text).width * height) / 32;
}

/** Centred text. It is set large and scaled down, because browsers round up a tiny font. */
export function label(pen: Pen, color: string, at: XY, height: number, text: string): void {
  placed(pen, at, height / 32, () => {
    pen.font = LABEL_FONT;
    pen.textAlign = "center";
    pen.fillStyle = color;
    pen.fillText(text, 0, 11);
  });
}
