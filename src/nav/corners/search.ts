// Searches the corner graph, and expands the corners of the result into single steps.

import FlatQueue from 'flatqueue';
import type { Point } from '../../level/index.js';
import type { NavGrid } from '../grid.js';
import { NO_NODE } from '../tile-search.js';
import { CornerGraph, type CornerMap } from './graph.js';
import { type GoalCorner, Landmarks } from './landmarks.js';

interface FinalLeg extends GoalCorner {
  readonly goal: number;
}

/**
 * A* from corner to corner. The route does not depend on how good the landmarks' estimates are, because the search
 * visits every corner that could be on a shortest route, and breaks each tie in favour of the lower cell.
 */
export class CornerSearch {
  private readonly graph: CornerGraph;
  private readonly landmarks: Landmarks;
  private readonly queue = new FlatQueue<number>();
  /** The cost plus estimate of the current corner. Corners with the same total go in `ready`, and skip the queue. */
  private currentTotal = 0;
  private readonly ready: number[] = [];
  private stamp = 0;
  // These lists are indexed by corner. An entry belongs to the current search only if `marks` holds its stamp.
  private readonly marks: number[] = [];
  private readonly costs: number[] = [];
  private readonly estimates: number[] = [];
  private readonly parents: number[] = [];
  /** The stamp of the last search that had a final leg from the corner. */
  private readonly finalLegMarks: number[] = [];
  // The bounding box of the goals.
  private left = 0;
  private right = 0;
  private top = 0;
  private bottom = 0;

  constructor(private readonly map: CornerMap) {
    this.graph = new CornerGraph(map);
    this.landmarks = new Landmarks(this.graph);
  }

  /** Returns the cells at which a shortest route to any goal turns, including its start and its end. */
  run(start: number, goals: readonly number[]): number[] | undefined {
    const { graph, map, costs, finalLegMarks } = this;
    const { firstLink, linksEnd, targets, lengths } = graph;
    let best: FinalLeg | undefined;
    let shortest = Infinity;
    for (const goal of goals) {
      const length = graph.lengthBetween(start, goal);
      if (length < shortest && isLegClear(map, start, goal))
        [best, shortest] = [{ corner: NO_NODE, goal, length }, length];
    }
    if (best && goals.every((goal) => graph.lengthBetween(start, goal) >= shortest)) return [start, best.goal];

    const finalLegs = this.begin(goals);
    const firstCorners = map.cornersAround(start).map((cell) => graph.cornerAt(cell));
    if (firstCorners.length === 0 || finalLegs.size === 0) return best && [start, best.goal];
    this.growLists();
    this.landmarks.aim(firstCorners[0], [...finalLegs.values()]);
    for (const corner of firstCorners) this.reach(corner, graph.lengthBetween(start, graph.cells[corner]), NO_NODE);

    let searched = 0;
    for (let corner = this.next(shortest); corner !== NO_NODE; corner = this.next(shortest)) {
      const cost = costs[corner];
      searched++;
      if (finalLegMarks[corner] === this.stamp) {
        const leg = finalLegs.get(corner) as FinalLeg;
        const total = cost + leg.length;
        if (total < shortest || (total === shortest && this.precedes(corner, (best as FinalLeg).corner)))
          [best, shortest] = [leg, total];
      }
      if (firstLink[corner] < 0) {
        graph.link(corner);
        this.growLists();
      }
      for (let link = firstLink[corner], end = linksEnd[corner]; link < end; link++)
        this.reach(targets[link], cost + lengths[link], corner);
    }
    this.landmarks.precompute(searched);
    return best && this.turnsOf(start, best);
  }

  /** Starts a new search, and returns the best final leg from each corner that reaches a goal directly. */
  private begin(goals: readonly number[]): Map<number, FinalLeg> {
    const { graph, map } = this;
    this.stamp++;
    this.queue.clear();
    this.currentTotal = 0;
    const [columns, rows] = [goals.map((goal) => map.columnOf(goal)), goals.map((goal) => map.rowOf(goal))];
    [this.left, this.right] = [Math.min(...columns), Math.max(...columns)];
    [this.top, this.bottom] = [Math.min(...rows), Math.max(...rows)];

    const finalLegs = new Map<number, FinalLeg>();
    for (const goal of goals) {
      for (const cell of map.cornersAround(goal)) {
        const [corner, length] = [graph.cornerAt(cell), graph.lengthBetween(cell, goal)];
        if (length < (finalLegs.get(corner)?.length ?? Infinity)) finalLegs.set(corner, { corner, goal, length });
      }
    }
    this.growLists();
    for (const corner of finalLegs.keys()) this.finalLegMarks[corner] = this.stamp;
    return finalLegs;
  }

