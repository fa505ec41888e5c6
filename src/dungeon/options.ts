import { inArgument, refuse } from '../core/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { gridScatter, type Scatter } from './scatter.js';

/** What kind of dungeon to make. Lengths are in tiles. */
export interface DungeonOptions {
  /** Default 1. */
  readonly seed?: number;
  /** Exactly how many rooms it has, up to 10,000. Default 15. */
  readonly rooms?: number;
  /** The share of the candidates that is dropped, which leaves space between rooms. Default 0.4. */
  readonly cull?: number;
  /** The share of the spare Delaunay edges that become links too. Default 0.15. */
  readonly loops?: number;
  /** The length of the horizontal line on which candidates start. Default 0: one point. */
  readonly spread?: number;
  /** At most `minSide`, and at most 8. Default 2. */
  readonly corridorWidth?: number;
  /** The shortest side that a room's floor can have. Default 4. */
  readonly minSide?: number;
  /** The longest, up to 64. Default 10. */
  readonly maxSide?: number;
  /** How candidates are moved apart. By default, with integer arithmetic. */
  readonly scatter?: Scatter;
}

export interface Recipe extends Required<DungeonOptions> {
  readonly candidates: number;
  /** What rooms keep between them: a corridor and its two walls. */
  readonly gap: number;
}

const DEFAULTS: Required<DungeonOptions> = {
  seed: 1,
  rooms: 15,
  cull: 0.4,
  loops: 0.15,
  spread: 0,
  corridorWidth: 2,
  minSide: 4,
  maxSide: 10,
  scatter: gridScatter,
};
const MOST_ROOMS = 10_000;
const MOST_CANDIDATES = 50_000;
const LONGEST_ROOM_SIDE = 64;
const WIDEST_CORRIDOR = 8;
/** Scattered candidates and their gaps cover more than this share of the square round them. */
const LEAST_COVER = 0.45;

/** Fills in the defaults, and refuses what cannot be made before any work is done. */
export function recipeFrom(options: DungeonOptions): Recipe {
  inArgument.record(options, 'dungeon', Object.keys(DEFAULTS));
  const given = { ...DEFAULTS, ...Object.fromEntries(Object.entries(options).filter(([, v]) => v !== undefined)) };
  const whole = (name: keyof DungeonOptions, min?: number, max?: number): number =>
    inArgument.number(given[name], `dungeon › ${name}`, { min, max, integer: true });

  const seed = whole('seed');
  const rooms = whole('rooms', 1, MOST_ROOMS);
  const { cull } = given;
  if (typeof cull !== 'number' || !(cull >= 0 && cull < 1))
    inArgument.wrong(cull, 'dungeon › cull', 'a number from 0 up to, but not including, 1');
  const loops = inArgument.number(given.loops, 'dungeon › loops', { min: 0, max: 1 });
  const spread = inArgument.number(given.spread, 'dungeon › spread', { min: 0, max: MAX_LEVEL_SIDE });
  const minSide = whole('minSide', 1, LONGEST_ROOM_SIDE);
  const maxSide = whole('maxSide', 1, LONGEST_ROOM_SIDE);
  const corridorWidth = whole('corridorWidth', 1, WIDEST_CORRIDOR);
  const scatter = inArgument.function(given.scatter, 'dungeon › scatter');
  if (minSide > maxSide)
    refuse('argument', 'dungeon › minSide', `${minSide} is more than maxSide, ${maxSide}. Lower it, or raise maxSide.`);
  if (corridorWidth > minSide) {
    const problem = `${corridorWidth} does not fit a room's side of ${minSide}. Lower it, or raise minSide.`;
    refuse('argument', 'dungeon › corridorWidth', problem);
  }

  const candidates = Math.round(rooms / (1 - cull));
  if (candidates > MOST_CANDIDATES) {
    const problem = `${cull} needs ${candidates} candidates, and the limit is ${MOST_CANDIDATES}. Lower cull or rooms.`;
    refuse('argument', 'dungeon › cull', problem);
  }
  const gap = corridorWidth + 2;
  const recipe = { seed, rooms, cull, loops, spread, corridorWidth, minSide, maxSide, scatter, candidates, gap };
  checkReach(recipe);
  return recipe;
}

function checkReach({ candidates, spread, minSide, maxSide, gap }: Recipe): void {
  const across = Math.sqrt(candidates / LEAST_COVER) * ((minSide + maxSide) / 2 + gap) + 4 * (maxSide + gap);
  const problem = `the map could be over the limit of ${MAX_LEVEL_SIDE} tiles a side.`;
  if (across > MAX_LEVEL_SIDE)
    refuse('argument', 'dungeon › rooms', `${problem} Lower rooms, cull, maxSide or corridorWidth.`);
  const widest = Math.floor(MAX_LEVEL_SIDE - across);
  if (spread > widest) refuse('argument', 'dungeon › spread', `${problem} These rooms allow up to ${widest}.`);
}
