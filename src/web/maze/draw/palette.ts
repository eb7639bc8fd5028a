/** A hedge maze by day, and the same by night. */
export const DAY = {
  hedge: "#2f7d55",
  leaf: "#3a8c61",
  rim: "#1f5e3f",
  path: "#f3e4bd",
  fog: "#c5d6e2",
  fogEdge: "#a3b9cd",
  fogLine: "#ffffff38",
  bush: "#2a744e",
  bushTop: "#429868",
  guess: "#ffffffa0",
  beam: "#ffd23f",
};

export type Palette = typeof DAY;

export const NIGHT: Palette = {
  hedge: "#10302e",
  leaf: "#153b38",
  rim: "#081d1d",
  path: "#56628f",
  fog: "#191f42",
  fogEdge: "#0b0e22",
  fogLine: "#ffffff0d",
  bush: "#14453e",
  bushTop: "#1f6355",
  guess: "#363f70",
  beam: "#ffdf80",
};

export const JUICE = "#ff9d1f";
export const RESCUE = "#0b9a62";
export const MONSTER = "#d6338c";
