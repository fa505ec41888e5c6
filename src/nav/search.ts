import type { Ground } from './ground.js';
import { NodeHeap } from './heap.js';

export const NO_NODE = -1;

export interface Quest {
  readonly starts: readonly number[];
  /** Where the search is drawn to. Without it, the search spreads evenly. */
  readonly toward?: readonly [column: number, row: number];
  /** How many nodes short of `toward` a goal may lie. */
  readonly slack?: number;
  readonly isGoal?: (node: number) => boolean;
  /** Nodes that cost more than this to reach are left out. */
  readonly farthest?: number;
  readonly limit?: number;
  /** The starts are where agents are going, so each step is costed the other way round. */
  readonly backward?: boolean;
}

export interface Finding {
  readonly status: 'complete' | 'partial' | 'unreachable';
  /** The goal, or else the node that came nearest to `toward`. */
  readonly node: number;
  readonly expanded: number;
}

/** Among equally good nodes this prefers those nearer the goal. It can cost a path a billionth of its length. */
const TIE_BREAK = 1 + 1e-9;

/** A* over a level's own tiles. Its buffers are stamped, not cleared, so a short search costs little on a large level. */
export class Search {
  costs = new Float64Array(0);
  parents = new Int32Array(0);
  /** `stamp` for a node that this search has reached, and one more once it is settled. */
  private marks = new Uint32Array(0);
  private stamp = 0;
  private readonly heap = new NodeHeap();
  private ground!: Ground;
  private goalColumn = 0;
  private goalRow = 0;
  private slack = 0;
  private pull = 0;

  run(
    ground: Ground,
    { starts, toward, slack = 0, isGoal, farthest = Infinity, limit = Infinity, backward }: Quest,
  ): Finding {
    const { width, height } = ground.level;
    this.reset(width * height);
    this.ground = ground;
    [this.goalColumn, this.goalRow] = toward ?? [0, 0];
    this.slack = slack;
    this.pull = toward ? ground.cheapest * TIE_BREAK : 0;
    for (const start of starts) this.reach(start % width, Math.floor(start / width), 0, NO_NODE);

    const { heap, marks, costs, stamp } = this;
    let nearest = starts[0];
    let nearestBy = Infinity;
    let expanded = 0;
    while (heap.size > 0) {
      const node = heap.pop();
      if (marks[node] !== stamp || costs[node] > farthest) continue;
      marks[node] = stamp + 1;
      if (isGoal?.(node)) return { status: 'complete', node, expanded };
      const row = (node / width) | 0;
      const column = node - row * width;
      const left = this.stepsLeft(column, row);
      if (toward && left < nearestBy) [nearest, nearestBy] = [node, left];
      if (expanded >= limit) return { status: 'partial', node: nearest, expanded };
      expanded++;
      this.expand(node, column, row, backward ? ground.cost(column, row) : 0);
    }
    return { status: 'unreachable', node: nearest, expanded };
  }

  isSettled(node: number): boolean {
    return this.marks[node] === this.stamp + 1;
  }

  /** The nodes from a start to this one. */
  routeTo(end: number): number[] {
    const nodes: number[] = [];
    for (let node = end; node !== NO_NODE; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  /** A ground's callbacks can hold a whole world, which an idle search must not keep alive. */
  release(): void {
    this.ground = undefined as never;
  }

  private expand(node: number, column: number, row: number, ownCost: number): void {
    const west = this.step(node, column - 1, row, 1, ownCost);
    const east = this.step(node, column + 1, row, 1, ownCost);
    const north = this.step(node, column, row - 1, 1, ownCost);
    const south = this.step(node, column, row + 1, 1, ownCost);
    if (!this.ground.diagonal) return;
    if (west && north) this.step(node, column - 1, row - 1, Math.SQRT2, ownCost);
    if (east && north) this.step(node, column + 1, row - 1, Math.SQRT2, ownCost);
    if (west && south) this.step(node, column - 1, row + 1, Math.SQRT2, ownCost);
    if (east && south) this.step(node, column + 1, row + 1, Math.SQRT2, ownCost);
  }

  /** Returns whether the node can be stood on. `ownCost`, unless 0, is paid in place of that node's. */
  private step(from: number, column: number, row: number, length: number, ownCost: number): boolean {
    const cost = this.ground.cost(column, row);
    if (cost === Infinity) return false;
    this.reach(column, row, this.costs[from] + length * (ownCost || cost), from);
    return true;
  }

  private reach(column: number, row: number, cost: number, parent: number): void {
    const node = row * this.ground.level.width + column;
    const mark = this.marks[node];
    if (mark > this.stamp || (mark === this.stamp && cost >= this.costs[node])) return;
    this.marks[node] = this.stamp;
    this.costs[node] = cost;
    this.parents[node] = parent;
    this.heap.push(node, cost + this.pull * this.stepsLeft(column, row));
  }

  private stepsLeft(column: number, row: number): number {
    const across = Math.max(Math.abs(column - this.goalColumn) - this.slack, 0);
    const down = Math.max(Math.abs(row - this.goalRow) - this.slack, 0);
    return across + down + (this.ground.diagonal ? (Math.SQRT2 - 2) * Math.min(across, down) : 0);
  }

  private reset(nodes: number): void {
    if (this.marks.length < nodes || this.stamp > 0xffff_fff0) {
      this.costs = new Float64Array(nodes);
      this.parents = new Int32Array(nodes);
      this.marks = new Uint32Array(nodes);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.heap.size = 0;
  }
}

let spare: Search | undefined;

/** Lends the shared buffers. A search that starts inside another, from a callback, gets its own. */
export function withSearch<T>(work: (search: Search) => T): T {
  const search = spare ?? new Search();
  spare = undefined;
  try {
    return work(search);
  } finally {
    search.release();
    spare = search;
  }
}
