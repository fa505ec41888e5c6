// The graph that side-view searches run on: a level's spots and the leaps between them, cached for each sort of body.

import { type Level, type Point, Tile } from '../../level/index.js';
import { blockGridOf, groundUnder } from '../../level/internal.js';
import { airTime, DEFAULT_TICK, JUMPER_KEYS, type JumperStats } from './jumper.js';
import {
  type BodyMotion,
  candidateLeaps,
  type Leap,
  LeapSimulator,
  minLaunchSpeed,
  takeOff,
  verifyLeap,
} from './leaps.js';
import { clampTo, Ledges, type Spot, spotNearest } from './ledges.js';

/** A leap between two spots that may be possible. It is simulated only when a search has a use for it. */
export interface LeapEdge {
  readonly type: 'jump' | 'drop' | 'dropThrough';
  readonly from: Spot;
  readonly to: Spot;
  readonly via: number;
  readonly penalty: number;
  /** A lower bound on the leap's cost, in seconds. */
  readonly minCost: number;
  /** The leap that works, with its cost. This is undefined until the edge is verified, and null if no leap works. */
  verified: { readonly leap: Leap; readonly cost: number } | null | undefined;
}

/** Seconds added to the cost of a leap, so that a body prefers walking, and then low jumps, where they are as quick. */
const LEAP_PENALTY = { perLeap: 0.05, perSecond: 0.2 } as const;
/** No leap is aimed farther than this many tiles. A fall straight down may be of any depth. */
const MAX_REACH = { sideways: 32, up: 32, down: 16 } as const;

/** The links of one level for one body. They are computed on demand, and no answer depends on earlier questions. */
export class PlatformGraph {
  readonly ledges: Ledges;
  private readonly simulator: LeapSimulator;
  private readonly edges = new Map<Spot, readonly LeapEdge[]>();

  constructor(
    private readonly level: Level,
    readonly stats: JumperStats,
    /** Identifies the tiles and the stats. It is the same in any process, so a saved trip can be checked against it. */
    readonly stamp: string,
  ) {
    this.ledges = new Ledges(level, stats);
    this.simulator = new LeapSimulator(level, stats);
  }

  edgesFrom(spot: Spot): readonly LeapEdge[] {
    const edges = this.edges.get(spot) ?? this.findEdges(spot);
    this.edges.set(spot, edges);
    return edges;
  }

  verify(edge: LeapEdge): LeapEdge['verified'] {
    if (edge.verified === undefined) edge.verified = this.findWorkingLeap(edge);
    return edge.verified;
  }

  /** Whether a body that follows a leap from `start` comes down on the ledge where the leap ends. */
  lands(leap: Leap, start: BodyMotion, dt: number, trail?: Point[]): boolean {
    const ledge = this.ledges.at(leap.to);
    return ledge !== undefined && this.simulator.run(leap, ledge, start, { dt }, trail);
  }

  /** Returns the body's position after each tick of a leap. */
  arcOf(leap: Leap, start = takeOff(leap)): Point[] {
    const trail: Point[] = [];
    this.lands(leap, start, DEFAULT_TICK, trail);
    return trail;
  }

  /** Returns the spots on which a body that rises at `launch` could come down, if nothing were in the way. */
  spotsInReach(from: Point, launch: number): Spot[] {
    const { stats, ledges } = this;
    const height = launch > 0 ? (launch * launch) / (2 * stats.gravity) : 0;
    const lowest = Math.min(from.y + MAX_REACH.down, this.level.height);
    const spots: Spot[] = [];
    const highest = from.y - Math.min(height, MAX_REACH.up);
    for (let row = Math.max(Math.floor(highest), 0); row <= lowest; row++) {
      for (const ledge of ledges.inRow(row)) {
        if (ledge.y < highest || ledge.y > lowest) continue;
        const seconds = airTime(stats, launch, from.y - ledge.y);
        const reach = Math.min(stats.speed * seconds + ledges.grip, MAX_REACH.sideways);
        if (Math.abs(clampTo(ledge, from.x) - from.x) > reach) continue;
        // Spots are a tile apart, so a long ledge need not be read from its start.
        const first = Math.max(Math.floor(from.x - reach - ledge.left), 0);
        for (let i = first; i < ledge.spots.length && ledge.spots[i].x <= from.x + reach; i++)
          if (ledge.spots[i].x >= from.x - reach) spots.push(ledge.spots[i]);
      }
    }
    const floor = ledges.floorUnder({ x: from.x, y: Math.floor(from.y) + 1 }, stats.width);
    const deepLedge = floor !== undefined && floor > lowest && ledges.at({ x: from.x, y: floor });
    return deepLedge ? [...spots, spotNearest(deepLedge, from.x)] : spots;
  }

