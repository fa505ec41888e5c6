// The graph that side-view searches run on: a level's spots and the leaps between them, cached for each sort of body.

import { type Level, type Point, Tile } from '../../level/index.js';
import {
  blockGridOf,
  groundUnder,
  hasHazards,
  hasLadders,
  isInWall,
  placeBesideLadder,
  platformsNear,
  platformTracksOf,
  SKIN,
  withoutPlatforms,
} from '../../level/internal.js';
import { type LeapEdge, leapPenalty, MAX_REACH, type ProvedLeap } from './edges.js';
import { airTime, DEFAULT_TICK, JUMPER_KEYS, type JumperStats } from './jumper.js';
import { Ladders } from './ladders.js';
import {
  type BodyMotion,
  candidateLeaps,
  type Leap,
  LeapSimulator,
  makeLeap,
  minLaunchSpeed,
  takeOff,
  verifyLeap,
} from './leaps.js';
import { Ledges } from './ledges.js';
import { boardingEdges, leavingEdges, timedPastPlatforms } from './ride-edges.js';
import { rideOn } from './rides.js';
import { heightOn, type Ledge, type Place, type Ride, type Spot, spotNearest, type Track } from './tracks.js';

/** The links of one level for one body. They are computed on demand, and no answer depends on earlier questions. */
export class PlatformGraph {
  readonly ledges: Ledges;
  readonly ladders: Ladders;
  readonly simulator: LeapSimulator;
  private readonly fixed: Level;
  private readonly rides: Ride[] = [];
  private readonly edges = new Map<Spot, readonly LeapEdge[]>();

  constructor(
    private readonly level: Level,
    readonly stats: JumperStats,
    /** Identifies the tiles and the stats. It is the same in any process, so a saved trip can be checked against it. */
    readonly stamp: string,
  ) {
    this.fixed = withoutPlatforms(level);
    this.ledges = new Ledges(this.fixed, stats);
    this.ladders = new Ladders(this.fixed, stats);
    this.simulator = new LeapSimulator(level, stats);
  }

  trackAt(place: Place): Track | undefined {
    if (place.platform !== undefined) return this.ride(place.platform);
    return place.ladder ? this.ladders.at(place) : this.ledges.at(place);
  }

  /** Returns the ride on the platform that has an index in the level's `platforms`. */
  ride(index: number): Ride | undefined {
    const platform = platformTracksOf(this.level)[index];
    if (platform) this.rides[index] ??= rideOn(this.level, this.stats, platform);
    return this.rides[index];
  }

  /** Returns the rides that may come within `reach` of an x, between two heights. */
  ridesNear(x: number, reach: number, top: number, bottom: number): Ride[] {
    return platformsNear(this.level, x - reach, top, x + reach, bottom).flatMap(({ index }) => this.ride(index) ?? []);
  }

  edgesFrom(spot: Spot): readonly LeapEdge[] {
    const edges = this.edges.get(spot) ?? this.findEdges(spot);
    this.edges.set(spot, edges);
    return edges;
  }

  verify(edge: LeapEdge): ProvedLeap | null {
    if (edge.verified === undefined) {
      edge.verified = edge.prove() ?? null;
      const leap = edge.verified?.leap;
      // The leap is frozen because routes share it.
      if (leap) for (const part of [leap, leap.from, leap.to]) Object.freeze(part);
    }
    return edge.verified;
  }

  /**
   * Whether a body that follows a leap from `start` gets onto the track where the leap ends.
   *
   * @param time The level's time. Without it, moving platforms are ignored.
   */
  lands(leap: Leap, start: BodyMotion, dt: number, time?: number, trail?: Point[]): boolean {
    const target = this.trackAt(leap.to);
    return target !== undefined && this.simulator.run(leap, target, start, { dt, time }, trail);
  }

  /** Returns the body's position after each tick of a leap. */
  arcOf(leap: Leap, start = takeOff(leap), time = leap.at): Point[] {
    if (leap.type === 'walk' || leap.type === 'climb') return [{ x: leap.to.x, y: leap.to.y }];
    const trail: Point[] = [];
    this.lands(leap, start, DEFAULT_TICK, time, trail);
    return trail;
  }