  private reach(corner: number, cost: number, parent: number): void {
    const { costs, parents, estimates } = this;
    if (this.marks[corner] !== this.stamp) {
      this.marks[corner] = this.stamp;
      estimates[corner] = this.estimate(corner);
    } else if (cost >= costs[corner]) {
      if (cost === costs[corner] && this.precedes(parent, parents[corner])) parents[corner] = parent;
      return;
    }
    costs[corner] = cost;
    parents[corner] = parent;
    if (cost + estimates[corner] === this.currentTotal) this.ready.push(corner);
    else this.queue.push(corner, cost + estimates[corner]);
  }

  /** Returns the most promising corner, or `NO_NODE` if every remaining route is longer than `shortest`. */
  private next(shortest: number): number {
    const { queue, ready } = this;
    if (ready.length > 0) return ready.pop() as number;
    while (queue.length > 0 && (queue.peekValue() as number) <= shortest) {
      this.currentTotal = queue.peekValue() as number;
      const corner = queue.pop() as number;
      if (this.currentTotal === this.costs[corner] + this.estimates[corner]) return corner;
    }
    return NO_NODE;
  }

  private estimate(corner: number): number {
    const { graph } = this;
    const column = graph.columns[corner];
    const row = graph.rows[corner];
    const across = Math.max(this.left - column, column - this.right, 0);
    const down = Math.max(this.top - row, row - this.bottom, 0);
    return this.landmarks.improve(graph.openLength(across, down), corner);
  }

  /**
   * Breaks a tie between two parents: whether `corner` wins over `other`. Coming straight from the start always wins.
   */
  private precedes(corner: number, other: number): boolean {
    return other !== NO_NODE && (corner === NO_NODE || this.graph.cells[corner] < this.graph.cells[other]);
  }

  private turnsOf(start: number, { corner: last, goal }: FinalLeg): number[] {
    const turns = [goal];
    for (let corner = last; corner !== NO_NODE; corner = this.parents[corner]) turns.push(this.graph.cells[corner]);
    turns.push(start);
    return turns.reverse();
  }

  /** Extends the lists to cover the corners that the graph has newly found. */
  private growLists(): void {
    while (this.marks.length < this.graph.size) {
      this.marks.push(0);
      this.finalLegMarks.push(0);
      this.parents.push(NO_NODE);
      this.costs.push(Infinity);
      this.estimates.push(Infinity);
    }
  }
}

const BLOCKED = -1;

export interface CornerRoute {
  /** The middle of the body at each step. */
  readonly steps: Point[];
  readonly length: number;
}

/**
 * Expands a list of turning cells into single steps. Each leg goes diagonally first, or else horizontally first. It
 * returns undefined if something blocks the way on `grid`, which need not be the map's own grid.
 */
export function routeThrough(map: CornerMap, grid: NavGrid, turns: readonly number[]): CornerRoute | undefined {
  const { diagonal } = grid;
  const columns = turns.map((cell) => map.columnOf(cell));
  const rows = turns.map((cell) => map.rowOf(cell));
  let moves = 0;
  let diagonals = 0;
  for (let i = 1; i < turns.length; i++) {
    const across = Math.abs(columns[i] - columns[i - 1]);
    const down = Math.abs(rows[i] - rows[i - 1]);
    moves += diagonal ? Math.max(across, down) : across + down;
    if (diagonal) diagonals += Math.min(across, down);
  }

  const steps = new Array<Point>(moves + 1);
  steps[0] = { x: columns[0] + grid.span / 2, y: rows[0] + grid.span / 2 };
  for (let i = 1, at = 1; i < turns.length; i++) {
    at = walkLeg(grid, columns[i - 1], rows[i - 1], columns[i], rows[i], steps, at);
    if (at === BLOCKED) return undefined;
  }
  return { steps, length: moves - diagonals + diagonals * Math.SQRT2 };
}

/** Whether the leg between two cells has nothing in its way. */
function isLegClear(map: CornerMap, from: number, to: number): boolean {
  return walkLeg(map.grid, map.columnOf(from), map.rowOf(from), map.columnOf(to), map.rowOf(to)) !== BLOCKED;
}

/** Writes one leg into `steps` from index `at`, and returns the index for the next leg, or `BLOCKED`. */
function walkLeg(
  grid: NavGrid,
  column: number,
  row: number,
  lastColumn: number,
  lastRow: number,
  steps?: Point[],
  at = 0,
): number {
  const half = grid.span / 2;
  const across = column < lastColumn ? 1 : -1;
  const down = row < lastRow ? 1 : -1;
  while (column !== lastColumn || row !== lastRow) {
    if (column === lastColumn) row += down;
    else if (row === lastRow || !grid.diagonal) column += across;
    else if (grid.cost(column + across, row) + grid.cost(column, row + down) === Infinity) return BLOCKED;
    else {
      column += across;
      row += down;
    }
    if (grid.cost(column, row) === Infinity) return BLOCKED;
    if (steps) steps[at++] = { x: column + half, y: row + half };
  }
  return at;
}