  private findEdges(from: Spot): LeapEdge[] {
    const { stats, level } = this;
    const { x, y, ledge } = from;
    const edges: LeapEdge[] = [];
    const add = (type: LeapEdge['type'], via: number): void => {
      for (const to of this.spotsInReach({ x: via, y }, type === 'jump' ? stats.jumpSpeed : 0)) {
        if (to.ledge === ledge || (type !== 'jump' && to.y === y)) continue;
        const seconds = airTime(stats, type === 'jump' ? minLaunchSpeed(stats, from, to) : 0, y - to.y);
        const penalty = LEAP_PENALTY.perLeap + LEAP_PENALTY.perSecond * seconds;
        const minCost = Math.max(seconds, Math.abs(to.x - x) / stats.speed) + penalty;
        if (minCost < Infinity) edges.push({ type, from, to, via, penalty, minCost, verified: undefined });
      }
    };
    const groundAt = (at: number): Tile => groundUnder(level, { x: at, y, width: stats.width, height: 1 });
    const { grip } = this.ledges;
    if (from === ledge.spots[0] && groundAt(x - grip) === Tile.empty) add('drop', x - grip);
    if (from === ledge.spots.at(-1) && groundAt(x + grip) === Tile.empty) add('drop', x + grip);
    if (stats.dropsThrough && groundAt(x) === Tile.oneWay) add('dropThrough', x);
    if (stats.jumpSpeed > 0) add('jump', x);
    return edges;
  }

  private findWorkingLeap({ type, from, to, via, penalty, minCost }: LeapEdge): LeapEdge['verified'] {
    const { stats, simulator } = this;
    for (const leap of candidateLeaps(stats, type, from, via, to)) {
      const seconds = verifyLeap(simulator, leap, to.ledge);
      if (seconds === undefined) continue;
      // The leap is frozen because routes share it and hand it out to callers.
      for (const part of [leap, leap.from, leap.to]) Object.freeze(part);
      return { leap, cost: Math.max(seconds + penalty, minCost) };
    }
    return null;
  }
}

interface GraphCache {
  readonly revision: number | undefined;
  readonly hash: number;
  /** The most recently used graph comes first. */
  readonly graphs: PlatformGraph[];
}

const MAX_CACHED_GRAPHS = 64;

/** The key is the array of tiles, because a level shares that with each actor's own view of the level. */
const caches = new WeakMap<Uint8Array, GraphCache>();

/** Returns the graph for a level's present tiles. All bodies with the same stats share it. */
export function platformGraphFor(level: Level, stats: JumperStats): PlatformGraph {
  let cache = caches.get(level.tiles);
  if (!cache || cache.revision !== level.revision) {
    cache = { revision: level.revision, hash: hashTiles(level), graphs: [] };
    caches.set(level.tiles, cache);
  }
  const { graphs, hash } = cache;
  const at = graphs.findIndex((each) => JUMPER_KEYS.every((name) => each.stats[name] === stats[name]));
  if (at === 0) return graphs[0];
  const [graph] = at > 0 ? graphs.splice(at, 1) : [new PlatformGraph(level, stats, stampOf(hash, stats))];
  if (graphs.unshift(graph) > MAX_CACHED_GRAPHS) graphs.pop();
  return graph;
}

/** A margin of 0 is left out, so that the stamps in saves from before there were margins still match. */
function stampOf(hash: number, stats: JumperStats): string {
  const names = JUMPER_KEYS.filter((name) => name !== 'margin' || stats.margin > 0);
  return [hash, ...names.map((name) => stats[name])].join();
}

/** Hashes the tiles and blocks with FNV-1a. A trip cannot rely on the revision, because a restored world counts that afresh. */
function hashTiles(level: Level): number {
  const { tiles, width } = level;
  let hash = 0x811c9dc5 ^ width ^ (blockGridOf(level)?.hash ?? 0);
  for (let i = 0; i < tiles.length; i++) hash = Math.imul(hash ^ tiles[i], 0x01000193);
  return hash >>> 0;
}
