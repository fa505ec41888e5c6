import { inArgument } from '../core/index.js';
import type { Level, Point } from '../level/index.js';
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
  const search = new Search();
  let aims: readonly Point[] = [];
  let searchedAt: number | undefined;

  const settledNodeAt = (point: Point): number | undefined => {
    if (searchedAt !== (level.revision ?? 0)) {
      search.run(ground, { starts: aims.flatMap((goal) => ground.nodesAt(goal)), backward: true });
      searchedAt = level.revision ?? 0;
    }
    return ground
      .nodesAt(checkedPoint(point, 'distanceField › point'))
      .find((node) => search.isSettled(node) && search.costs[node] < Infinity);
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
      // From the edge of its tile, a body would catch on the corner of a wall.
      return ground.dearestAlong(point, next) < Infinity ? next : ground.centreOf(node);
    },
    aim(points) {
      const tiles = points
        .map((point) => checkedPoint(point, 'distanceField › goal'))
        .map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) }));
      if (tiles.length !== aims.length || tiles.some(({ x, y }, i) => x !== aims[i].x || y !== aims[i].y))
        searchedAt = undefined;
      aims = tiles;
    },
  };
  field.aim(goals);
  return field;
}
