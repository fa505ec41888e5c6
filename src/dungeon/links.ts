import Delaunator from 'delaunator';
import { hypot } from '../core/index.js';
import { centreOf, type Room } from './rect.js';

/** The indexes of two rooms, the lower first. */
export type Link = readonly [a: number, b: number];

export function lengthOf(rooms: readonly Room[], [a, b]: Link): number {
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

  // Packed as whole numbers, they sort without a comparing function, which is several times as fast. Ties go by room.
  const links = Array.from(Uint32Array.from(pairs).sort(), (pair): Link => [Math.floor(pair / count), pair % count]);
  const keys = new Float64Array(links.length);
  links.forEach((link, i) => {
    const doubled = 2 * lengthOf(rooms, link);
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
