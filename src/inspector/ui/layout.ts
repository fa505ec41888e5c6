import { branchText } from '../../lab/internal.js';
import type { Point } from '../../level/index.js';
import { numberText, oddsText } from '../words.js';
import { arrange, WANTED_WIDTH } from './arrange.js';
import { childToward, type Node, nodesIn, targetOf, type Way, waysOf } from './chart.js';

/** A state's place within the state around it, in pixels. */
export interface Box {
  /** None for the tag that stands for any state. */
  readonly node: Node | undefined;
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
  readonly inner: readonly Box[];
  readonly arrows: readonly Arrow[];
}

/** All the ways between two boxes of one parent. */
export interface Arrow {
  readonly ways: readonly Passage[];
  /** Short lines, so that a graph is tall and narrow like the panel. */
  readonly label: readonly string[];
  readonly labelAt: Point;
  readonly points: readonly Point[];
}

export interface Passage extends Way {
  readonly from: Node;
  readonly to: Node;
  readonly odds: number | null;
}

/** The graph's fonts are monospaced, so that text can be measured without a page. */
const LETTER = { name: 6.7, label: 5.5 };
const LONGEST = { name: 22, label: 9 };
const MOST_LABEL_LINES = 5;
export const LINE_HEIGHT = 9;
export const STATE_HEIGHT = 24;
const TITLE_HEIGHT = 20;
const PADDING = 6;
const ANY_STATE = { width: 26, height: 14 };

export function shortened(text: string, most = LONGEST.name): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Each composite state is laid out by itself, and is then one box in its parent, as dagre joins no edge to a cluster. */
export function layOut(chart: Node): Box {
  const passages = nodesIn(chart).flatMap((from) =>
    waysOf(from).flatMap((way) =>
      way.branch.targets.map(({ to, odds }): Passage => ({ ...way, from, to: targetOf(from, to), odds })),
    ),
  );
  const boxOf = (node: Node): Box => {
    const nameWidth = shortened(node.state.name).length * LETTER.name + 2 * PADDING + 2;
    if (node.inner.length === 0)
      return { node, x: 0, y: 0, width: nameWidth, height: STATE_HEIGHT, inner: [], arrows: [] };
    const children = node.inner.map(boxOf);
    const top = node.machine ? TITLE_HEIGHT : PADDING;
    const own = passages.filter((passage) => holderOf(passage) === node);
    const placed = node.state.parallel ? tile(children, top) : flow(node, children, own, top);
    return { node, x: 0, y: 0, ...placed, width: Math.max(placed.width, node.machine ? nameWidth : 0) };
  };
  return boxOf(chart);
}

type Placed = Pick<Box, 'width' | 'height' | 'inner' | 'arrows'>;

/** The state in which a way is drawn: the innermost around its target that also holds, or is, its source. */
function holderOf({ from, to }: Passage): Node {
  let holder = to.parent as Node;
  while (holder !== from && !childToward(holder, from)) holder = holder.parent as Node;
  return holder;
}

/** Parallel regions go in rows, as many side by side as fit a panel. */
function tile(inner: readonly Box[], top: number): Placed {
  let [x, y, width, height] = [PADDING, top, 0, top];
  for (const box of inner) {
    if (x > PADDING && x + box.width > WANTED_WIDTH) [x, y] = [PADDING, height];
    Object.assign(box, { x, y });
    x += box.width + PADDING;
    [width, height] = [Math.max(width, x), Math.max(height, y + box.height + PADDING)];
  }
  return { width, height, inner, arrows: [] };
}

function flow(holder: Node, children: readonly Box[], passages: readonly Passage[], top: number): Placed {
  const anyState: Box = { node: undefined, x: 0, y: 0, ...ANY_STATE, inner: [], arrows: [] };
  const initial = children.find(({ node }) => node?.state.name === holder.state.initial);
  // Dagre breaks cycles from the first node on, which puts the initial state at the top.
  const inner = [...new Set([initial ?? children[0], ...children])];
  if (passages.some(({ from }) => from === holder)) inner.push(anyState);
  const indexOf = (node: Node): number => inner.findIndex((box) => box.node === childToward(holder, node));

  const bundles = new Map<string, Passage[]>();
  for (const passage of passages) {
    const key = `${indexOf(passage.from)} ${indexOf(passage.to)}`;
    bundles.set(key, [...(bundles.get(key) ?? []), passage]);
  }
  const links = [...bundles.values()].map((ways) => {
    const label = labelOf(ways);
    const size = { width: Math.max(0, ...label.map(roomFor)), height: label.length * LINE_HEIGHT };
    return { ways, label, from: indexOf(ways[0].from), to: indexOf(ways[0].to), ...size };
  });
  const { width, height, centres, links: routes } = arrange(inner, links);

  const moved = ({ x, y }: Point): Point => ({ x: x + PADDING, y: y + top });
  inner.forEach((box, i) => {
    Object.assign(box, moved({ x: centres[i].x - box.width / 2, y: centres[i].y - box.height / 2 }));
  });
  const arrows = links.map(({ ways, label }, i) => ({
    ways,
    label,
    labelAt: moved(routes[i].labelAt),
    points: routes[i].points.map(moved),
  }));
  return { width: width + 2 * PADDING, height: height + top + PADDING, inner, arrows };
}

/** A figure gets the same room whatever its value, so that the graph holds still while it is tuned. */
function roomFor(line: string): number {
  const isOdds = /^[\d.?]+%\*?$/.test(line);
  const isTime = /^[\d.–]+ s$/.test(line);
  const letters = isOdds ? 3 + Number(line.endsWith('*')) : isTime ? (line.includes('–') ? 9 : 5) : line.length;
  return letters * LETTER.label;
}

/** The odds of each branch that picks it, or else its cause in a word. */
function labelOf(ways: readonly Passage[]): string[] {
  const picks = ways.filter(({ branch }) => branch.targets.length > 1);
  if (picks.length > 0) return picks.map(({ odds, branch }) => oddsText(odds, branch.conditional));
  const [{ route, branch }] = ways;
  if (route.trigger === 'redirect') return [];
  const time = route.trigger === 'timer' ? timeText(route.seconds) : undefined;
  const cause = branch.if ?? route.event ?? time ?? route.if ?? route.trigger;
  // A `done` and a `failed` route often lead to the same state.
  const fails = ways.some((way) => way.route.trigger === 'failed');
  return [...(cause === time ? [time] : wrapped(cause)), ...(fails && cause !== 'failed' ? ['failed'] : [])];
}

function timeText(seconds: Way['route']['seconds']): string {
  const { min, max } = seconds ?? {};
  if (typeof min !== 'number' || typeof max !== 'number') return 'timer';
  return `${[...new Set([min, max].map(numberText))].join('–')} s`;
}

function wrapped(text: string): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${LONGEST.label - 3}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  const shown = [...lines.slice(0, MOST_LABEL_LINES - 1), lines.slice(MOST_LABEL_LINES - 1).join(' ')];
  return shown.filter(Boolean).map((line) => shortened(line, LONGEST.label));
}

export function titleOf({ ways }: Arrow): string {
  return ways
    .map((way) => {
      const odds =
        way.branch.targets.length > 1
          ? `, ${oddsText(way.odds, false)}${way.branch.conditional ? ' (conditional)' : ''}`
          : '';
      return `${way.from.machine ? way.from.state.name : 'any state'} → ${way.to.state.name}: ${branchText(way)}${odds}`;
    })
    .join('\n');
}
