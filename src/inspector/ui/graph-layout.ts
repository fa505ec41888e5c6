// Works out the boxes, arrows and labels of a state machine's graph.
import { branchText } from '../../lab/internal.js';
import type { Point } from '../../level/index.js';
import { numberText, oddsText, truncate } from '../text.js';
import { branchesOf, childToward, nodesIn, type RouteBranch, type StateNode, targetOf } from './brain-view.js';
import { arrange, TARGET_WIDTH } from './row-layout.js';

/** A state's box, in pixels, relative to the box of its parent. */
export interface GraphBox {
  /** It is undefined for the small box that stands for "any state". */
  readonly node: StateNode | undefined;
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
  readonly inner: readonly GraphBox[];
  readonly arrows: readonly Arrow[];
}

/** One arrow, which stands for all the edges from one box to another box of the same parent. */
export interface Arrow {
  readonly edges: readonly Edge[];
  /** The label is split into short lines, so that a graph is tall and narrow like the panel. */
  readonly label: readonly string[];
  readonly labelAt: Point;
  readonly points: readonly Point[];
}

/** One target of one branch of a route. */
export interface Edge extends RouteBranch {
  readonly from: StateNode;
  readonly to: StateNode;
  readonly odds: number | null;
}

/** The graph's fonts are monospaced, so that text can be measured without a page. */
const CHAR_WIDTH = { name: 6.7, label: 5.5 };
const MAX_CHARS = { name: 22, label: 9 };
const MAX_LABEL_LINES = 5;
export const LINE_HEIGHT = 9;
export const STATE_HEIGHT = 24;
const TITLE_HEIGHT = 20;
const PADDING = 6;
const ANY_STATE = { width: 26, height: 14 };

export function stateLabel({ state }: StateNode): string {
  return truncate(state.name, MAX_CHARS.name);
}

/**
 * Lays out a machine. Each composite state is laid out separately and then counts as one box in its parent, because
 * dagre cannot join an edge to a cluster.
 */
export function layOut(stateTree: StateNode): GraphBox {
  const edges = nodesIn(stateTree).flatMap((from) =>
    branchesOf(from).flatMap((exit) =>
      exit.branch.targets.map(({ to, odds }): Edge => ({ ...exit, from, to: targetOf(from, to), odds })),
    ),
  );
  const boxOf = (node: StateNode): GraphBox => {
    const nameWidth = stateLabel(node).length * CHAR_WIDTH.name + 2 * PADDING + 2;
    if (node.inner.length === 0)
      return { node, x: 0, y: 0, width: nameWidth, height: STATE_HEIGHT, inner: [], arrows: [] };
    const children = node.inner.map(boxOf);
    const top = node.machine ? TITLE_HEIGHT : PADDING;
    const own = edges.filter((edge) => containerOf(edge) === node);
    const placed = node.state.parallel ? layOutRegions(children, top) : layOutStates(node, children, own, top);
    return { node, x: 0, y: 0, ...placed, width: Math.max(placed.width, node.machine ? nameWidth : 0) };
  };
  return boxOf(stateTree);
}

type BoxContents = Pick<GraphBox, 'width' | 'height' | 'inner' | 'arrows'>;

/**
 * The state that an edge is drawn in: the innermost ancestor of the target that contains the source, or is the source.
 */
function containerOf({ from, to }: Edge): StateNode {
  let container = to.parent as StateNode;
  while (container !== from && !childToward(container, from)) container = container.parent as StateNode;
  return container;
}

/** Places parallel regions in rows, with as many side by side as fit the panel. */
function layOutRegions(inner: readonly GraphBox[], top: number): BoxContents {
  let [x, y, width, height] = [PADDING, top, 0, top];
  for (const box of inner) {
    if (x > PADDING && x + box.width > TARGET_WIDTH) [x, y] = [PADDING, height];
    Object.assign(box, { x, y });
    x += box.width + PADDING;
    [width, height] = [Math.max(width, x), Math.max(height, y + box.height + PADDING)];
  }
  return { width, height, inner, arrows: [] };
}

