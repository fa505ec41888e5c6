import FlatQueue from 'flatqueue';
import type { Area, Areas } from './areas.js';
import type { NavGrid } from './grid.js';

export const NO_NODE = -1;

/** Where a search starts, and when it stops. */
export interface TileQuery {
  readonly starts: readonly number[];
  /** The node that the heuristic steers toward. Without it, the search spreads evenly, as Dijkstra's does. */
  readonly toward?: readonly [column: number, row: number];
  /** How many nodes short of `toward` a goal may lie. */
  readonly slack?: number;
  readonly isGoal?: (node: number) => boolean;
  /** Nodes that cost more than this to reach are left out. */
  readonly maxCost?: number;
  readonly limit?: number;
  /** Set this if agents will walk toward the starts. Each step is then costed in the opposite direction. */
  readonly backward?: boolean;
}

interface TileSearchResult {
  readonly status: 'complete' | 'partial' | 'unreachable';
  /** The goal, or else the node that came nearest to `toward`. */
  readonly node: number;
  readonly expanded: number;
}

/** Makes the search prefer the node nearer the goal when two tie. It can lengthen a path by a billionth. */
const TIE_BREAK = 1 + 1e-9;

/**
 * A* over a level's tiles. Its buffers are stamped rather than cleared, so a short search is cheap on a large level.
 */
export class TileSearch {
  costs = new Float64Array(0);
  parents = new Int32Array(0);
  /** For each node: `stamp` once this search has reached it, and `stamp + 1` once it is settled. */
  private marks = new Uint32Array(0);
  private stamp = 0;
  private readonly queue = new FlatQueue<number>();
  private grid!: NavGrid;
  private areas: Areas | undefined = undefined;
  private isBackward = false;
  private goalColumn = 0;
  private goalRow = 0;
  private slack = 0;
  private heuristicWeight = 0;

  /** Begins a search, which `settle` can then take as far as it is needed. */
  start(grid: NavGrid, { starts, toward, slack = 0, backward = false }: TileQuery): void {
    const { width, height } = grid.level;
    this.reset(width * height);
    this.grid = grid;
    this.areas = grid.areas;
    this.isBackward = backward;
    [this.goalColumn, this.goalRow] = toward ?? [0, 0];
    this.slack = slack;
    this.heuristicWeight = toward ? grid.minCost * TIE_BREAK : 0;
    for (const start of starts) {
      if (this.areas) this.reachArea(this.areas.areaOf(start), 0, NO_NODE);
      else this.reach(start, start % width, Math.floor(start / width), 0, NO_NODE);
    }
  }

  run(grid: NavGrid, query: TileQuery): TileSearchResult {
    this.start(grid, query);
    const { starts, toward, isGoal, maxCost = Infinity, limit = Infinity } = query;
    const { queue, stamp, areas } = this;
    const { width } = grid.level;
    let nearest = starts[0];
    let nearestSteps = Infinity;
    let expanded = 0;
    while (queue.length > 0) {
      const node = queue.pop() as number;
      if (this.marks[node] !== stamp || this.costs[node] > maxCost) continue;
      this.marks[node] = stamp + 1;
      if (isGoal?.(node)) return { status: 'complete', node, expanded };
      const row = (node / width) | 0;
      const column = node - row * width;
      const area = areas && this.areaToExpand(areas, node, column, row);
      const remaining = area ? this.stepsLeft(area.x - 0.5, area.y - 0.5) : this.stepsLeft(column, row);
      if (toward && remaining < nearestSteps) [nearest, nearestSteps] = [node, remaining];
      if (expanded >= limit) return { status: 'partial', node: nearest, expanded };
      expanded++;
      this.expand(node, column, row, area);
    }
    return { status: 'unreachable', node: nearest, expanded };
  }

  /** Goes on with a search until it has the cost of a node, or has expanded `limit` more. Returns whether it has the cost. */
  settle(wanted: number, limit = Infinity): boolean {
    const { queue, stamp, areas } = this;
    for (let left = limit; this.marks[wanted] !== stamp + 1; ) {
      const node = left > 0 ? queue.pop() : undefined;
      if (node === undefined) return false;
      if (this.marks[node] !== stamp) continue;
      this.marks[node] = stamp + 1;
      left--;
      const { width } = this.grid.level;
      const row = (node / width) | 0;
      const column = node - row * width;
      this.expand(node, column, row, areas && this.areaToExpand(areas, node, column, row));
    }
    return true;
  }

  /** Whether the search has come to every node that it can reach. */
  get isOver(): boolean {
    return this.queue.length === 0;
  }

