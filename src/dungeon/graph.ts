// The graph of rooms: which rooms to link, and the shortest routes along those links.

import Delaunator from 'delaunator';
import FlatQueue from 'flatqueue';
import { hypot, inArgument } from '../core/index.js';
import { centreOf, type Room } from './rect.js';

/** A link between two rooms, as their indexes with the lower one first. */
export type Link = readonly [a: number, b: number];

function linkLength(rooms: readonly Room[], [a, b]: Link): number {
  const from = centreOf(rooms[a]);
  const to = centreOf(rooms[b]);
  return hypot(to.x - from.x, to.y - from.y);
}

/** The Delaunay edges between the rooms' centres, shortest first. */
export function delaunayEdges(rooms: readonly Room[]): Link[] {
  const { triangles, halfedges, hull } = Delaunator.from(
    rooms.map(centreOf),
    ({ x }) => x,
    ({ y }) => y,
  );
  const count = rooms.length;
  const pairs: number[] = [];
  const add = (a: number, b: number): number => pairs.push(Math.min(a, b) * count + Math.max(a, b));
  // Points in one line have no triangles, and their hull lists them from end to end.
  if (triangles.length === 0) for (let i = 1; i < hull.length; i++) add(hull[i - 1], hull[i]);
  for (let i = 0; i < triangles.length; i++)
    if (i > halfedges[i]) add(triangles[i], triangles[i % 3 === 2 ? i - 2 : i + 1]);

  // Links packed into whole numbers sort without a comparison function, which is several times as fast. Links of equal
  // length are ordered by their rooms' indexes.
  const links = Array.from(Uint32Array.from(pairs).sort(), (pair): Link => [Math.floor(pair / count), pair % count]);
  const keys = new Float64Array(links.length);
  links.forEach((link, i) => {
    const doubled = 2 * linkLength(rooms, link);
    keys[i] = Math.round(doubled * doubled) * links.length + i;
  });
  return Array.from(keys.sort(), (key) => links[key % links.length]);
}

/** Splits edges, given shortest first, into the minimum spanning tree and the rest, by Kruskal's method. */
export function spanningTree(roomCount: number, edges: readonly Link[]): { tree: Link[]; spare: Link[] } {
  const parents = Array.from({ length: roomCount }, (_, room) => room);
  const rootOf = (room: number): number => {
    let at = room;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  };
  const tree: Link[] = [];
  const spare: Link[] = [];
  for (const edge of edges) {
    const a = rootOf(edge[0]);
    const b = rootOf(edge[1]);
    parents[b] = a;
    (a === b ? spare : tree).push(edge);
  }
  return { tree, spare };
}

/** A route from one room to another along the links. */
export interface RoomRoute {
  /** The indexes of the rooms on the route, in order, including the first and the last. */
  readonly rooms: readonly number[];
  /** The sum of the straight distances between the centres of those rooms, in tiles. */
  readonly length: number;
}

/** Returns the shortest route from room `a` to room `b`. It needs only a dungeon's `rooms` and `links`. */
export function routeBetween(
  dungeon: { readonly rooms: readonly Room[]; readonly links: readonly Link[] },
  a: number,
  b: number,
): RoomRoute {
  inArgument.record(dungeon, 'routeBetween › dungeon');
  const indexes = { min: 0, max: inArgument.list(dungeon.rooms, 'routeBetween › rooms').length - 1, integer: true };
  inArgument.list(dungeon.links, 'routeBetween › links');
  inArgument.number(a, 'routeBetween › a', indexes);
  inArgument.number(b, 'routeBetween › b', indexes);
  const graph = new RoomGraph(dungeon.rooms, dungeon.links);
  graph.measureFrom(a, b);
  if (graph.distances[b] === Infinity) return { rooms: [], length: Infinity };
  const rooms = [b];
  for (let at = b; at !== a; at = graph.previous[at]) rooms.push(graph.previous[at]);
  return { rooms: rooms.reverse(), length: graph.distances[b] };
}

