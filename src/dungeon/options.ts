import { inArgument, refuse } from '../core/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { gridScatter, type Scatter } from './scatter.js';

/** What kind of dungeon to make. Lengths are in tiles. */
export interface DungeonOptions {
  /** A whole number that decides every random choice. Default 1. */
  readonly seed?: number;
  /** The exact number of rooms, up to 10,000. Default 15. */
  readonly rooms?: number;
  /** The fraction of the candidate rooms that is dropped, which leaves space between rooms. Default 0.4. */
  readonly cull?: number;
  /** The fraction of the Delaunay edges outside the spanning tree that also become links. Default 0.15. */
  readonly loops?: number;
  /**
   * The length of the horizontal line on which candidate rooms start. Default 0, which starts them all on one point.
   */
  readonly spread?: number;
  /** The width of every corridor. It can be at most `minSide`, and at most 8. Default 2. */
  readonly corridorWidth?: number;
  /** The shortest side that a room's floor can have. Default 4. */
  readonly minSide?: number;
  /** The longest side that a room's floor can have, up to 64. Default 10. */
  readonly maxSide?: number;
  /** The function that moves candidate rooms apart. The default uses integer arithmetic. */
  readonly scatter?: Scatter;
}

/** The options with their defaults filled in, and the values that follow from them. */
export interface DungeonSettings extends Required<DungeonOptions> {
  readonly candidates: number;
  /** The least distance between two rooms, which is enough for a corridor and its two walls. */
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
const MAX_ROOMS = 10_000;
const MAX_CANDIDATES = 50_000;
const MAX_ROOM_SIDE = 64;
const MAX_CORRIDOR_WIDTH = 8;
/** Scattered candidates and their gaps cover more than this fraction of the square around them. */
const MIN_COVERAGE = 0.45;

/** Fills in the defaults, and refuses impossible options before any work is done. */
export function settingsFrom(options: DungeonOptions): DungeonSettings {
  inArgument.record(options, 'dungeon', Object.keys(DEFAULTS));
  const given = { ...DEFAULTS, ...Object.fromEntries(Object.entries(options).filter(([, v]) => v !== undefined)) };
  const integer = (name: keyof DungeonOptions, min?: number, max?: number): number =>
    inArgument.number(given[name], `dungeon › ${name}`, { min, max, integer: true });

  const seed = integer('seed');
  const rooms = integer('rooms', 1, MAX_ROOMS);
  const { cull } = given;
  if (typeof cull !== 'number' || !(cull >= 0 && cull < 1))
    inArgument.wrong(cull, 'dungeon › cull', 'a number from 0 up to, but not including, 1');
  const loops = inArgument.number(given.loops, 'dungeon › loops', { min: 0, max: 1 });
  const spread = inArgument.number(given.spread, 'dungeon › spread', { min: 0, max: MAX_LEVEL_SIDE });
  const minSide = integer('minSide', 1, MAX_ROOM_SIDE);
  const maxSide = integer('maxSide', 1, MAX_ROOM_SIDE);
  const corridorWidth = integer('corridorWidth', 1, MAX_CORRIDOR_WIDTH);
  const scatter = inArgument.function(given.scatter, 'dungeon › scatter');
  if (minSide > maxSide)
    refuse('argument', 'dungeon › minSide', `${minSide} is more than maxSide, ${maxSide}. Lower it, or raise maxSide.`);
  if (corridorWidth > minSide) {
    const problem = `${corridorWidth} does not fit a room's side of ${minSide}. Lower it, or raise minSide.`;
    refuse('argument', 'dungeon › corridorWidth', problem);
  }

  const candidates = Math.round(rooms / (1 - cull));
  if (candidates > MAX_CANDIDATES) {
    const problem = `${cull} needs ${candidates} candidates, and the limit is ${MAX_CANDIDATES}. Lower cull or rooms.`;
    refuse('argument', 'dungeon › cull', problem);
  }
  const gap = corridorWidth + 2;
  const settings = { seed, rooms, cull, loops, spread, corridorWidth, minSide, maxSide, scatter, candidates, gap };
  checkMapSize(settings);
  return settings;
}

function checkMapSize({ candidates, spread, minSide, maxSide, gap }: DungeonSettings): void {
  const across = Math.sqrt(candidates / MIN_COVERAGE) * ((minSide + maxSide) / 2 + gap) + 4 * (maxSide + gap);
  const problem = `the map could be over the limit of ${MAX_LEVEL_SIDE} tiles a side.`;
  if (across > MAX_LEVEL_SIDE)
    refuse('argument', 'dungeon › rooms', `${problem} Lower rooms, cull, maxSide or corridorWidth.`);
  const maxSpread = Math.floor(MAX_LEVEL_SIDE - across);
  if (spread > maxSpread) refuse('argument', 'dungeon › spread', `${problem} These rooms allow up to ${maxSpread}.`);
}
