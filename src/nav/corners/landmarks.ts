import FlatQueue from 'flatqueue';
import type { CornerGraph } from './graph.js';

const MAX_LANDMARKS = 16;
/** The most landmarks that one search uses. Consulting more would cost more time than it saves. */
const MAX_CHOSEN = 5;
/** A graph with more corners gets no landmarks, because their distances would take over 32 MB. */
const MAX_CORNERS = 250_000;
/** Reading this many cells takes about as long as expanding one corner in a search. */
const CELLS_PER_CORNER = 4;

/** A corner from which a goal can be reached directly, and the length of that last leg. */
export interface GoalCorner {
  readonly corner: number;
  readonly length: number;
}

/**
 * A heuristic that uses each corner's distance from a few remote corners, the landmarks (Goldberg and Harrelson's ALT).
 * Two corners are at least as far apart as their distances from a landmark differ, which steers a search round walls
 * that it has not met yet. The distances are measured bit by bit, with no more work than searches have already done, so
 * a level that keeps changing never pays for them.
 */
export class Landmarks {
  private readonly all: Landmark[] = [];
  /** How much work may still be spent on landmarks, counted in corners. Searches add to it. */
  private credit = 0;
  /** The next cell to examine in the pass that finds all the corners. */
  private nextCell = 0;
  /** The graph's connected components. Each has landmarks of its own. */
  private islands: number[][] | undefined;
  /** For each corner, the distance to its nearest landmark. */
  private toNearest = new Float64Array(0);
  /** The landmarks that the current search uses, the most useful first. */
  private readonly chosen: Landmark[] = [];

  constructor(private readonly graph: CornerGraph) {}

  /** Continues measuring landmarks, for about as long as it took to search `searched` corners. */
  precompute(searched: number): void {
    const { graph } = this;
    if (this.all.length === MAX_LANDMARKS || graph.size > MAX_CORNERS) return;
    this.credit += searched;
    // The first searches of a level pay for no measuring, because the level may be about to change.
    const reserve = graph.map.size / 32;
    for (; this.credit > reserve && this.nextCell < graph.map.size; this.credit -= 1 / CELLS_PER_CORNER) {
      const cell = this.nextCell++;
      if (!graph.map.isCorner(cell)) continue;
      graph.link(graph.cornerAt(cell));
      this.credit--;
    }
    if (this.nextCell < graph.map.size || this.credit < graph.size) return;
    this.credit -= graph.size;
    this.addLandmark();
  }

  /** Picks the landmarks that give the highest bounds on the distance from a corner to the goals. */
  aim(from: number, goalCorners: readonly GoalCorner[]): void {
    const { chosen } = this;
    chosen.length = 0;
    for (const landmark of this.all) {
      landmark.aim(from, goalCorners);
      let at = chosen.length;
      for (; at > 0 && chosen[at - 1].boundAtStart < landmark.boundAtStart; at--)
        if (at < MAX_CHOSEN) chosen[at] = chosen[at - 1];
      if (at < MAX_CHOSEN) chosen[at] = landmark;
    }
  }

  /** Raises an estimate of the distance from a corner to the goals, but never above the true distance. */
  improve(estimate: number, corner: number): number {
    const { chosen } = this;
    for (let i = 0; i < chosen.length; i++) {
      const bound = chosen[i].lowerBoundFrom(corner);
      if (bound > estimate) estimate = bound;
    }
    return estimate;
  }

  private addLandmark(): void {
    if (!this.islands) {
      this.islands = islandsOf(this.graph);
      this.toNearest = new Float64Array(this.graph.size).fill(Infinity);
    }
    const { toNearest } = this;
    const mostRemote = (corners: number[]): number => corners.reduce((a, b) => (toNearest[b] > toNearest[a] ? b : a));
    const distances = distancesFrom(this.graph, this.islands.map(mostRemote));
    for (let i = 0; i < distances.length; i++) toNearest[i] = Math.min(toNearest[i], distances[i]);
    this.all.push(new Landmark(distances));
  }
}

class Landmark {
  /** The lower bound that this landmark gives at the start of the current search. A higher one is more useful. */
  boundAtStart = 0;
  // The current search's goal is `middle` away from this landmark, give or take `margin`.
  private middle = 0;
  private margin = 0;

  constructor(private readonly distances: Float64Array) {}

  aim(from: number, goalCorners: readonly GoalCorner[]): void {
    let nearSide = Infinity;
    let farSide = -Infinity;
    for (const { corner, length } of goalCorners) {
      nearSide = Math.min(nearSide, this.distances[corner] + length);
      farSide = Math.max(farSide, this.distances[corner] - length);
    }
    this.middle = (farSide + nearSide) / 2;
    this.margin = (farSide - nearSide) / 2;
    this.boundAtStart = this.lowerBoundFrom(from);
  }

  lowerBoundFrom(corner: number): number {
    return Math.abs(this.distances[corner] - this.middle) - this.margin;
  }
}

function islandsOf({ size, firstLink, linksEnd, targets }: CornerGraph): number[][] {
  const seen = new Uint8Array(size);
  const islands: number[][] = [];
  for (let first = 0; first < size; first++) {
    if (seen[first]) continue;
    seen[first] = 1;
    const island = [first];
    for (const corner of island) {
      for (let link = firstLink[corner]; link < linksEnd[corner]; link++) {
        if (!seen[targets[link]]) island.push(targets[link]);
        seen[targets[link]] = 1;
      }
    }
    islands.push(island);
  }
  return islands;
}

function distancesFrom({ size, firstLink, linksEnd, targets, lengths }: CornerGraph, starts: number[]): Float64Array {
  const distances = new Float64Array(size).fill(Infinity);
  const queue = new FlatQueue<number>();
  for (const start of starts) {
    distances[start] = 0;
    queue.push(start, 0);
  }
  while (queue.length > 0) {
    const distance = queue.peekValue() as number;
    const corner = queue.pop() as number;
    if (distance > distances[corner]) continue;
    for (let link = firstLink[corner]; link < linksEnd[corner]; link++) {
      if (distance + lengths[link] >= distances[targets[link]]) continue;
      distances[targets[link]] = distance + lengths[link];
      queue.push(targets[link], distance + lengths[link]);
    }
  }
  return distances;
}
