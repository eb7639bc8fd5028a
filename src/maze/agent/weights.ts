/** Every number that `escape2` was tuned by. `scripts/tune.ts` measures what a change to each does. */
export const WEIGHTS = {
  // Parts that can be switched off with 0, to measure what they add.

  /** Infer the monsters' style; otherwise assume classic. */
  inferStyle: 1,
  /** Reckon with monsters that have gone out of sight. */
  remember: 1,

  // The map.

  /** Plans may walk on an unseen corridor that is at least this likely. */
  likely: 0.55,
  /** They may walk this share of its expected length. */
  paving: 0.85,
  /** The worth of seeing a likely corridor, relative to an unlikely one with the same mean length. */
  sureWorth: 1.05,
  /** The share of its onward gains that an unlikely corridor counts for. */
  longShot: 0.08,
  /** Gains are raised to this power, which favours many small ones. */
  gainPower: 0.83,
  /** Scales the gains along such a corridor. */
  inferredGain: 0.7,
  /** The gain at its far end, in squares of its length. */
  beyond: 4,
  /** The sketch is redrawn after this many gains in a row have come to nothing. */
  quiet: 3,

  // The belief.

  /** The number of sightings that the usual density counts for. */
  priorSightings: 2.5,
  /** The odds, at first, that there are no monsters. */
  emptyOdds: 0.4,

  // Time.

  /** The share of a gain lost by putting it off for a move. */
  haste: 0.075,
  /** How fast that falls as the map fills in. */
  lateHaste: 0.35,
  /** The price of a move while exploring. */
  progress: 1.8,
  /** The price of a move once the exit is seen. */
  exitPull: 3,
  /** How much of the everyday risk of a move is added to its price. */
  riskTime: 0.7,
  /** The price of a wait, relative to a step. */
  waitCost: 1.8,
  /** The moves that a game is taken to have left. */
  ahead: 45,
  /** The moves added to the distance to the exit, for the same purpose. */
  exitSlack: 10,
  /** The moves without news after which danger counts for half, and so on. */
  patience: 80,

  // Danger. Prices are in moves.

  /** The price of being eaten. */
  death: 950,
  /** The monsters that step onto a fork each move, relative to the density. */
  inflow: 0.6,
  /** Scales the everyday risk of passing a side corridor. */
  forkRisk: 0.25,
  /** Scales the part of that which comes from bold monsters. */
  ambushRisk: 3,
  /** Scales the everyday risk of being far from the last fork. */
  runRisk: 4.5,
  /** Scales the risk of a monster at your heels, with no juice. */
  tailRisk: 0.6,
  /** The further price of one, with juice. */
  bother: 3,
  /** The chance of dying in a trap with one unit. */
  oneUnitTrap: 0.8,
  /** The further price of a trap that juice gets you out of. */
  trapFloor: 15,
  /** The moves that a chase lasts. */
  chase: 3.5,
  /** The price of the time that it wastes. */
  chaseTime: 4,
  /** How fast a chaser's menace falls with its distance. */
  gapRelief: 0.1,
  /** The further moves of a chase by bold monsters or hunters. */
  doggedChase: 12,
  /** The further share of juice's worth among them. */
  doggedRisk: 1,
  /** The chance that one unit does not shake such a monster off. */
  doggedTail: 0.3,
  /** The menace of an approaching monster out of sight, relative to one in sight. */
  hiddenMenace: 0.7,
  /** The same, for one that is going away. */
  leavingMenace: 0.2,
  /** Scales the chance that a monster out of sight bars a fork. */
  hiddenBar: 1.1,
  /** The lead that you need over it to pass the fork first. */
  forkLead: 0.5,
  /** The chance that a fork is a way out with a monster on the next square. */
  tightFork: 0.4,
  /** The risk of standing on a fork, relative to a corridor. */
  forkHazard: 0.3,
  /** Scales the menace of having every way barred. */
  pincer: 0.28,
  /** Scales the chance that an unseen monster blocks a startled one. */
  crowding: 1.5,
  /** A threat less likely than this is priced on meeting, and not played on. */
  doubt: 0.6,
  /** Scales the risk of retreating from such a meeting. */
  meeting: 1.5,
  /** The price of the time that the retreat wastes. */
  meetingTime: 8,
  /** The share of its chance that a distant drunk monster keeps each move. */
  drunkFade: 0.85,
  /** The chance that a side corridor found on the way spares a plan its later risks. */
  luck: 0.9,

  // Juice.

  /** Scales the risk of going on with an empty flask. */
  dryRisk: 14,
  /** The share of that risk which the first unit leaves. */
  firstDecay: 0.75,
  /** The share that each further unit leaves, with no monsters about. */
  juiceDecay: 0.6,
  /** How fast that share grows with the density. */
  crowdDecay: 4,
  /** The least price of a unit hurled. */
  unitCost: 1.2,
  /** The share of its juice's worth that draws a plan to a jug. */
  jugPull: 0.55,
  /** The share of the price of a monster at your heels that reaching a jug saves. */
  rescue: 0.5,
  /** The price of a move spent waiting on a jug. */
  sitCost: 4,

  // The searches.

  /** How much of a route's promise counts when two routes meet on a cell. */
  promise: 0.7,
  /** A route is dropped if this much of its promise would not make it the best. */
  hope: 1.3,
  /** A route is dropped once its promise is this share of the first. */
  cutoff: 0.11,
  /** Less likely threats are ignored. */
  faint: 0.12,
  /** Farther threats are ignored. */
  reach: 30,
  /** The moves for which threats are played out. */
  horizon: 16,
  /** The moves for which the beam is wide. */
  wideMoves: 8,
  /** The plans kept at each of those moves. */
  wideBeam: 14,
  /** The plans kept at each later move. */
  narrowBeam: 6,
  /** The most plans kept that end on one cell. */
  perCell: 2,
  /** The share of its gains that a plan which turned back is taken to count twice. */
  recount: 0.55,
  /** Plans are dropped that rank this share of all progress below one that is clear. */
  slack: 0.2,
  /** Risks below this share of all progress are not worth a search. */
  negligible: 0.02,
  /** The moves for which a plan among monsters is followed, if all goes as expected. */
  planLife: 3,
};

export type Weights = Readonly<typeof WEIGHTS>;
