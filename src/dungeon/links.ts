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
  const edges: { link: Link; length: number }[] = [];
  const add = (a: number, b: number): void => {
    const link: Link = a < b ? [a, b] : [b, a];
    edges.push({ link, length: lengthOf(rooms, link) });
  };
  // Points in one line have no triangles, and their hull lists them from end to end.
  if (triangles.length === 0) for (let i = 1; i < hull.length; i++) add(hull[i - 1], hull[i]);
  for (let i = 0; i < triangles.length; i++)
    if (i > halfedges[i]) add(triangles[i], triangles[i % 3 === 2 ? i - 2 : i + 1]);
  edges.sort((p, q) => p.length - q.length || p.link[0] - q.link[0] || p.link[1] - q.link[1]);
  return edges.map(({ link }) => link);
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
