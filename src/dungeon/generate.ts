// Generates a dungeon: it scatters candidate rooms, keeps some, links them, and digs a corridor for each link.

import { inArgument, type Random, RandomStream, refuse, streamFor } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { CorridorDigger } from './corridors.js';
import { delaunayEdges, farthestPair, type Link, spanningTree } from './graph.js';
import { type DungeonOptions, type DungeonSettings, settingsFrom } from './options.js';
import { boundsOf, fillRect, type Room, shifted } from './rect.js';
import { PlacedRooms } from './scatter.js';

const PLACE = 'dungeon › scatter';

/** A generated floor of rooms and corridors. All of its positions are in the tiles of its `level`. */
export interface Dungeon {
  /** The seed that the dungeon was generated from. */
  readonly seed: number;
  /** The dungeon's tiles. Rooms and corridors are empty, and all other tiles are solid. The level has no spawns. */
  readonly level: Level;
  /** The floor of each room, without its walls. */
  readonly rooms: readonly Room[];
  /** The pairs of rooms that corridors join: first those of the spanning tree, and then the loops. */
  readonly links: readonly Link[];
  /** Each tile of a room's wall that a corridor has opened. */
  readonly doors: readonly Point[];
  /** The index of the starting room. No two rooms are farther apart along the links than `start` and `exit`. */
  readonly start: number;
  /** The index of the room that holds the exit. */
  readonly exit: number;
  /** Each stage of the generation, as plain data for drawing. Dropped candidates can lie outside the level. */
  readonly steps: {
    /** Frames of all the candidates, from where they start to where they end. */
    readonly scatter: readonly (readonly Room[])[];
    /** For each room, the index of its candidate. */
    readonly kept: readonly number[];
    /** The Delaunay edges, shortest first. */
    readonly edges: readonly Link[];
    /** The edges of the minimum spanning tree. */
    readonly tree: readonly Link[];
    /** The other edges that were added back to make loops. */
    readonly loops: readonly Link[];
    /** For each link, the straight runs of its corridor, from the first room's doorway to the second room's. */
    readonly corridors: readonly (readonly Room[])[];
  };
}

/**
 * Makes a floor of rooms and corridors. The same options give the same dungeon on every machine.
 *
 * @example
 * ```ts
 * import { generateDungeon, routeBetween } from 'foekit/dungeon';
 *
 * const dungeon = generateDungeon({ seed: 7, rooms: 12 });
 * console.log(`${dungeon.level.width} by ${dungeon.level.height} tiles`);
 * console.log('Rooms on the way out:', routeBetween(dungeon, dungeon.start, dungeon.exit).rooms);
 * ```
 */
export function generateDungeon(options: DungeonOptions = {}): Dungeon {
  const settings = settingsFrom(options);
  const { seed, gap } = settings;
  // Each step has its own random stream, so that changing `loops` does not move any room.
  const randomFor = (step: string): RandomStream => new RandomStream(streamFor(seed, 'dungeon', step));

  const frames = scatterCandidates(settings, randomFor('scatter'));
  const scattered = frames[frames.length - 1];
  const kept = sample([...scattered.keys()], settings.rooms, randomFor('cull'));
  const rooms = kept.map((candidate) => scattered[candidate]);
  checkSize(boundsOf(rooms, gap));

  const edges = delaunayEdges(rooms);
  const { tree, spare } = spanningTree(rooms.length, edges);
  const loops = sample(spare, Math.round(settings.loops * spare.length), randomFor('loops'));
  const links = [...tree, ...loops];
  const [start, exit] = farthestPair(rooms, links);

  const corridors = new CorridorDigger(rooms, settings.corridorWidth).digAll(
    links.map(([a, b]) => [rooms[a], rooms[b]]),
  );
  const floor = [...rooms];
  for (const { runs } of corridors) floor.push(...runs);
  const bounds = boundsOf(floor, 1);
  const toLevelCoordinates = (rects: readonly Room[]): Room[] =>
    rects.map((rect) => shifted(rect, -bounds.x, -bounds.y));

  return {
    seed,
    level: carve(`dungeon ${seed}`, bounds, toLevelCoordinates(floor)),
    rooms: toLevelCoordinates(rooms),
    links,
    doors: tilesOf(toLevelCoordinates(corridors.flatMap(({ doorways }) => doorways))),
    start,
    exit,
    steps: {
      scatter: frames.map(toLevelCoordinates),
      kept,
      edges,
      tree,
      loops,
      corridors: corridors.map(({ runs }) => toLevelCoordinates(runs)),
    },
  };
}

function checkSize({ width, height }: Room): void {
  if (Math.max(width, height) <= MAX_LEVEL_SIDE) return;
  const problem = `it spread the rooms over ${width} by ${height} tiles, and the limit is ${MAX_LEVEL_SIDE} a side.`;
  refuse('argument', PLACE, problem);
}

function carve(name: string, { width, height }: Room, floor: readonly Room[]): Level {
  const tiles = new Uint8Array(width * height).fill(Tile.solid);
  for (const rect of floor) fillRect(tiles, width, rect, Tile.empty);
  return { name, width, height, tiles, spawns: [] };
}

/** Lists the tiles of some rectangles. Each tile is listed once, because corridors can share a doorway. */
function tilesOf(rects: readonly Room[]): Point[] {
  const tiles = new Map<number, Point>();
  for (const { x: left, y: top, width, height } of rects)
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) tiles.set(y * MAX_LEVEL_SIDE + x, { x, y });
  return [...tiles.values()];
}

/**
 * Makes random candidate rooms and moves them apart. The first frame is where they start, and the last where they end.
 */
function scatterCandidates(settings: DungeonSettings, random: Random): (readonly Room[])[] {
  const { minSide, maxSide, spread, gap } = settings;
  const start = Array.from({ length: settings.candidates }, () => {
    const width = random.integer(minSide, maxSide);
    const height = random.integer(minSide, maxSide);
    const x = random.integer(0, Math.floor(spread)) - (width >> 1);
    return { x, y: 0 - (height >> 1), width, height };
  });
  const frames = settings.scatter(start, gap, random);
  inArgument.list(frames, `${PLACE} › its frames`);
  checkScattered(start, frames.at(-1), gap);
  return [start, ...frames];
}

/** Checks the result of a scatter, because the user can supply one, and every later step relies on the gap. */
function checkScattered(start: readonly Room[], end: readonly Room[] | undefined, gap: number): void {
  if (!Array.isArray(end) || end.length !== start.length)
    refuse('argument', PLACE, `its last frame must be a list of all ${start.length} candidates.`);
  const placedRooms = new PlacedRooms(gap);
  start.forEach(({ width, height }, i) => {
    const room = end[i];
    if (room?.width !== width || room.height !== height || room.x !== (room.x | 0) || room.y !== (room.y | 0))
      refuse('argument', PLACE, `candidate ${i} must end on whole tiles, and still be ${width} by ${height}.`);
    if (!placedRooms.isFree(room.x, room.y, width, height))
      refuse('argument', PLACE, `candidate ${i} ends less than the gap of ${gap} tiles from another.`);
    placedRooms.add(room);
  });
}

/** Picks exactly `count` of the items, each with the same chance, and keeps their order. */
function sample<T>(items: readonly T[], count: number, random: Random): T[] {
  const chosen: T[] = [];
  items.forEach((item, i) => {
    if (random.integer(1, items.length - i) <= count - chosen.length) chosen.push(item);
  });
  return chosen;
}