  /** Returns the spots of ledges and ladders that a body which rises at `launch` could get to, if nothing were in the way. */
  spotsInReach(from: Point, launch: number): Spot[] {
    const { stats, ledges } = this;
    const height = launch > 0 ? (launch * launch) / (2 * stats.gravity) : 0;
    const lowest = Math.min(from.y + MAX_REACH.down, this.level.height);
    const highest = from.y - Math.min(height, MAX_REACH.up);
    const reachAt = (y: number): number =>
      Math.min(stats.speed * airTime(stats, launch, from.y - y) + ledges.grip, MAX_REACH.sideways);
    const isInReach = ({ x, y }: Spot): boolean =>
      y >= highest && y <= lowest && x >= from.x - reachAt(y) && x <= from.x + reachAt(y);
    const near = new Set<Ledge>();
    for (let row = Math.max(Math.floor(highest), 0); row <= lowest; row++)
      for (const ledge of ledges.inRow(row)) near.add(ledge);

    const spots: Spot[] = [];
    for (const ledge of near) {
      const reach = reachAt(Math.min(ledge.bottom, lowest));
      // Spots are a tile apart, so a long ledge need not be read from its start.
      const first = Math.max(Math.floor(from.x - reach - ledge.left), 0);
      for (let i = first; i < ledge.spots.length && ledge.spots[i].x <= from.x + reach; i++)
        if (isInReach(ledge.spots[i])) spots.push(ledge.spots[i]);
    }
    // A body takes hold of a ladder wherever it meets it, so a few of the ladder's spots stand for them all.
    for (const ladder of this.ladders.near(from.x, reachAt(lowest))) {
      const rungs = ladder.spots.filter(isInReach);
      spots.push(...rungs.filter((rung, i) => i === 0 || i === rungs.length - 1 || rung.y === Math.ceil(from.y)));
    }
    const floor = ledges.floorUnder({ x: from.x, y: Math.floor(from.y) + 1 }, stats.width);
    const deepLedge = floor !== undefined && floor > lowest && ledges.at({ x: from.x, y: floor });
    return deepLedge ? [...spots, spotNearest(deepLedge, from)] : spots;
  }

  private findEdges(from: Spot): LeapEdge[] {
    const { track } = from;
    if (track.type === 'ride') return leavingEdges(this, track, from);
    if (track.type === 'ladder') return this.edgesFromLadder(from);
    return [...this.edgesFromLedge(track, from), ...(this.level.platforms ? boardingEdges(this, from) : [])];
  }

  private edgesFromLedge(ledge: Ledge, from: Spot): LeapEdge[] {
    const { stats, ledges } = this;
    const { x, y } = from;
    const groundAt = (at: number): Tile =>
      groundUnder(this.fixed, { x: at, y: heightOn(ledge, at), width: stats.width, height: 1 });
    const edges: LeapEdge[] = [];
    for (const side of [-1, 1]) {
      if (from !== ledge.spots.at(side < 0 ? 0 : -1)) continue;
      const via = x + side * ledges.grip;
      if (groundAt(via) === Tile.empty) edges.push(...this.leapsFrom(from, 'drop', via));
      const beyond = ledges.spotBeyond(ledge, side);
      if (beyond) edges.push(this.stepAcross('walk', from, beyond, from, beyond));
    }
    if (stats.dropsThrough && groundAt(x) === Tile.oneWay) edges.push(...this.leapsFrom(from, 'dropThrough', x));
    if (stats.jumpSpeed > 0) edges.push(...this.leapsFrom(from, 'jump', x));
    for (const rung of this.ladders.near(x, 1).flatMap(({ spots }) => spots))
      if (Math.abs(rung.y - y) <= 1 && this.floorAt(rung) === ledge && spotNearest(ledge, rung) === from)
        edges.push(this.stepAcross('climb', from, rung, this.besideLadder(rung), rung));
    return edges;
  }

  /** Where a ladder meets a floor, the body steps off, and can then leap from that floor. Elsewhere it leaps from the ladder. */
  private edgesFromLadder(rung: Spot): LeapEdge[] {
    const ledge = this.floorAt(rung);
    if (ledge) return [this.stepAcross('climb', rung, spotNearest(ledge, rung), rung, this.besideLadder(rung))];
    const from = { ...rung, ...this.besideLadder(rung) };
    if (isInWall(this.fixed, { ...this.stats, ...from })) return [];
    const jumps = this.stats.jumpSpeed > 0 ? this.leapsFrom(from, 'jump', from.x) : [];
    const boarding = this.level.platforms ? boardingEdges(this, from) : [];
    return [...this.leapsFrom(from, 'drop', from.x), ...jumps, ...boarding];
  }

