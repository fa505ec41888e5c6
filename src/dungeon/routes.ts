import FlatQueue from 'flatqueue';
import { inArgument } from '../core/index.js';
import { type Link, lengthOf } from './links.js';
import type { Room } from './rect.js';

/** A way from room to room over the links. */
export interface RoomRoute {
  /** In order, with both ends. */
  readonly rooms: readonly number[];
  /** The sum of the straight distances between their centres, in tiles. */
  readonly length: number;
}

/** The shortest route from one room to another. It needs only a dungeon's `rooms` and `links`. */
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
 * The two rooms whose shortest route is longest. Each search bounds how far every other room can be from anything,
 * which rules most of them out unsearched (Takes and Kosters' bounding diameters).
 */
export function farthestPair(rooms: readonly Room[], links: readonly Link[]): Link {
  const graph = new RoomGraph(rooms, links);
  const { distances } = graph;
  /** How far each room is, at least, from the room farthest from it. */
  const least = new Float64Array(rooms.length);
  /** The rooms that could still be an end of a longer route, and how long that could be. */
  let open = [...rooms.keys()];
  const most = new Float64Array(rooms.length).fill(Infinity);
  let pair: Link = [0, 0];
  let longest = 0;
  for (let from = 0, turn = 0; ; turn++) {
    const farthest = graph.measureFrom(from);
    const reach = distances[farthest];
    if (reach > longest) [longest, pair] = [reach, [from, farthest]];

    let openReach = 0;
    for (const room of open) openReach = Math.max(openReach, distances[room]);
    for (const room of open) most[room] = Math.min(most[room], distances[room] + openReach);
    open = open.filter((room) => most[room] > longest);
    if (open.length < 2) return pair;

    // A searched room is no use as a centre again.
    least[from] = Infinity;
    let innermost = 0;
    for (let room = 0; room < rooms.length; room++) {
      least[room] = Math.max(least[room], distances[room], reach - distances[room]);
      if (least[room] < least[innermost]) innermost = room;
    }
    // Outer rooms find long routes, and inner ones give tight bounds.
    from = turn % 2 === 0 ? open.reduce((outer, room) => (most[room] > most[outer] ? room : outer)) : innermost;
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
    this.lengths = links.map((link) => lengthOf(rooms, link));
    for (const link of links) {
      for (let side = 0; side < 2; side++) {
        this.nextArc.push(this.firstArc[link[side]]);
        this.firstArc[link[side]] = this.ends.push(link[1 - side]) - 1;
      }
    }
  }

  /** Dijkstra's search, as far as `goal` if there is one. It returns the last room reached. */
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
        const further = distance + lengths[arc >> 1];
        if (further >= distances[next]) continue;
        distances[next] = further;
        previous[next] = room;
        queue.push(next, further);
      }
    }
    return last;
  }
}
