// A volley is the bullets of one sort that were fired at one instant. It never changes: each bullet's position follows from
// the volley's age, so a tick need not move any bullet, and snapshots share the volley.
import { FLICKS_PER_SECOND, hypot } from '../../../core/index.js';
import { castRay, type Level, Tile } from '../../../level/index.js';
import { codeAt, hasBlocks, withoutPlatforms } from '../../../level/internal.js';
import type { BulletSpec } from '../../definitions/patterns.js';

/**
 * A list of starts has this many numbers for each bullet: its offset from the list's origin, and its direction. The length
 * of the direction multiplies the bullet's speed.
 */
export const STRIDE = 4;

/** A bullet that passes walls is gone when it is this many tiles outside the level. */
const OUTSIDE_MARGIN = 8;

/** The two ends of a stretch. They are reused to avoid allocating. */
const from = { x: 0.5, y: 0.5 };
const to = { x: 0.5, y: 0.5 };

/** Who fired some bullets. It never changes. */
export interface BulletSource {
  /** The id of the actor, which may have left the world. */
  readonly shooter: number;
  /** If that actor is a projectile, this is the id of the one that fired it. Otherwise it is 0. */
  readonly firedBy: number;
  readonly team: string;
  readonly attack: string;
  /** It is -1 if angles are mirrored, as they are when the shooter faces left in a side view. */
  readonly mirror: 1 | -1;
  /** Whether they come of a split, and not from the shooter itself. */
  readonly isSplit: boolean;
}

/** Ages and times are in flicks. A method that takes a level takes undefined for open space. */
export class Volley {
  readonly size: number;
  /** The time by which all of its bullets are gone. Walls may have stopped them long before. */
  readonly endsAt: number;
  /** The least and the greatest length of a direction, and the greatest length of an offset. */
  readonly minScale: number;
  readonly maxScale: number;
  readonly maxOffset: number;

  // The rest is worked out when it is first needed. Every change of a tile replaces all volleys, so it stays true.
  /** For each bullet: the age up to which its path has been traced, and the age at which a wall stops it. */
  private traced: Float64Array | undefined = undefined;
  /** An age until which some bullet is known to fly. */
  private fliesUntil = -1;
  /** The first bullet that is not known to stop by that age. */
  private firstUnknown = 0;
  /** A hash of all but its age, for a search. */
  key: number | undefined = undefined;
  /** A hash of its style and its starts, as exactly as a player could see them. */
  look: number | undefined = undefined;

  /** @param tracedFrom The age from which walls are looked for. Until then, no wall stopped any of these bullets. */
  constructor(
    readonly bullet: BulletSpec,
    readonly source: BulletSource,
    readonly firedAt: number,
    readonly x: number,
    readonly y: number,
    readonly starts: Float64Array,
    readonly tracedFrom: number,
    level: Level | undefined,
  ) {
    let [least, most, offset] = [Infinity, 0, 0];
    for (let at = 0; at < starts.length; at += STRIDE) {
      const scale = starts[at + 2] * starts[at + 2] + starts[at + 3] * starts[at + 3];
      least = Math.min(least, scale);
      most = Math.max(most, scale);
      offset = Math.max(offset, starts[at] * starts[at] + starts[at + 1] * starts[at + 1]);
    }
    this.size = starts.length / STRIDE;
    this.minScale = Math.sqrt(least);
    this.maxScale = Math.sqrt(most);
    this.maxOffset = Math.sqrt(offset);
    this.endsAt = firedAt + Math.min(bullet.lifetime, level ? this.ageOutside(level) : Infinity);
  }

  /** The x of a bullet when its path is at (`pathX`, `pathY`). The caller has mirrored `pathY`. */
  xOf(index: number, pathX: number, pathY: number): number {
    const { starts } = this;
    const at = index * STRIDE;
    return this.x + starts[at] + starts[at + 2] * pathX - starts[at + 3] * pathY;
  }

  yOf(index: number, pathX: number, pathY: number): number {
    const { starts } = this;
    const at = index * STRIDE;
    return this.y + starts[at + 1] + starts[at + 2] * pathY + starts[at + 3] * pathX;
  }

  positionOf(index: number, age: number): { x: number; y: number } {
    const { path } = this.bullet;
    path.locate(age);
    const pathY = path.y * this.source.mirror;
    return { x: this.xOf(index, path.x, pathY), y: this.yOf(index, path.x, pathY) };
  }

  /** The age at which a wall, or the end of the level, stops a bullet. It may be infinite if that is later than `until`. */
  stopOf(index: number, until: number, level: Level | undefined): number {
    if (!level) return Infinity;
    const { lifetime, path } = this.bullet;
    const traced = this.traced ?? this.startTracing();
    const at = 2 * index;
    while (traced[at + 1] === Infinity && traced[at] <= until && traced[at] < lifetime) {
      const fromAge = traced[at];
      const toAge = Math.min(path.endOfStretch(fromAge), lifetime);
      const share = this.shareBeforeStop(index, fromAge, toAge, level);
      if (share < 1) traced[at + 1] = fromAge + (toAge - fromAge) * share;
      traced[at] = toAge;
    }
    return traced[at + 1];
  }

