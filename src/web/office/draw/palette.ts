/** The light and the dark palette. A colour that other code computes with must be `#rrggbb`. */
const DAY = {
  night: false,
  skyTop: "#6db9f2",
  skyBottom: "#e3f3fb",
  farCity: "#bcdcf3",
  nearCity: "#9dc6e8",
  cityWindow: "#e6f4fd",
  room: "#fdf3df",
  grid: "#f3e5c8",
  shade: "#7a55181f",
  lamp: "#ffd75e",
  solid: "#414d73",
  joint: "#37426566",
  floor: "#7c8cc0",
  underside: "#2f3957",
  glass: "#7fdcec",
  glassEdge: "#1ba3c4",
  farGlass: "#4cc3de",
  ladder: "#d9842b",
  deadly: "#d92b4b",
  stuck: "#8a3fe0",
  route: "#f0503c",
  ink: "#1d2440",
  paper: "#ffffff",
};

export type Palette = typeof DAY;

const NIGHT: Palette = {
  night: true,
  skyTop: "#090d24",
  skyBottom: "#3b2d66",
  farCity: "#282554",
  nearCity: "#191a3e",
  cityWindow: "#e5b95c88",
  room: "#262c4f",
  grid: "#2d345b",
  shade: "#00000030",
  lamp: "#ffd98a",
  solid: "#5c6a9e",
  joint: "#46528088",
  floor: "#a3b1e6",
  underside: "#434e7a",
  glass: "#2b8fb0",
  glassEdge: "#7be6fb",
  farGlass: "#3aa6c6",
  ladder: "#f0a64b",
  deadly: "#ff5c7a",
  stuck: "#c195ff",
  route: "#ff8a70",
  ink: "#f2f4ff",
  paper: "#161a33",
};

export function paletteFor(night: boolean): Palette {
  return night ? NIGHT : DAY;
}

export const EXIT_GREEN = "#12a36b";
export const STUCK_PURPLE = "#8a3fe0";
export const GOLD = "#ffc61f";

const OWN_COLORS = [
  "#b5793f",
  "#3fae73",
  "#d162c4",
  "#4f8cf0",
  "#a9b52c",
  "#2bb5ad",
  "#e8775a",
  "#8d7be8",
];

/** For a game's own kinds of cell, counted from 0. */
export function ownColor(index: number): string {
  return OWN_COLORS[index % OWN_COLORS.length];
}
