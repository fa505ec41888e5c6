import { RandomStream, refuse, streamFor } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import { scatterCandidates } from './candidates.js';
import { Digger } from './digger.js';
import { delaunayEdges, type Link, spanningTree } from './links.js';
import { type DungeonOptions, recipeFrom } from './options.js';
import { boundsOf, fillRect, type Room, shifted } from './rect.js';
import { farthestPair } from './routes.js';
import { sample } from './sample.js';

/** A generated floor. Every place in it is in its level's tiles. */
export interface Dungeon {
  readonly seed: number;
  /** Rooms and corridors are empty, and all else is solid. It has no spawns. */
  readonly level: Level;
  /** Their floors, without the walls. */
  readonly rooms: readonly Room[];
  /** The rooms that corridors join: the spanning tree, then the loops. */
  readonly links: readonly Link[];
  /** Each tile of a room's wall that a corridor has opened. */
  readonly doors: readonly Point[];
  /** The index of a room. Of all shortest routes, the one from here to `exit` is the longest. */
  readonly start: number;
  /** The index of the room at that route's other end. */
  readonly exit: number;
  /** How a dungeon came about, as plain data for drawing. Dropped candidates can lie outside the level. */
  readonly steps: {
    /** Frames of all the candidates, from where they start to where they end. */
    readonly scatter: readonly (readonly Room[])[];
    /** For each room, the index of its candidate. */
    readonly kept: readonly number[];
    /** The Delaunay edges, shortest first. */
    readonly edges: readonly Link[];
    /** Those of the minimum spanning tree. */
    readonly tree: readonly Link[];
    /** Those that were added back. */
    readonly loops: readonly Link[];
    /** For each link, its straight runs, from its first room's doorway to its second's. */
    readonly corridors: readonly (readonly Room[])[];
  };
}

/** Makes a floor of rooms and corridors. The same options give the same dungeon on every machine. */
export function generateDungeon(options: DungeonOptions = {}): Dungeon {
  const recipe = recipeFrom(options);
  const { seed, gap } = recipe;
  // A stream for each step, so that changing `loops` moves no room.
  const randomFor = (step: string): RandomStream => new RandomStream(streamFor(seed, 'dungeon', step));

  const frames = scatterCandidates(recipe, randomFor('scatter'));
  const scattered = frames[frames.length - 1];
  const kept = sample([...scattered.keys()], recipe.rooms, randomFor('cull'));
  const rooms = kept.map((candidate) => scattered[candidate]);
  checkSize(boundsOf(rooms, gap));

  const edges = delaunayEdges(rooms);
  const { tree, spare } = spanningTree(rooms.length, edges);
  const loops = sample(spare, Math.round(recipe.loops * spare.length), randomFor('loops'));
  const links = [...tree, ...loops];
  const [start, exit] = farthestPair(rooms, links);

  const corridors = new Digger(rooms, recipe.corridorWidth).digAll(links.map(([a, b]) => [rooms[a], rooms[b]]));
  const floor = [...rooms];
  for (const { runs } of corridors) floor.push(...runs);
  const bounds = boundsOf(floor, 1);
  const onLevel = (rects: readonly Room[]): Room[] => rects.map((rect) => shifted(rect, -bounds.x, -bounds.y));

  return {
    seed,
    level: carve(`dungeon ${seed}`, bounds, onLevel(floor)),
    rooms: onLevel(rooms),
    links,
    doors: tilesOf(onLevel(corridors.flatMap(({ doorways }) => doorways))),
    start,
    exit,
    steps: {
      scatter: frames.map(onLevel),
      kept,
      edges,
      tree,
      loops,
      corridors: corridors.map(({ runs }) => onLevel(runs)),
    },
  };
}

function checkSize({ width, height }: Room): void {
  if (Math.max(width, height) <= MAX_LEVEL_SIDE) return;
  const problem = `it spread the rooms over ${width} by ${height} tiles, and the limit is ${MAX_LEVEL_SIDE} a side.`;
  refuse('argument', 'dungeon › scatter', problem);
}

function carve(name: string, { width, height }: Room, floor: readonly Room[]): Level {
  const tiles = new Uint8Array(width * height).fill(Tile.solid);
  for (const rect of floor) fillRect(tiles, width, rect, Tile.empty);
  return { name, width, height, tiles, spawns: [] };
}

/** Each tile once, as corridors can share a doorway. */
function tilesOf(rects: readonly Room[]): Point[] {
  const tiles = new Map<number, Point>();
  for (const { x: left, y: top, width, height } of rects)
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) tiles.set(y * MAX_LEVEL_SIDE + x, { x, y });
  return [...tiles.values()];
}
