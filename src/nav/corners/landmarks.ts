import { NodeHeap } from '../heap.js';
import type { CornerGraph } from './graph.js';

const MOST_LANDMARKS = 16;
/** Asking more of them costs a search more than it saves. */
const MOST_CHOSEN = 5;
/** Their distances would take over 32 MB. */
const MOST_CORNERS = 250_000;
/** Reading this many cells takes about as long as a search takes over one corner. */
const CELLS_A_CORNER = 4;

/** A corner from which a search can end, and how far it then has to go. */
export interface Exit {
  readonly corner: number;
  readonly length: number;
}

/**
 * Every corner's distance from a few far-flung ones. Two corners are at least as far apart as those distances differ,
 * which steers a search round walls that it has not met yet (Goldberg and Harrelson's ALT). They are measured bit by
 * bit, with no more work than searches have already done, so a level that keeps changing never pays for them.
 */
export class Landmarks {
  private readonly all: Landmark[] = [];
  /** The work that searches have done and this has not yet matched, in corners. */
  private credit = 0;
  /** The next cell to survey for corners. */
  private surveyed = 0;
  /** The corners in groups that links join. Each has landmarks of its own. */
  private islands: number[][] | undefined;
  /** By corner, the distance to its nearest landmark. */
  private remoteness = new Float64Array(0);
  /** For the search in hand, the most telling first. */
  private readonly chosen: Landmark[] = [];

  constructor(private readonly graph: CornerGraph) {}

  /** Goes on measuring, for about as long as it took to search so many corners. */
  invest(searched: number): void {
    const { graph } = this;
    if (this.all.length === MOST_LANDMARKS || graph.size > MOST_CORNERS) return;
    this.credit += searched;
    // The first searches of a level earn nothing: it may be about to change.
    const float = graph.chart.size / 32;
    for (; this.credit > float && this.surveyed < graph.chart.size; this.credit -= 1 / CELLS_A_CORNER) {
      const cell = this.surveyed++;
      if (!graph.chart.isCorner(cell)) continue;
      graph.link(graph.cornerAt(cell));
      this.credit--;
    }
    if (this.surveyed < graph.chart.size || this.credit < graph.size) return;
    this.credit -= graph.size;
    this.addLandmark();
  }

  /** Picks the landmarks that tell most about the way from a corner to some exits. */
  aim(from: number, exits: readonly Exit[]): void {
    const { chosen } = this;
    chosen.length = 0;
    for (const landmark of this.all) {
      landmark.aim(from, exits);
      let at = chosen.length;
      for (; at > 0 && chosen[at - 1].worth < landmark.worth; at--) if (at < MOST_CHOSEN) chosen[at] = chosen[at - 1];
      if (at < MOST_CHOSEN) chosen[at] = landmark;
    }
  }

  /** Raises a guess at the way left from a corner, through the exits aimed at. It is never more than the truth. */
  improve(guess: number, corner: number): number {
    const { chosen } = this;
    for (let i = 0; i < chosen.length; i++) {
      const least = chosen[i].leastWayFrom(corner);
      if (least > guess) guess = least;
    }
    return guess;
  }

  private addLandmark(): void {
    if (!this.islands) {
      this.islands = islandsOf(this.graph);
      this.remoteness = new Float64Array(this.graph.size).fill(Infinity);
    }
    const { remoteness } = this;
    const remotest = (corners: number[]): number => corners.reduce((a, b) => (remoteness[b] > remoteness[a] ? b : a));
    const distances = distancesFrom(this.graph, this.islands.map(remotest));
    for (let i = 0; i < distances.length; i++) remoteness[i] = Math.min(remoteness[i], distances[i]);
    this.all.push(new Landmark(distances));
  }
}

class Landmark {
  /** How much it tells of the search in hand. */
  worth = 0;
  // That search's goal is `middle` away from it, give or take `margin`.
  private middle = 0;
  private margin = 0;

  constructor(private readonly distances: Float64Array) {}

  aim(from: number, exits: readonly Exit[]): void {
    let nearSide = Infinity;
    let farSide = -Infinity;
    for (const { corner, length } of exits) {
      nearSide = Math.min(nearSide, this.distances[corner] + length);
      farSide = Math.max(farSide, this.distances[corner] - length);
    }
    this.middle = (farSide + nearSide) / 2;
    this.margin = (farSide - nearSide) / 2;
    this.worth = this.leastWayFrom(from);
  }

  leastWayFrom(corner: number): number {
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
  const heap = new NodeHeap();
  for (const start of starts) {
    distances[start] = 0;
    heap.push(start, 0);
  }
  while (heap.size > 0) {
    const distance = heap.leastKey;
    const corner = heap.pop();
    if (distance > distances[corner]) continue;
    for (let link = firstLink[corner]; link < linksEnd[corner]; link++) {
      if (distance + lengths[link] >= distances[targets[link]]) continue;
      distances[targets[link]] = distance + lengths[link];
      heap.push(targets[link], distance + lengths[link]);
    }
  }
  return distances;
}
