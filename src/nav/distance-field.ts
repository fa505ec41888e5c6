import { hypot, inArgument } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { blockGridOf, fixedObstaclesIn } from '../level/internal.js';
import { type Areas, pointBetween, touches } from './areas.js';
import { AGENT_KEYS, type Agent, checkedPoint, NavGrid } from './grid.js';
import { NO_NODE, TileSearch, withTileSearch } from './tile-search.js';

/** The route from every tile to the nearest goal, for a crowd to share. It updates itself after `setTile`. */
export interface DistanceField {
  /** Returns the cost of the cheapest route from a point to a goal, or `Infinity` if there is no route. */
  distanceAt(point: Point): number;
  /** Returns the next point to head for, or undefined if there is no route or the point is on a goal. */
  nextFrom(point: Point): Point | undefined;
  /** Moves the goals. The field is computed again only if a goal has moved to another tile. */
  aim(goals: readonly Point[]): void;
}

/** In tiles. */
const LOOK_AHEAD = 0.5;
/** In nodes. */
const SHORT_SEARCH = 2048;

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
  let grid = new NavGrid(level, agent);
  const hasOnlyWalls = !agent.costs && !agent.costAt && fixedObstaclesIn(level).length === 0;
  const search = new TileSearch();
  let goalPoints: readonly Point[] = [];
  let starts: readonly number[] = [];
  /** Nodes that are known to be shut off from every goal. */
  const shutIn = new Set<number>();
  let searchedRevision: number | undefined;

  const findStarts = (): number[] =>
    goalPoints.flatMap(({ x, y }) => grid.nodesAt(grid.blocks ? { x, y } : { x: Math.floor(x), y: Math.floor(y) }));
  const startSearch = (): void => {
    if (grid.blocks || blockGridOf(level)) grid = new NavGrid(level, agent);
    starts = findStarts();
    shutIn.clear();
    search.start(grid, { starts, backward: true });
    // The search goes only as far as it is asked about, unless the user's costs could be different by then.
    if (agent.costAt) search.settle(NO_NODE);
    searchedRevision = level.revision ?? 0;
  };
  // A body that is shut in a room would have the search cover all the rest of the level. So before the search goes far, the
  // body's own surroundings are searched.
  const searchOnTo = (node: number): boolean => {
    if (search.isOver || shutIn.has(node)) return false;
    if (search.settle(node, SHORT_SEARCH)) return true;
    const room = hasOnlyWalls ? closedRoomAround(grid, node) : [];
    if (room.length === 0 || starts.some((start) => room.includes(start))) return search.settle(node);
    for (const each of room) shutIn.add(each);
    return false;
  };
  const isReached = (node: number): boolean =>
    (search.settle(node, 0) || searchOnTo(node)) && search.costs[node] < Infinity;
  const settledNodeAt = (point: Point): number | undefined => {
    if (searchedRevision !== (level.revision ?? 0)) startSearch();
    if (grid.span > 1 || grid.blocks || !isInside(level, point))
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
      if (grid.blocks) return nextAmongBlocks(grid, search.parents, node, point);
      const next = grid.centreOf(search.parents[node]);
      if (hasOnlyWalls && grid.avoidedCost === Infinity && grid.span === 1 && isInTheOpen(level, node)) return next;
      // If the body would catch on the corner of a wall or a hazard, it first goes to the middle of its own node.
      const [own, cost] = [grid.centreOf(node), grid.maxCostAlong(point, next)];
      const isClear = cost < grid.avoidedCost || (cost < Infinity && grid.maxCostAlong(own, next) >= grid.avoidedCost);
      return isClear ? next : own;
    },
    aim(points) {
      let isSame = points.length === goalPoints.length;
      for (let i = 0; i < points.length; i++) {
        const { x, y } = checkedPoint(points[i], 'distanceField › goal');
        isSame &&= Math.floor(x) === Math.floor(goalPoints[i].x) && Math.floor(y) === Math.floor(goalPoints[i].y);
      }
      goalPoints = points.map(({ x, y }) => ({ x, y }));
      const isCurrent = isSame && searchedRevision === (level.revision ?? 0);
      // Among blocks a goal can move to another node without leaving its tile.
      if (!isCurrent || (grid.blocks && findStarts().join() !== starts.join())) searchedRevision = undefined;
    },
  };
  field.aim(goals);
  return field;
}

/** Returns all the nodes that can be reached from one, or none if a short search does not come to the end of them. */
function closedRoomAround(grid: NavGrid, start: number): number[] {
  const nodes: number[] = [];
  const collect = (node: number): boolean => nodes.push(node) > SHORT_SEARCH;
  withTileSearch((search) => search.run(grid, { starts: [start], isGoal: collect }));
  return nodes.length > SHORT_SEARCH ? [] : nodes;
}

/** Areas can be tiny, so a body heads for the farthest one nearby that it can go straight to. */
function nextAmongBlocks(grid: NavGrid, parents: Int32Array, start: number, point: Point): Point | undefined {
  const areas = grid.areas as Areas;
  let own = start;
  // A body on the border of the next area counts as being in that one.
  while (parents[own] !== NO_NODE && touches(areas.areaOf(parents[own]), point)) own = parents[own];
  if (parents[own] === NO_NODE) return undefined;
  let next: Point | undefined;
  for (let node = parents[own]; node !== NO_NODE; node = parents[node]) {
    const centre = grid.centreOf(node);
    if (grid.maxCostAlong(point, centre) === Infinity) break;
    next = centre;
    if (hypot(centre.x - point.x, centre.y - point.y) >= LOOK_AHEAD) break;
  }
  return next ?? pointBetween(areas.areaOf(own), areas.areaOf(parents[own]));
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
