import { inArgument } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { fixedObstaclesIn } from '../level/internal.js';
import { AGENT_KEYS, type Agent, checkedPoint, NavGrid } from './grid.js';
import { NO_NODE, TileSearch } from './tile-search.js';

/** The route from every tile to the nearest goal, for a crowd to share. It updates itself after `setTile`. */
export interface DistanceField {
  /** Returns the cost of the cheapest route from a point to a goal, or `Infinity` if there is no route. */
  distanceAt(point: Point): number;
  /** Returns the next point to head for, or undefined if there is no route or the point is on a goal. */
  nextFrom(point: Point): Point | undefined;
  /** Moves the goals. The field is computed again only if a goal has moved to another tile. */
  aim(goals: readonly Point[]): void;
}

/**
 * Makes a distance field. One search then serves any number of agents that have the same size and costs.
 *
 * @example
 * ```ts
 * import { parseLevel } from 'foekit/level';
 * import { distanceField } from 'foekit/nav';
 *
 * const level = parseLevel(['.....', '.###.', '.....'].join('\n'));
 * const field = distanceField(level, [{ x: 4.5, y: 0.5 }]);
 * const chaser = { x: 0.5, y: 0.5 };
 * console.log(field.distanceAt(chaser), field.nextFrom(chaser)); // 4 { x: 1.5, y: 0.5 }
 * field.aim([{ x: 0.5, y: 2.5 }]); // Call this whenever the hero moves.
 * ```
 */
export function distanceField(level: Level, goals: readonly Point[], agent: Agent = {}): DistanceField {
  inArgument.record(agent, 'distanceField', AGENT_KEYS);
  const grid = new NavGrid(level, agent);
  const onlyWallsBlock = grid.span === 1 && !agent.costs && !agent.costAt && fixedObstaclesIn(level).length === 0;
  const search = new TileSearch();
  let goalTiles: readonly Point[] = [];
  let searchedRevision: number | undefined;

  const isReached = (node: number): boolean => search.isSettled(node) && search.costs[node] < Infinity;
  const settledNodeAt = (point: Point): number | undefined => {
    if (searchedRevision !== (level.revision ?? 0)) {
      search.run(grid, { starts: goalTiles.flatMap((goal) => grid.nodesAt(goal)), backward: true });
      searchedRevision = level.revision ?? 0;
    }
    if (grid.span > 1 || !isInside(level, point))
      return grid.nodesAt(checkedPoint(point, 'distanceField › point')).find(isReached);
    // A body that fits in a tile has only one node. Working it out here saves making a list for each member of a crowd.
    const node = Math.floor(point.y) * level.width + Math.floor(point.x);
    return isReached(node) ? node : undefined;
  };
  const field: DistanceField = {
    distanceAt(point) {
      const node = settledNodeAt(point);
      return node === undefined ? Infinity : search.costs[node];
    },
    nextFrom(point) {
      const node = settledNodeAt(point);
      if (node === undefined || search.parents[node] === NO_NODE) return undefined;
      const next = grid.centreOf(search.parents[node]);
      if (onlyWallsBlock && isInTheOpen(level, node)) return next;
      // If the body would catch on the corner of a wall from where it is, it first goes to the middle of its own node.
      return grid.maxCostAlong(point, next) < Infinity ? next : grid.centreOf(node);
    },
    aim(points) {
      let isSame = points.length === goalTiles.length;
      for (let i = 0; i < points.length; i++) {
        const { x, y } = checkedPoint(points[i], 'distanceField › goal');
        isSame &&= Math.floor(x) === goalTiles[i].x && Math.floor(y) === goalTiles[i].y;
      }
      if (isSame) return;
      goalTiles = points.map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
      searchedRevision = undefined;
    },
  };
  field.aim(goals);
  return field;
}

function isInside({ width, height }: Level, point: Point): boolean {
  const { x, y } = point ?? {};
  return typeof x === 'number' && typeof y === 'number' && x >= 0 && x < width && y >= 0 && y < height;
}

/** Whether no wall or edge is next to a tile, so that a body can go straight from anywhere in it to a neighbour. */
function isInTheOpen({ width, height, tiles }: Level, tile: number): boolean {
  const column = tile % width;
  if (column === 0 || column === width - 1 || tile < width || tile >= width * (height - 1)) return false;
  for (let middle = tile - width; middle <= tile + width; middle += width)
    if (tiles[middle - 1] === Tile.solid || tiles[middle] === Tile.solid || tiles[middle + 1] === Tile.solid)
      return false;
  return true;
}