  /** Returns the ledge that a body's feet are on at a spot of a ladder. */
  private floorAt(rung: Spot): Ledge | undefined {
    return this.ledges.at(this.besideLadder(rung), 0, 4 * SKIN);
  }

  /** Returns where a body is when it lets go at a spot of a ladder. A wall moves it aside if it is wider off the ladder. */
  private besideLadder({ x, y }: Spot): Point {
    const { width, height } = this.stats;
    return { x: placeBesideLadder(this.fixed, { x, y, width, height }) ?? x, y };
  }

  /** Makes an edge that needs no proof. The body goes from `start` to `end`, which are near the two spots. */
  private stepAcross(type: 'walk' | 'climb', from: Spot, to: Spot, start: Place, end: Place): LeapEdge {
    const cost = Math.abs(to.x - from.x) / this.stats.speed + leapPenalty(0);
    return { from, to, minCost: cost, prove: () => ({ leap: makeLeap(type, start, end, 0, end.x, 0), to, cost }) };
  }

  /** Returns an edge to each spot that one sort of leap may reach. A body that does not jump leaves the floor at `via`. */
  private leapsFrom(from: Spot, type: 'jump' | 'drop' | 'dropThrough', via: number): LeapEdge[] {
    const { stats } = this;
    const { x, y, track } = from;
    return this.spotsInReach({ x: via, y }, type === 'jump' ? stats.jumpSpeed : 0).flatMap((to) => {
      if (to.track === track || (type !== 'jump' && to.y === y) || this.standsOn(to.track, track)) return [];
      const seconds = airTime(stats, type === 'jump' ? minLaunchSpeed(stats, from, to) : 0, y - to.y);
      const penalty = leapPenalty(seconds);
      const minCost = Math.max(seconds, Math.abs(to.x - x) / stats.speed) + penalty;
      const prove = (): ProvedLeap | undefined => {
        for (const leap of candidateLeaps(stats, type, from, via, to)) {
          const taken = verifyLeap(this.simulator, leap, to.track);
          if (taken === undefined) continue;
          const proved = { leap, to, cost: Math.max(taken + penalty, minCost) };
          return this.level.platforms ? timedPastPlatforms(this, from, proved) : proved;
        }
        return undefined;
      };
      return minCost < Infinity ? { from, to, minCost, prove } : [];
    });
  }

  /** Whether a track is a ladder that a body can step onto from another track, and so need not leap to. */
  private standsOn(ladder: Track, ledge: Track): boolean {
    return ladder.type === 'ladder' && this.floorAt(ladder.spots[ladder.spots.length - 1]) === ledge;
  }
}

interface GraphCache {
  readonly revision: number | undefined;
  readonly platforms: Level['platforms'];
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
  if (!cache || cache.revision !== level.revision || cache.platforms !== level.platforms) {
    cache = { revision: level.revision, platforms: level.platforms, hash: hashTiles(level), graphs: [] };
    caches.set(level.tiles, cache);
  }
  const { graphs, hash } = cache;
  const at = graphs.findIndex((each) => JUMPER_KEYS.every((name) => each.stats[name] === stats[name]));
  if (at === 0) return graphs[0];
  const [graph] = at > 0 ? graphs.splice(at, 1) : [new PlatformGraph(level, stats, stampOf(level, hash, stats))];
  if (graphs.unshift(graph) > MAX_CACHED_GRAPHS) graphs.pop();
  return graph;
}

/** A stat that has no effect is left out, so that the stamps in saves from before it existed still match. */
function stampOf(level: Level, hash: number, stats: JumperStats): string {
  const hasEffect: Partial<Record<keyof JumperStats, boolean>> = {
    margin: stats.margin > 0,
    climbSpeed: hasLadders(level),
    climbWidth: hasLadders(level),
    avoidsHazards: hasHazards(level),
  };
  const names = JUMPER_KEYS.filter((name) => hasEffect[name] ?? true);
  return [hash, ...names.map((name) => stats[name])].join();
}

/** Hashes the tiles and blocks with FNV-1a. A trip cannot rely on the revision, because a restored world counts that afresh. */
function hashTiles(level: Level): number {
  const { tiles, width } = level;
  let hash = 0x811c9dc5 ^ width ^ (blockGridOf(level)?.hash ?? 0);
  for (let i = 0; i < tiles.length; i++) hash = Math.imul(hash ^ tiles[i], 0x01000193);
  return hash >>> 0;
}
