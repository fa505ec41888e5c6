// Lays out boxes and the links between them in rows. Dagre orders them, and this file squeezes them to fit the panel.
import { Graph, layout } from '@dagrejs/dagre';
import type { Point } from '../../level/index.js';

export interface BoxSize {
  readonly width: number;
  readonly height: number;
}

/** A link between two boxes, which are given by index. The width and height are those of the link's label. */
export interface BoxLink extends BoxSize {
  readonly from: number;
  readonly to: number;
}

export interface Arrangement extends BoxSize {
  /** The boxes' centres. */
  readonly centres: readonly Point[];
  readonly links: readonly { readonly points: readonly Point[]; readonly labelAt: Point }[];
}

/** A box, a label or a link's bend, in one of the layout's rows. */
interface RowItem {
  x: number;
  readonly y: number;
  /** `left` and `right` are the room that the item needs on each side of `x`. */
  readonly left: number;
  right: number;
}

/** Roughly the panel's width, in pixels. */
export const TARGET_WIDTH = 370;
const GAP = 4;
/** How far a link from a box to itself sticks out. */
const LOOP = 14;
const MAX_CACHED = 200;

// Layouts are cached by size, because a slider changes a graph's labels many times a second but seldom their sizes.
const cache = new Map<string, Arrangement>();

/** Lays boxes out in rows, with the first box at the top, and routes the links between them. */
export function arrange(boxes: readonly BoxSize[], links: readonly BoxLink[]): Arrangement {
  const key = JSON.stringify([boxes, links], ['width', 'height', 'from', 'to']);
  if (cache.size > MAX_CACHED) cache.clear();
  const arrangement = cache.get(key) ?? computeArrangement(boxes, links);
  cache.set(key, arrangement);
  return arrangement;
}

function computeArrangement(boxes: readonly BoxSize[], links: readonly BoxLink[]): Arrangement {
  const graph = new Graph().setGraph({ nodesep: 10, edgesep: GAP, ranksep: 32 });
  for (const [i, { width, height }] of boxes.entries()) graph.setNode(`box ${i}`, { width, height });
  const ends = ({ from, to }: BoxLink): [string, string] => [`box ${from}`, `box ${to}`];
  for (const link of links.filter(({ from, to }) => from !== to))
    graph.setEdge(...ends(link), { width: link.width, height: link.height, labelpos: 'c' });
  layout(graph);

  const itemAt = ({ x, y }: Point, width: number): RowItem => ({
    x,
    y,
    left: (width + GAP) / 2,
    right: (width + GAP) / 2,
  });
  const centres = boxes.map(({ width }, i) => itemAt(graph.node(`box ${i}`), width + GAP));
  const bends = links.map((link): RowItem[] => {
    if (link.from === link.to) {
      centres[link.from].right += LOOP + link.width;
      return [];
    }
    const { points, y: labelY } = graph.edge(...ends(link));
    return points.slice(1, -1).map((point: Point) => itemAt(point, point.y === labelY ? link.width : 0));
  });
  const width = squeeze([...centres, ...bends.flat()]);

  // A link goes straight down through a row of boxes, because a curve would cut behind them.
  const through = ({ x, y }: RowItem): Point[] => {
    const half = Math.max(0, ...boxes.map(({ height }, i) => (centres[i].y === y ? height / 2 : 0)));
    return half > 0
      ? [
          { x, y: y - half },
          { x, y: y + half },
        ]
      : [{ x, y }];
  };
  const routes = links.map((link, i) => {
    const [from, to] = [link.from, link.to].map((box) => ({ ...boxes[box], ...centres[box] }));
    if (link.from === link.to) return loopOf(from, link);
    const labelAt = bends[i].find(({ left }) => left > GAP / 2) ?? bends[i][0];
    const passes = bends[i].flatMap((bend) => (from.y < to.y ? through(bend) : through(bend).reverse()));
    return { points: [portOf(from, bends[i][0]), ...passes, portOf(to, bends[i].at(-1) as RowItem)], labelAt };
  });
  return { width, height: graph.graph().height, centres, links: routes };
}

/**
 * Dagre spreads a graph out to keep its links straight. This moves the items closer, to fit the panel if the rows allow
 * that. It returns the new width.
 */
function squeeze(items: readonly RowItem[]): number {
  const rows = [...new Set(items.map(({ y }) => y))].map((y) =>
    items.filter((item) => item.y === y).sort((a, b) => a.x - b.x),
  );
  const start = items.reduce((least, { x, left }) => Math.min(least, x - left), Infinity);
  const spread = items.reduce((most, { x, right }) => Math.max(most, x + right), 0) - start;
  const needs = rows.map((row) => row.reduce((sum, { left, right }) => sum + left + right, 0));
  const width = Math.max(Math.min(spread, TARGET_WIDTH), ...needs);
  for (const row of rows) {
    let edge = 0;
    for (const item of row) {
      item.x = Math.max(((item.x - start) * width) / spread, edge + item.left);
      edge = item.x + item.right;
    }
    edge = width;
    for (const item of row.toReversed()) {
      item.x = Math.min(item.x, edge - item.right);
      edge = item.x - item.left;
    }
  }
  return width;
}

/**
 * Where a link joins the top or bottom of a box. The further to one side the link heads, the further to that side it
 * joins.
 */
function portOf({ x, y, width, height }: Point & BoxSize, toward: Point): Point {
  const aside = toward.x - x;
  const reach = Math.max(width / 2 - GAP, 0);
  return { x: x + (aside * reach) / (Math.abs(aside) + reach + 1), y: y + (Math.sign(toward.y - y) * height) / 2 };
}

function loopOf({ x, y, width }: Point & BoxSize, label: BoxSize): Arrangement['links'][number] {
  const side = x + width / 2;
  const corners = [
    [0, -5],
    [LOOP, -10],
    [LOOP, 10],
    [0, 5],
  ];
  return {
    points: corners.map(([dx, dy]) => ({ x: side + dx, y: y + dy })),
    labelAt: { x: side + LOOP + label.width / 2 + 2, y },
  };
}
