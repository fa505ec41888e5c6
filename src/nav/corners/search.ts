import { NodeHeap } from '../heap.js';
import { NO_NODE } from '../search.js';
import type { Chart } from './chart.js';
import { CornerGraph } from './graph.js';
import { type Exit, Landmarks } from './landmarks.js';
import { isLegClear } from './route.js';

interface Ending extends Exit {
  readonly goal: number;
}

/**
 * A* from corner to corner. Its route does not depend on how well the landmarks guess: it looks at every corner that
 * could be on a shortest route, and where two ways tie, it takes that from the lower cell.
 */
export class CornerSearch {
  private readonly graph: CornerGraph;
  private readonly landmarks: Landmarks;
  private readonly heap = new NodeHeap();
  /** The cost and guess of the corner in hand. Those that match it are `ready`, and need not go through the heap. */
  private hope = 0;
  private readonly ready: number[] = [];
  private stamp = 0;
  // By corner. The rest hold for this search only where `marks` has its stamp.
  private readonly marks: number[] = [];
  private readonly costs: number[] = [];
  private readonly guesses: number[] = [];
  private readonly parents: number[] = [];
  /** The stamp of the last search that could end from it. */
  private readonly exitMarks: number[] = [];
  // The box round the goals.
  private left = 0;
  private right = 0;
  private top = 0;
  private bottom = 0;

  constructor(private readonly chart: Chart) {
    this.graph = new CornerGraph(chart);
    this.landmarks = new Landmarks(this.graph);
  }

  /** The cells at which a shortest route to any goal turns, with both its ends. */
  run(start: number, goals: readonly number[]): number[] | undefined {
    const { graph, chart, costs, exitMarks } = this;
    const { firstLink, linksEnd, targets, lengths } = graph;
    let best: Ending | undefined;
    let shortest = Infinity;
    for (const goal of goals) {
      const length = graph.lengthBetween(start, goal);
      if (length < shortest && isLegClear(chart, start, goal))
        [best, shortest] = [{ corner: NO_NODE, goal, length }, length];
    }
    if (best && goals.every((goal) => graph.lengthBetween(start, goal) >= shortest)) return [start, best.goal];

    const endings = this.aimAt(goals);
    const firsts = chart.cornersAround(start).map((cell) => graph.cornerAt(cell));
    if (firsts.length === 0 || endings.size === 0) return best && [start, best.goal];
    this.makeRoom();
    this.landmarks.aim(firsts[0], [...endings.values()]);
    for (const corner of firsts) this.reach(corner, graph.lengthBetween(start, graph.cells[corner]), NO_NODE);

    let searched = 0;
    for (let corner = this.next(shortest); corner !== NO_NODE; corner = this.next(shortest)) {
      const cost = costs[corner];
      searched++;
      if (exitMarks[corner] === this.stamp) {
        const ending = endings.get(corner) as Ending;
        const total = cost + ending.length;
        if (total < shortest || (total === shortest && this.precedes(corner, (best as Ending).corner)))
          [best, shortest] = [ending, total];
      }
      if (firstLink[corner] < 0) {
        graph.link(corner);
        this.makeRoom();
      }
      for (let link = firstLink[corner], end = linksEnd[corner]; link < end; link++)
        this.reach(targets[link], cost + lengths[link], corner);
    }
    this.landmarks.invest(searched);
    return best && this.turnsOf(start, best);
  }

  /** Starts a new search, and returns the best way to a goal from each corner that has one. */
  private aimAt(goals: readonly number[]): Map<number, Ending> {
    const { graph, chart } = this;
    this.stamp++;
    this.heap.size = 0;
    this.hope = 0;
    const [columns, rows] = [goals.map((goal) => chart.columnOf(goal)), goals.map((goal) => chart.rowOf(goal))];
    [this.left, this.right] = [Math.min(...columns), Math.max(...columns)];
    [this.top, this.bottom] = [Math.min(...rows), Math.max(...rows)];

    const endings = new Map<number, Ending>();
    for (const goal of goals) {
      for (const cell of chart.cornersAround(goal)) {
        const [corner, length] = [graph.cornerAt(cell), graph.lengthBetween(cell, goal)];
        if (length < (endings.get(corner)?.length ?? Infinity)) endings.set(corner, { corner, goal, length });
      }
    }
    this.makeRoom();
    for (const corner of endings.keys()) this.exitMarks[corner] = this.stamp;
    return endings;
  }

  private reach(corner: number, cost: number, parent: number): void {
    const { costs, parents, guesses } = this;
    if (this.marks[corner] !== this.stamp) {
      this.marks[corner] = this.stamp;
      guesses[corner] = this.guess(corner);
    } else if (cost >= costs[corner]) {
      if (cost === costs[corner] && this.precedes(parent, parents[corner])) parents[corner] = parent;
      return;
    }
    costs[corner] = cost;
    parents[corner] = parent;
    if (cost + guesses[corner] === this.hope) this.ready.push(corner);
    else this.heap.push(corner, cost + guesses[corner]);
  }

  /** The most hopeful corner, unless every route through it is longer than one that is known. */
  private next(shortest: number): number {
    const { heap, ready } = this;
    if (ready.length > 0) return ready.pop() as number;
    while (heap.size > 0 && heap.leastKey <= shortest) {
      this.hope = heap.leastKey;
      const corner = heap.pop();
      if (this.hope === this.costs[corner] + this.guesses[corner]) return corner;
    }
    return NO_NODE;
  }

  private guess(corner: number): number {
    const { graph } = this;
    const column = graph.columns[corner];
    const row = graph.rows[corner];
    const across = Math.max(this.left - column, column - this.right, 0);
    const down = Math.max(this.top - row, row - this.bottom, 0);
    return this.landmarks.improve(graph.lengthOf(across, down), corner);
  }

  /** Which of two equally good corners to come from. To come straight from the start is best of all. */
  private precedes(corner: number, other: number): boolean {
    return other !== NO_NODE && (corner === NO_NODE || this.graph.cells[corner] < this.graph.cells[other]);
  }

  private turnsOf(start: number, { corner: last, goal }: Ending): number[] {
    const turns = [goal];
    for (let corner = last; corner !== NO_NODE; corner = this.parents[corner]) turns.push(this.graph.cells[corner]);
    turns.push(start);
    return turns.reverse();
  }

  /** For the corners that the graph has newly found. */
  private makeRoom(): void {
    while (this.marks.length < this.graph.size) {
      this.marks.push(0);
      this.exitMarks.push(0);
      this.parents.push(NO_NODE);
      this.costs.push(Infinity);
      this.guesses.push(Infinity);
    }
  }
}
