import type { Level } from '../../level/index.js';
import { type Agent, Ground } from '../ground.js';
import { Chart } from './chart.js';
import { type Route, routeThrough } from './route.js';
import { CornerSearch } from './search.js';

/** A level with more tiles changed than this is taken for another level. */
const MOST_CHANGES = 256;
const MOST_ATLASES = 16;
/** In all the atlases. The latest is kept whatever its size. */
const MOST_TILES = 4_000_000;

/**
 * All that has been worked out about a level for one sort of agent. It has its own copy of the tiles, so it can tell
 * which have changed and keep the rest. That way it also serves the copies that a world makes of its level.
 */
class Atlas {
  readonly chart: Chart;
  private search: CornerSearch;
  /** The level whose tiles it was last seen to have, as that was then. */
  private seen: { readonly level: Level } & Pick<Level, 'tiles' | 'revision'>;

  constructor({ level }: Ground, { width, diagonal, costs }: Agent) {
    const copy = { ...level, tiles: new Uint8Array(level.tiles) };
    this.chart = new Chart(new Ground(copy, { width, diagonal, costs }));
    this.search = new CornerSearch(this.chart);
    this.seen = { level, tiles: level.tiles, revision: level.revision };
  }

  isOf(ground: Ground): boolean {
    const { level } = ground;
    const { seen } = this;
    const isSeen = seen.level === level && seen.tiles === level.tiles && seen.revision === level.revision;
    return isSeen && this.chart.ground.isLike(ground);
  }

  /** Takes on a ground's tiles, unless it is too unlike its own. */
  follow(ground: Ground): boolean {
    if (!this.chart.ground.isLike(ground)) return false;
    const { level } = ground;
    const { tiles, width } = this.chart.ground.level;
    const changed = differences(tiles, level.tiles);
    if (changed.length > MOST_CHANGES) return false;
    for (const i of changed) {
      tiles[i] = level.tiles[i];
      this.chart.forget(i % width, Math.floor(i / width));
    }
    if (changed.length > 0) this.search = new CornerSearch(this.chart);
    this.seen = { level, tiles: level.tiles, revision: level.revision };
    return true;
  }

  /** `stale` if the ground has something in the way that this did not know of. */
  route(ground: Ground, start: number, goals: readonly number[]): Route | 'stale' | undefined {
    const { chart, search } = this;
    const { width } = ground.level;
    const cellOf = (node: number): number => chart.cellAt(node % width, Math.floor(node / width));
    const ends = goals.map(cellOf).filter((cell) => chart.isOpen(cell));
    const turns = ends.length > 0 && chart.isOpen(cellOf(start)) && search.run(cellOf(start), ends);
    return turns ? (routeThrough(chart, ground, turns) ?? 'stale') : undefined;
  }
}

/** The latest used first. They change no result. */
const atlases: Atlas[] = [];

/** A shortest route over even ground, from one node to any of some others, if there is one. */
export function routeByCorners(
  ground: Ground,
  agent: Agent,
  start: number,
  goals: readonly number[],
): Route | undefined {
  const atlas =
    atlases.find((each) => each.isOf(ground)) ??
    atlases.find((each) => each.follow(ground)) ??
    new Atlas(ground, agent);
  if (atlas !== atlases[0]) keep(atlas);
  const route = atlas.route(ground, start, goals);
  if (route !== 'stale') return route;
  // The tiles were written to without `setTile`.
  atlases.shift();
  return routeByCorners(ground, agent, start, goals);
}

function keep(atlas: Atlas): void {
  if (atlases.includes(atlas)) atlases.splice(atlases.indexOf(atlas), 1);
  atlases.unshift(atlas);
  const tiles = (): number => atlases.reduce((sum, { chart }) => sum + chart.size, 0);
  while (atlases.length > MOST_ATLASES || (atlases.length > 1 && tiles() > MOST_TILES)) atlases.pop();
}

/** Where two lists of tiles differ. It stops once there are too many places. */
function differences(ours: Uint8Array, theirs: Uint8Array): number[] {
  const changed: number[] = [];
  const [a, b] = [wordsOf(ours), wordsOf(theirs)];
  for (let word = 0; word <= a.length && changed.length <= MOST_CHANGES; word++) {
    while (word < a.length && a[word] === b[word]) word++;
    for (let i = 4 * word; i < Math.min(4 * word + 4, ours.length); i++) if (ours[i] !== theirs[i]) changed.push(i);
  }
  return changed;
}

/** Four tiles at a time, without the last few. */
function wordsOf(tiles: Uint8Array): Int32Array {
  const aligned = tiles.byteOffset % 4 === 0 ? tiles : new Uint8Array(tiles);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}
