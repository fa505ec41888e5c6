import { inArgument } from '../core/index.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { fixedObstaclesIn } from '../level/internal.js';
import { AGENT_KEYS, type Agent, checkedPoint, Ground } from './ground.js';
import { NO_NODE, Search } from './search.js';

/** The way to the nearest of some goals from everywhere, for a crowd to share. It follows `setTile` by itself. */
export interface DistanceField {
  /** What the cheapest route from a point costs, or `Infinity` if there is none. */
  distanceAt(point: Point): number;
  /** The next point to head for, unless there is no route or this is a goal. */
  nextFrom(point: Point): Point | undefined;
  /** Moves the goals. The field is worked out again only if one has changed its tile. */
  aim(goals: readonly Point[]): void;
}

/** Makes a distance field. One search then serves any number of agents of one sort. */
export function distanceField(level: Level, goals: readonly Point[], agent: Agent = {}): DistanceField {
  inArgument.record(agent, 'distanceField', AGENT_KEYS);
  const ground = new Ground(level, agent);
  // Then only a solid tile can be in the way.
  const isPlain = ground.span === 1 && !agent.costs && !agent.costAt && fixedObstaclesIn(level).length === 0;
  const search = new Search();
  let aims: readonly Point[] = [];
  let searchedAt: number | undefined;

  const isReached = (node: number): boolean => search.isSettled(node) && search.costs[node] < Infinity;
  const settledNodeAt = (point: Point): number | undefined => {
    if (searchedAt !== (level.revision ?? 0)) {
      search.run(ground, { starts: aims.flatMap((goal) => ground.nodesAt(goal)), backward: true });
      searchedAt = level.revision ?? 0;
    }
    if (ground.span > 1 || !isInside(level, point))
      return ground.nodesAt(checkedPoint(point, 'distanceField › point')).find(isReached);
    // A body that fits a tile has one node, and a crowd of them cannot afford a list each.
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
      const next = ground.centreOf(search.parents[node]);
      if (isPlain && isInTheOpen(level, node)) return next;
      // From the edge of its tile, a body would catch on the corner of a wall.
      return ground.dearestAlong(point, next) < Infinity ? next : ground.centreOf(node);
    },
    aim(points) {
      let isSame = points.length === aims.length;
      for (let i = 0; i < points.length; i++) {
        const { x, y } = checkedPoint(points[i], 'distanceField › goal');
        isSame &&= Math.floor(x) === aims[i].x && Math.floor(y) === aims[i].y;
      }
      if (isSame) return;
      aims = points.map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
      searchedAt = undefined;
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