/**
 * Returns the two rooms whose shortest route is the longest. Each search puts bounds on how far every other room can be
 * from any room, so most rooms are ruled out without a search of their own (Takes and Kosters' bounding diameters).
 */
export function farthestPair(rooms: readonly Room[], links: readonly Link[]): Link {
  const graph = new RoomGraph(rooms, links);
  const { distances } = graph;
  /** For each room, a lower bound on the distance to the room that is farthest from it. */
  const lowerBounds = new Float64Array(rooms.length);
  /** The rooms that could still be an end of a longer route. `upperBounds` holds how long that route could be. */
  let open = [...rooms.keys()];
  const upperBounds = new Float64Array(rooms.length).fill(Infinity);
  let pair: Link = [0, 0];
  let longest = 0;
  for (let from = 0, turn = 0; ; turn++) {
    const farthest = graph.measureFrom(from);
    const maxDistance = distances[farthest];
    if (maxDistance > longest) [longest, pair] = [maxDistance, [from, farthest]];

    let maxOpenDistance = 0;
    for (const room of open) maxOpenDistance = Math.max(maxOpenDistance, distances[room]);
    for (const room of open) upperBounds[room] = Math.min(upperBounds[room], distances[room] + maxOpenDistance);
    open = open.filter((room) => upperBounds[room] > longest);
    if (open.length < 2) return pair;

    // A room that has been searched from must not be picked as the innermost room again.
    lowerBounds[from] = Infinity;
    let innermost = 0;
    for (let room = 0; room < rooms.length; room++) {
      lowerBounds[room] = Math.max(lowerBounds[room], distances[room], maxDistance - distances[room]);
      if (lowerBounds[room] < lowerBounds[innermost]) innermost = room;
    }
    // Outer rooms find long routes, and inner ones give tight bounds.
    from =
      turn % 2 === 0
        ? open.reduce((outer, room) => (upperBounds[room] > upperBounds[outer] ? room : outer))
        : innermost;
  }
}

class RoomGraph {
  readonly distances: Float64Array;
  readonly previous: Int32Array;
  /** Each link is two arcs, and a room's arcs are chained from `firstArc` through `nextArc` to -1. */
  private readonly firstArc: Int32Array;
  private readonly nextArc: number[] = [];
  private readonly ends: number[] = [];
  private readonly lengths: number[];
  private readonly queue = new FlatQueue<number>();

  constructor(rooms: readonly Room[], links: readonly Link[]) {
    this.distances = new Float64Array(rooms.length);
    this.previous = new Int32Array(rooms.length);
    this.firstArc = new Int32Array(rooms.length).fill(-1);
    this.lengths = links.map((link) => linkLength(rooms, link));
    for (const link of links) {
      for (let side = 0; side < 2; side++) {
        this.nextArc.push(this.firstArc[link[side]]);
        this.firstArc[link[side]] = this.ends.push(link[1 - side]) - 1;
      }
    }
  }

  /** Runs Dijkstra's search, stopping at `goal` if there is one, and returns the last room that it reached. */
  measureFrom(start: number, goal?: number): number {
    const { distances, previous, firstArc, nextArc, ends, lengths, queue } = this;
    distances.fill(Infinity)[start] = 0;
    queue.clear();
    queue.push(start, 0);
    let last = start;
    while (queue.length > 0 && last !== goal) {
      const distance = queue.peekValue() as number;
      const room = queue.pop() as number;
      if (distance > distances[room]) continue;
      last = room;
      for (let arc = firstArc[room]; arc >= 0; arc = nextArc[arc]) {
        const next = ends[arc];
        const distanceViaRoom = distance + lengths[arc >> 1];
        if (distanceViaRoom >= distances[next]) continue;
        distances[next] = distanceViaRoom;
        previous[next] = room;
        queue.push(next, distanceViaRoom);
      }
    }
    return last;
  }
}