function layOutStates(
  container: StateNode,
  children: readonly GraphBox[],
  edges: readonly Edge[],
  top: number,
): BoxContents {
  const anyState: GraphBox = { node: undefined, x: 0, y: 0, ...ANY_STATE, inner: [], arrows: [] };
  const initial = children.find(({ node }) => node?.state.name === container.state.initial);
  // Dagre breaks cycles from the first node on, which puts the initial state at the top.
  const inner = [...new Set([initial ?? children[0], ...children])];
  if (edges.some(({ from }) => from === container)) inner.push(anyState);
  const indexOf = (node: StateNode): number => inner.findIndex((box) => box.node === childToward(container, node));

  const bundles = new Map<string, Edge[]>();
  for (const edge of edges) {
    const key = `${indexOf(edge.from)} ${indexOf(edge.to)}`;
    bundles.set(key, [...(bundles.get(key) ?? []), edge]);
  }
  const links = [...bundles.values()].map((edges) => {
    const label = labelOf(edges);
    const size = { width: Math.max(0, ...label.map(labelWidth)), height: label.length * LINE_HEIGHT };
    return { edges, label, from: indexOf(edges[0].from), to: indexOf(edges[0].to), ...size };
  });
  const { width, height, centres, links: routes } = arrange(inner, links);

  const moved = ({ x, y }: Point): Point => ({ x: x + PADDING, y: y + top });
  inner.forEach((box, i) => {
    Object.assign(box, moved({ x: centres[i].x - box.width / 2, y: centres[i].y - box.height / 2 }));
  });
  const arrows = links.map(({ edges, label }, i) => ({
    edges,
    label,
    labelAt: moved(routes[i].labelAt),
    points: routes[i].points.map(moved),
  }));
  return { width: width + 2 * PADDING, height: height + top + PADDING, inner, arrows };
}

/** A number gets the same width whatever its value, so that the graph holds still while the number is tuned. */
function labelWidth(line: string): number {
  const isOdds = /^[\d.?]+%\*?$/.test(line);
  const isTime = /^[\d.–]+ s$/.test(line);
  const letters = isOdds ? 3 + Number(line.endsWith('*')) : isTime ? (line.includes('–') ? 9 : 5) : line.length;
  return letters * CHAR_WIDTH.label;
}

/** An arrow's label gives the odds of each pick that leads along the arrow, or else the cause of its first edge. */
function labelOf(edges: readonly Edge[]): string[] {
  const picks = edges.filter(({ branch }) => branch.targets.length > 1);
  if (picks.length > 0) return picks.map(({ odds, branch }) => oddsText(odds, branch.conditional));
  const [{ route, branch }] = edges;
  if (route.trigger === 'redirect') return [];
  const time = route.trigger === 'timer' ? timeText(route.seconds) : undefined;
  const cause = branch.if ?? route.event ?? time ?? route.if ?? route.trigger;
  // A `done` and a `failed` route often lead to the same state.
  const fails = edges.some((edge) => edge.route.trigger === 'failed');
  return [...(cause === time ? [time] : wrapped(cause)), ...(fails && cause !== 'failed' ? ['failed'] : [])];
}

function timeText(seconds: RouteBranch['route']['seconds']): string {
  const { min, max } = seconds ?? {};
  if (typeof min !== 'number' || typeof max !== 'number') return 'timer';
  return `${[...new Set([min, max].map(numberText))].join('–')} s`;
}

function wrapped(text: string): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${MAX_CHARS.label - 3}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  const shown = [...lines.slice(0, MAX_LABEL_LINES - 1), lines.slice(MAX_LABEL_LINES - 1).join(' ')];
  return shown.filter(Boolean).map((line) => truncate(line, MAX_CHARS.label));
}

/** An arrow's tooltip, with one line for each edge. */
export function titleOf({ edges }: Arrow): string {
  return edges
    .map((edge) => {
      const odds =
        edge.branch.targets.length > 1
          ? `, ${oddsText(edge.odds, false)}${edge.branch.conditional ? ' (conditional)' : ''}`
          : '';
      return `${edge.from.machine ? edge.from.state.name : 'any state'} → ${edge.to.state.name}: ${branchText(edge)}${odds}`;
    })
    .join('\n');
}