  isFlying(index: number, age: number, level: Level | undefined): boolean {
    return age < this.bullet.lifetime && this.stopOf(index, age, level) > age;
  }

  /** Whether any bullet is flying at an age. This is quick, however many there are. */
  hasAnyFlying(age: number, level: Level | undefined): boolean {
    if (age >= this.bullet.lifetime) return false;
    while (this.fliesUntil <= age && this.firstUnknown < this.size) {
      const stop = this.stopOf(this.firstUnknown, age, level);
      if (stop === Infinity) return true;
      this.fliesUntil = Math.max(this.fliesUntil, stop);
      this.firstUnknown++;
    }
    return this.fliesUntil > age;
  }

  /** The starts of the bullets that are flying at an age. If all of them are, it is the same list. */
  flyingStarts(age: number, level: Level | undefined): Float64Array {
    let stopped: Set<number> | undefined;
    for (let i = 0; i < this.size; i++) {
      if (this.isFlying(i, age, level)) continue;
      stopped ??= new Set();
      stopped.add(i);
    }
    return stopped ? this.startsWithout(stopped) : this.starts;
  }

  startsWithout(indexes: ReadonlySet<number>): Float64Array {
    const kept = new Float64Array((this.size - indexes.size) * STRIDE);
    for (let i = 0, at = 0; at < kept.length; i++)
      if (!indexes.has(i)) for (let part = 0; part < STRIDE; part++) kept[at++] = this.starts[i * STRIDE + part];
    return kept;
  }

  /** A volley like this one with other bullets. It is undefined if there are none. */
  withStarts(starts: Float64Array, level: Level | undefined, tracedFrom = this.tracedFrom): Volley | undefined {
    if (starts.length === 0) return undefined;
    return new Volley(this.bullet, this.source, this.firedAt, this.x, this.y, starts, tracedFrom, level);
  }

  private startTracing(): Float64Array {
    this.traced = new Float64Array(2 * this.size).fill(Infinity);
    for (let i = 0; i < this.size; i++) this.traced[2 * i] = this.tracedFrom;
    return this.traced;
  }

  /** How much of a straight stretch a bullet flies, from 0 to 1. */
  private shareBeforeStop(index: number, fromAge: number, toAge: number, level: Level): number {
    const { passesWalls, path } = this.bullet;
    const { mirror } = this.source;
    path.locate(fromAge);
    from.x = this.xOf(index, path.x, path.y * mirror);
    from.y = this.yOf(index, path.x, path.y * mirror);
    path.locate(toAge);
    to.x = this.xOf(index, path.x, path.y * mirror);
    to.y = this.yOf(index, path.x, path.y * mirror);
    const margin = passesWalls ? OUTSIDE_MARGIN : 0;
    const inside = Math.min(
      shareBetween(from.x, to.x, -margin, level.width + margin),
      shareBetween(from.y, to.y, -margin, level.height + margin),
    );
    if (passesWalls || inside === 0) return inside;
    const column = Math.floor(from.x);
    const row = Math.floor(from.y);
    // Most stretches of a bending path stay within one tile.
    const isInOneTile = column === Math.floor(to.x) && row === Math.floor(to.y);
    if (!isInOneTile || hasBlocks(level)) return Math.min(inside, castRay(withoutPlatforms(level), from, to));
    return codeAt(level, column, row) === Tile.solid ? 0 : inside;
  }

  /** An age by which every bullet has left the level. */
  private ageOutside({ width, height }: Level): number {
    const { path, passesWalls } = this.bullet;
    if (path.lastSpeed === 0) return Infinity;
    const margin = 0.01 + (passesWalls ? OUTSIDE_MARGIN : 0);
    const farthest = hypot(Math.max(this.x, width - this.x) + margin, Math.max(this.y, height - this.y) + margin);
    path.locate(path.straightFrom);
    const headStart = path.isOutward ? path.x : -hypot(path.x, path.y);
    const distance = Math.max((farthest + this.maxOffset) / this.minScale - headStart, 0);
    return path.straightFrom + Math.ceil((distance / Math.abs(path.lastSpeed)) * FLICKS_PER_SECOND);
  }
}

/** How much of a move along one axis stays between two limits, from 0 to 1. */
function shareBetween(from: number, to: number, least: number, most: number): number {
  if (from < least || from > most) return 0;
  if (to < least) return (least - from) / (to - from);
  return to > most ? (most - from) / (to - from) : 1;
}
