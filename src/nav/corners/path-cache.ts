// Keeps corner graphs from one search to the next, and updates them when a level's tiles change.

import type { Level } from '../../level/index.js';
import { changedIndexes, MAX_CHANGED_TILES } from '../changed-tiles.js';
import { type Agent, NavGrid } from '../grid.js';
import { CornerMap } from './graph.js';
import { type CornerRoute, CornerSearch, routeThrough } from './search.js';

const MAX_CACHES = 16;
/** The limit for all the caches together. The most recent cache is kept whatever its size. */
const MAX_CACHED_TILES = 4_000_000;

/**
 * Everything that has been computed about one level for one sort of agent. The cache has its own copy of the tiles, so
 * it can tell which have changed and keep the rest. This also lets it serve the copies that a world makes of a level.
 */
class PathCache {
  readonly map: CornerMap;
  private search: CornerSearch;
  /** The level that the cache was last brought up to date with, and that level's tiles and revision at the time. */
  private seen: { readonly level: Level } & Pick<Level, 'tiles' | 'revision'>;

  constructor({ level }: NavGrid, { width, diagonal, costs }: Agent) {
    const copy = { ...level, tiles: new Uint8Array(level.tiles) };
    this.map = new CornerMap(new NavGrid(copy, { width, diagonal, costs }));
    this.search = new CornerSearch(this.map);
    this.seen = { level, tiles: level.tiles, revision: level.revision };
  }

  isCurrentFor(grid: NavGrid): boolean {
    const { level } = grid;
    const { seen } = this;
    const isSeen = seen.level === level && seen.tiles === level.tiles && seen.revision === level.revision;
    return isSeen && this.map.grid.hasSameRules(grid);
  }

  /** Copies in a grid's changed tiles and returns true, unless the grid is too different from the cached one. */
  updateTo(grid: NavGrid): boolean {
    if (!this.map.grid.hasSameRules(grid)) return false;
    const { level } = grid;
    const { tiles, width } = this.map.grid.level;
    const changed = changedIndexes(tiles, level.tiles);
    if (changed.length > MAX_CHANGED_TILES) return false;
    for (const i of changed) {
      tiles[i] = level.tiles[i];
      this.map.invalidate(i % width, Math.floor(i / width));
    }
    if (changed.length > 0) this.search = new CornerSearch(this.map);
    this.seen = { level, tiles: level.tiles, revision: level.revision };
    return true;
  }

  /** Finds a route. It returns `stale` if the route is blocked on `grid` by a tile that the cache did not know of. */
  route(grid: NavGrid, start: number, goals: readonly number[]): CornerRoute | 'stale' | undefined {
    const { map, search } = this;
    const { width } = grid.level;
    const cellOf = (node: number): number => map.cellAt(node % width, Math.floor(node / width));
    const ends = goals.map(cellOf).filter((cell) => map.isOpen(cell));
    const turns = ends.length > 0 && map.isOpen(cellOf(start)) && search.run(cellOf(start), ends);
    return turns ? (routeThrough(map, grid, turns) ?? 'stale') : undefined;
  }
}

/** The most recently used cache comes first. No result depends on what is cached. */
const caches: PathCache[] = [];

/** Finds a shortest route from a node to any of the goal nodes, if there is one. The grid must have a uniform cost. */
export function routeByCorners(
  grid: NavGrid,
  agent: Agent,
  start: number,
  goals: readonly number[],
): CornerRoute | undefined {
  const cache =
    caches.find((each) => each.isCurrentFor(grid)) ??
    caches.find((each) => each.updateTo(grid)) ??
    new PathCache(grid, agent);
  if (cache !== caches[0]) markUsed(cache);
  const route = cache.route(grid, start, goals);
  if (route !== 'stale') return route;
  // The tiles were changed without `setTile`, so the cache is dropped and the search is repeated.
  caches.shift();
  return routeByCorners(grid, agent, start, goals);
}

function markUsed(cache: PathCache): void {
  if (caches.includes(cache)) caches.splice(caches.indexOf(cache), 1);
  caches.unshift(cache);
  const tiles = (): number => caches.reduce((sum, { map }) => sum + map.size, 0);
  while (caches.length > MAX_CACHES || (caches.length > 1 && tiles() > MAX_CACHED_TILES)) caches.pop();
}