  /** Returns the nodes on the route from a start to `end`. */
  routeTo(end: number): number[] {
    const nodes: number[] = [];
    for (let node = end; node !== NO_NODE; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  /** Drops the grid, because its callbacks can hold a whole world, which an idle search must not keep alive. */
  release(): void {
    this.grid = undefined as never;
    this.areas = undefined;
  }

  /** Returns a node's area, unless the node and those beside it are whole tiles, between which ordinary steps will do. */
  private areaToExpand(areas: Areas, node: number, column: number, row: number): Area | undefined {
    const isInTheOpen =
      areas.isWholeTile(column, row) &&
      areas.isWholeTile(column - 1, row) &&
      areas.isWholeTile(column + 1, row) &&
      areas.isWholeTile(column, row - 1) &&
      areas.isWholeTile(column, row + 1);
    return isInTheOpen ? undefined : areas.areaOf(node);
  }

  private expand(node: number, column: number, row: number, area: Area | undefined): void {
    const { grid, areas } = this;
    const ownCost = this.isBackward ? grid.cost(area?.column ?? column, area?.row ?? row) : 0;
    if (area && areas) {
      for (const { to, length } of areas.linksFrom(area)) {
        const cost = grid.cost(to.column, to.row);
        if (cost < Infinity) this.reachArea(to, this.costs[node] + length * (ownCost || cost), node);
      }
      if (!areas.isWholeTile(area.column, area.row)) return;
    }
    const west = this.step(node, column - 1, row, 1, ownCost);
    const east = this.step(node, column + 1, row, 1, ownCost);
    const north = this.step(node, column, row - 1, 1, ownCost);
    const south = this.step(node, column, row + 1, 1, ownCost);
    if (!grid.diagonal || (grid.avoidedCost < Infinity && grid.cost(column, row) >= grid.avoidedCost)) return;
    if (west && north) this.step(node, column - 1, row - 1, Math.SQRT2, ownCost);
    if (east && north) this.step(node, column + 1, row - 1, Math.SQRT2, ownCost);
    if (west && south) this.step(node, column - 1, row + 1, Math.SQRT2, ownCost);
    if (east && south) this.step(node, column + 1, row + 1, Math.SQRT2, ownCost);
  }

  /** Steps to a neighbour, and returns whether a diagonal step may pass its corner. If `ownCost` is not 0, it replaces the neighbour's cost. */
  private step(from: number, column: number, row: number, length: number, ownCost: number): boolean {
    const cost = this.grid.cost(column, row);
    if (cost === Infinity || (this.areas && !this.areas.isWholeTile(column, row))) return false;
    this.reach(row * this.grid.level.width + column, column, row, this.costs[from] + length * (ownCost || cost), from);
    return cost < this.grid.avoidedCost;
  }

  private reachArea({ node, x, y }: Area, cost: number, parent: number): void {
    if (node >= this.marks.length) this.grow(node + Math.ceil(node / 4) + 1);
    this.reach(node, x - 0.5, y - 0.5, cost, parent);
  }

  private reach(node: number, column: number, row: number, cost: number, parent: number): void {
    const mark = this.marks[node];
    if (mark > this.stamp || (mark === this.stamp && cost >= this.costs[node])) return;
    this.marks[node] = this.stamp;
    this.costs[node] = cost;
    this.parents[node] = parent;
    this.queue.push(node, cost + this.heuristicWeight * this.stepsLeft(column, row));
  }

  private stepsLeft(column: number, row: number): number {
    const across = Math.max(Math.abs(column - this.goalColumn) - this.slack, 0);
    const down = Math.max(Math.abs(row - this.goalRow) - this.slack, 0);
    return across + down + (this.grid.diagonal ? (Math.SQRT2 - 2) * Math.min(across, down) : 0);
  }

  /** A level can have more areas than tiles, and their number is not known until they have been found. */
  private grow(nodes: number): void {
    const { costs, parents, marks } = this;
    this.costs = new Float64Array(nodes);
    this.parents = new Int32Array(nodes);
    this.marks = new Uint32Array(nodes);
    this.costs.set(costs);
    this.parents.set(parents);
    this.marks.set(marks);
  }

  private reset(nodes: number): void {
    if (this.marks.length < nodes || this.stamp > 0xffff_fff0) {
      this.costs = new Float64Array(nodes);
      this.parents = new Int32Array(nodes);
      this.marks = new Uint32Array(nodes);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.queue.clear();
  }
}

let spareSearch: TileSearch | undefined;

/** Runs `work` with a shared search, to reuse its buffers. A search that starts inside another gets its own. */
export function withTileSearch<T>(work: (search: TileSearch) => T): T {
  const search = spareSearch ?? new TileSearch();
  spareSearch = undefined;
  try {
    return work(search);
  } finally {
    search.release();
    spareSearch = search;
  }
}
