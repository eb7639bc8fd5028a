/** What the names that games give to things usually stand for. */

/** In order: of the roles whose words are in a name, the first decides. */
const WORDS = {
  doubt: "water secret fake hidden breakable broken crumbling falling invisible",
  background:
    "bg background backdrop back deco decor decoration decorative detail scenery parallax shadow",
  decor: "sky cloud text label sign camera light music sound checkpoint tree bush plant flower",
  enemy: "enemy enemie foe mob monster boss npc slime bat spider bird fly",
  lift: "lift elevator movingplatform",
  spring: "spring bouncepad bouncer jumppad trampoline",
  "one-way": "oneway semisolid passthrough jumpthrough jumpthru dropthrough",
  ladder: "ladder climbable vine",
  slope: "slope ramp",
  deadly: "spike lava acid hazard deadly death kill lethal trap saw bomb danger hurt",
  start: "start player spawn hero playerstart spawnpoint",
  goal: "goal exit finish flag",
  key: "key item",
  gate: "door gate lock switch button lever teleport portal",
  pickup:
    "coin gem diamond pickup collectible collectable treasure heart potion star fruit powerup gold",
  solid: "solid wall collision collide collider collidable block obstacle",
  ground: "ground terrain floor",
  stone: "rock stone dirt brick crate barrel",
  platform: "platform",
  front: "fg foreground front",
} as const;

export type Role = keyof typeof WORDS;

const ROLES = Object.entries(WORDS).map(
  ([role, words]) => [role as Role, new Set(words.split(" "))] as const,
);

/** Words that end a name, and say nothing. */
const FILLERS =
  /^(entity|entitie|object|layer|tile|point|area|zone|box|sprite|left|right|up|down|top|bottom|small|large|big)s?$/;

const TERRAIN: readonly Role[] = ["solid", "ground", "stone", "platform"];

/** The roles of the other words that a name of some role may have, as `floor_spike` and `Exit Door` do. */
const COMPANY: Partial<Record<Role, readonly Role[]>> = {
  ...Object.fromEntries(
    [...TERRAIN, "lift", "spring", "one-way", "ladder", "slope", "deadly"].map((it) => [
      it,
      TERRAIN,
    ]),
  ),
  enemy: ["start", "deadly"],
  goal: ["gate"],
  key: ["pickup", "gate"],
};

/** The words of a name such as `isOneWay` or `floor_spikes`. Each is also there without a final s, and joined to the one before. */
function wordsIn(name: string): string[][] {
  const words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((it) => it.toLowerCase());
  while (words.length > 1 && FILLERS.test(words.at(-1) ?? "")) words.pop();
  return words.map((word, at) =>
    [word, (words[at - 1] ?? "") + word].flatMap((it) => [it, it.replace(/s$/, "")]),
  );
}

function rolesOf(words: readonly string[]): Role[] {
  return ROLES.flatMap(([role, own]) => (words.some((it) => own.has(it)) ? role : []));
}

/** A name is in doubt if it denies something, as `NoCollision` does, if its words disagree, or if its last is unknown. */
export function roleOf(names: readonly string[]): Role | undefined {
  const words = names.map(wordsIn);
  const [role, ...others] = rolesOf(words.flat(2)) as (Role | undefined)[];
  if (role === undefined || role === "background") return role;
  const denies = words.flat(2).some((it) => ["no", "not", "non"].includes(it));
  const endsWell =
    words.some((it) => rolesOf(it.at(-1) ?? []).length > 0) ||
    ["decor", "enemy", "pickup"].includes(role);
  return !denies && endsWell && others.every((it) => COMPANY[role]?.includes(it as Role))
    ? role
    : "doubt";
}

export function isMoving(names: readonly string[]): boolean {
  return names.flatMap(wordsIn).flat().includes("moving");
}

/** For a text level. */
export const SYMBOL_ROLES: Readonly<Partial<Record<string, Role>>> = {
  "@": "start",
  P: "start",
  G: "goal",
  "^": "deadly",
  $: "pickup",
  "*": "pickup",
};
