// Steering behaviours, such as seek, flee and flocking, which are blended into one velocity on each tick.

import { cos, hypot, inArgument, type Random, sin } from '../core/index.js';
import { type Level, Tile } from '../level/index.js';
import {
  type Block,
  blocksInTile,
  codeAt,
  codeAtPoint,
  directionRound,
  directionToMakeWay,
  type Edges,
  type Footprint,
  gapBetween,
  goesFirst,
  hasBlocks,
  isIn,
  isStill,
  MAKE_WAY_GAP,
  type Passage,
  passageNear,
  SKIN,
  sideFacing,
} from '../level/internal.js';
import { checkedPosition, isTopDown, offsetDownTo, type Placed, TAU, type Target, timeToMeet } from './geometry.js';

/** What steering asks of a body. In a side view, the body should have no gravity. */
interface Steered extends Placed {
  /** The body's velocity to the right, in tiles a second. */
  readonly vx: number;
  /** The body's velocity downward, in tiles a second. */
  readonly vy: number;
  /** Sets the body's velocity. `go` calls this once. */
  move(vx: number, vy: number): void;
}

/** What steering uses if a body has it. It is not in `Steered`, because a game's `level` may mean something else. */
interface Blockable extends Steered {
  readonly level?: Level;
  /** A world's actor says which creatures it cannot pass through. */
  blockersWithin?(range: number): readonly Footprint[];
}

/** How fast a body can move and turn. */
interface Agility {
  /** The body's top speed, in tiles a second. */
  readonly speed: number;
  /** The most that the body's velocity can change in a second. */
  readonly acceleration: number;
}

/**
 * One tick's steering behaviours. Each adds a desired velocity, multiplied by its `weight` (default 1). A list of
 * `others` may include the body itself. This object is reused after `go`, so do not keep it.
 */
export interface Steering {
  /** Heads straight for a target, at top speed. */
  seek(target: Target, weight?: number): Steering;
  /** Heads straight away from a target, at top speed. */
  flee(target: Target, weight?: number): Steering;
  /** Heads for a target, and brakes in time to stop on it. */
  arrive(target: Target, weight?: number): Steering;
  /** Heads for the point at which the body can intercept a moving target. */
  pursue(target: Target, weight?: number): Steering;
  /** Heads away from where a moving threat is about to be. */
  evade(target: Target, weight?: number): Steering;
  /** Follows a course that drifts at random. Give the brain's memory a `wanderAngle` of 0. */
  wander(memory: { wanderAngle: number }, random: Random, weight?: number): Steering;
  /**
   * Pushes away from each of the others within `radius`. Nearer ones push harder. At a door or in a corridor, a
   * top-down body that is heading somewhere gives way only to those whose turn comes before its own.
   */
  separate(others: readonly Target[], radius: number, weight?: number): Steering;
  /** Matches the average velocity of the others. */
  align(others: readonly Target[], weight?: number): Steering;
  /** Heads for the centre of the others. */
  cohere(others: readonly Target[], weight?: number): Steering;
  /** Pushes away from each wall or edge of the level within `range` of the body's box. Nearer walls push harder. */
  avoidWalls(level: Level, range: number, weight?: number): Steering;
  /** Adds up the behaviours, limits the sum to the top speed, and accelerates toward it. With none, the body brakes. */
  go(): void;
}

const NOT_NEGATIVE = { min: 0 } as const;
const WALL_RANGE_LIMITS = { min: 0, max: 64 } as const;
const SIZE_LIMITS = { min: 0, max: 1000 } as const;
/** Roughly how many radians a wandering body's course drifts in a second. */
const WANDER_DRIFT = 1.2;
/** How quickly, per second, the wander course turns toward the course that other behaviours have put the body on. */
const WANDER_CORRECTION = 4;
const GOLDEN_ANGLE = 2.399963229728653;
/** At a passage, walls and bodies that stand still can cancel at most this fraction of a body's wish to go on. */
const MAX_RESISTANCE = 0.5;
/** Bodies that can pass through each other take turns within this many tiles of a passage. */
const TURN_REACH = 2;
/** A body steps round a blocker if the cosine of the angle between its course and the blocker's side is over this. */
const HEAD_ON = 0.7;

/** A sum of vectors. */
class Sum {
  x = 0;
  y = 0;

  add(x: number, y: number, scale: number): void {
    this.x += x * scale;
    this.y += y * scale;
  }

  clear(): void {
    this.x = this.y = 0;
  }
}

/** Adds up steering behaviours. `x` and `y` hold the sum so far, as a multiple of the top speed. */
class SteeringBlend implements Steering {
  body!: Blockable;
  speed = 0;
  acceleration = 0;
  dt = 0;
  x = 0;
  y = 0;
  /** Whether the body is at a passage. The sums after `wish` are used only then. */
  isAtPassage = false;
  /** What the body is heading for, or away from. */
  target: Target | undefined = undefined;
  /** The part of the sum that takes the body to or from a target. */
  readonly wish = new Sum();
  /** The part of the sum that comes from walls and from bodies that stand still. */
  readonly resistance = new Sum();
  /** The part of the sum that comes from bodies that have to give way to this body. */
  readonly fromLater = new Sum();
  /** The part of the sum that comes from bodies that go first, while this body is inside the passage. */
  readonly fromEarlier = new Sum();
  /** The directions away from the bodies that go first, and are about to touch this body. */
  readonly givingWay = new Sum();

  seek(target: Target, weight = 1): this {
    checkedPosition(target, 'steer › seek');
    const { body, speed, acceleration, dt } = this;
    const x = target.x - body.x;
    const y = offsetDownTo(body, target);
    // A body that overshot the point in front of a tight door would never line up with the door.
    const isClose = Math.abs(x) + Math.abs(y) < speed * (speed / (2 * acceleration) + dt);
    if (isClose && target.vx === undefined && this.findPassage(body.level, 0))
      return this.arrive(target, Math.min(weight, 1));
    return this.addWish(target, x, y, weight);
  }

  flee(target: Target, weight = 1): this {
    checkedPosition(target, 'steer › flee');
    const x = this.body.x - target.x;
    const y = -offsetDownTo(this.body, target);
    return this.addWish(target, x === 0 && y === 0 ? 1 : x, y, weight);
  }

  arrive(target: Target, weight = 1): this {
    checkedPosition(target, 'steer › arrive');
    const { body, speed, acceleration, dt } = this;
    const x = target.x - body.x;
    const y = offsetDownTo(body, target);
    const distance = hypot(x, y);
    if (distance === 0 || speed === 0) return this;
    // This is the fastest that the body can go and still stop on the target, given that it brakes in whole ticks.
    const halfStep = (acceleration * dt) / 2;
    const safeSpeed = Math.min(Math.sqrt(halfStep * halfStep + 2 * acceleration * distance) - halfStep, distance / dt);
    return this.addWish(target, x, y, weight * Math.min(safeSpeed / speed, 1));
  }

  pursue(target: Target, weight = 1): this {
    checkedPosition(target, 'steer › pursue');
    const { body, speed } = this;
    const { vx = 0, vy = 0 } = target;
    const x = target.x - body.x;
    const y = offsetDownTo(body, target);
    const meetingTime = timeToMeet(x, y, vx, vy, speed);
    // If the target cannot be caught, lead it by the time that the body needs to reach the target's present position.
    const lead = meetingTime < Infinity ? meetingTime : hypot(x, y) / (speed || 1);
    return this.addWish(target, x + vx * lead, y + vy * lead, weight);
  }

  evade(target: Target, weight = 1): this {
    checkedPosition(target, 'steer › evade');
    const { body, speed } = this;
    const { vx = 0, vy = 0 } = target;
    const x = body.x - target.x;
    const y = -offsetDownTo(body, target);
    // Dividing by both speeds keeps the predicted point short of the body. A point past the body would send it toward
    // the threat.
    const lead = hypot(x, y) / (speed + hypot(vx, vy) || 1);
    return lead === 0 ? this.flee(target, weight) : this.addWish(target, x - vx * lead, y - vy * lead, weight);
  }

  wander(memory: { wanderAngle: number }, random: Random, weight = 1): this {
    const { body, speed, dt } = this;
    let angle = inArgument.number(memory?.wanderAngle, 'steer › wander › memory.wanderAngle');
    if (body.vx === 0 && body.vy === 0) angle = random.between(-Math.PI, Math.PI);
    const offCourse = (cos(angle) * body.vy - sin(angle) * body.vx) / (Math.max(speed, hypot(body.vx, body.vy)) || 1);
    // A random walk grows with the square root of time, so this drifts by the same amount at any tick rate.
    angle += offCourse * Math.min(WANDER_CORRECTION * dt, 1) + random.between(-1, 1) * WANDER_DRIFT * Math.sqrt(3 * dt);
    memory.wanderAngle = angle % TAU;
    return this.add(cos(angle), sin(angle), weight);
  }

  separate(others: readonly Target[], radius: number, weight = 1): this {
    if (!Array.isArray(others)) inArgument.list(others, 'steer › separate');
    const { body } = this;
    if (!isNonNegative(radius)) inArgument.number(radius, 'steer › separate › radius', NOT_NEGATIVE);
    for (let i = 0; i < others.length; i++) {
      const other = others[i];
      const x = body.x - other.x;
      const y = -offsetDownTo(body, other);
      const distance = hypot(x, y);
      if (other === body || distance >= radius) continue;
      if (distance !== 0) this.add(x, y, weight * (1 / distance - 1 / radius));
      else this.separateFromSameSpot(other, i, weight);
    }
    const passage = others.length > 0 && this.findPassage(body.level, radius);
    if (passage) this.sortPushes(others, radius, weight, passage);
    return this;
  }

  align(others: readonly Target[], weight = 1): this {
    if (!Array.isArray(others)) inArgument.list(others, 'steer › align');
    let x = 0;
    let y = 0;
    let count = 0;
    for (const other of others) {
      if (other === this.body) continue;
      x += other.vx ?? 0;
      y += other.vy ?? 0;
      count++;
    }
    return this.add(x, y, weight / (Math.max(count * this.speed, hypot(x, y)) || 1));
  }

  cohere(others: readonly Target[], weight = 1): this {
    if (!Array.isArray(others)) inArgument.list(others, 'steer › cohere');
    let x = 0;
    let y = 0;
    for (const other of others) {
      x += other.x - this.body.x;
      y += offsetDownTo(this.body, other);
    }
    return this.addDirection(x, y, weight);
  }

  avoidWalls(level: Level, range: number, weight = 1): this {
    const { body } = this;
    inArgument.number(range, 'steer › avoidWalls › range', WALL_RANGE_LIMITS);
    if (!level?.tiles) inArgument.wrong(level, 'steer › avoidWalls › level', 'a level');
    const halfWidth = inArgument.number(body.width ?? 0, 'steer › avoidWalls › body.width', SIZE_LIMITS) / 2;
    const halfHeight = isTopDown(body)
      ? inArgument.number(body.depth ?? 2 * halfWidth, 'steer › avoidWalls › body.depth', SIZE_LIMITS) / 2
      : inArgument.number(body.height ?? 0, 'steer › avoidWalls › body.height', SIZE_LIMITS) / 2;
    const { x } = body;
    const y = isTopDown(body) ? body.y : body.y - halfHeight;
    if (!(Math.abs(x) + Math.abs(y) < 1e13)) inArgument.wrong(x + y, 'steer › avoidWalls', 'a position near the level');
    const { x: sumX, y: sumY } = this;
    for (let row = Math.floor(y - halfHeight - range); row <= y + halfHeight + range; row++) {
      for (let column = Math.floor(x - halfWidth - range); column <= x + halfWidth + range; column++) {
        for (const { left, top, right, bottom } of wallsInTile(level, column, row)) {
          const sideX = x < left ? -1 : x >= right ? 1 : 0;
          const sideY = y < top ? -1 : y >= bottom ? 1 : 0;
          // A long wall pushes only once, from its nearest piece.
          const insideX = sideX === 0 ? x : sideX < 0 ? left + SKIN : right - SKIN;
          const insideY = sideY === 0 ? y : sideY < 0 ? top + SKIN : bottom - SKIN;
          if (sideX && isWallAt(level, insideX + 2 * SKIN * sideX, insideY)) continue;
          if (sideY && isWallAt(level, insideX, insideY + 2 * SKIN * sideY)) continue;
          const awayX = x - Math.min(Math.max(x, left), right);
          const awayY = y - Math.min(Math.max(y, top), bottom);
          const gap = hypot(Math.max(Math.abs(awayX) - halfWidth, 0), Math.max(Math.abs(awayY) - halfHeight, 0));
          if (gap < range) this.addDirection(awayX || sideX, awayY || (awayX ? 0 : sideY), weight * (1 - gap / range));
        }
      }
    }
    if (this.findPassage(level, 2 * range + halfWidth)) this.resistance.add(this.x - sumX, this.y - sumY, 1);
    return this;
  }

  go(): void {
    const { body } = this;
    if (this.isAtPassage) this.takeTurns();
    if (this.target && body.level && body.blockersWithin && isTopDown(body)) {
      const blockers = body.blockersWithin(2 * Math.max(body.width ?? 0, body.depth ?? 0) + 1);
      if (blockers.length > 0) this.getPast(blockers, body.level);
    }
    const { x, y } = this;
    const sum = x + y + body.vx + body.vy;
    if (!Number.isFinite(sum)) inArgument.wrong(sum, 'steer', 'finite positions, velocities and weights');
    const scale = this.speed / Math.max(hypot(x, y), 1);
    const changeX = x * scale - body.vx;
    const changeY = y * scale - body.vy;
    const maxChange = this.acceleration * this.dt;
    const change = hypot(changeX, changeY);
    const fraction = change > maxChange ? maxChange / change : 1;
    spareBlend = this;
    body.move(body.vx + changeX * fraction, body.vy + changeY * fraction);
  }

  /** Returns the nearby tiles of any passage in which there is no room for two bodies `spacing` apart. */
  private findPassage(level: Level | undefined, spacing: number): Passage | null {
    const passage = level?.tiles && isTopDown(this.body) ? passageNear(level, this.body, spacing, TURN_REACH) : null;
    if (passage) this.isAtPassage = true;
    return passage;
  }

  /** Works out which parts of a separation `takeTurns` may take back. */
  private sortPushes(others: readonly Placed[], radius: number, weight: number, passage: Passage): void {
    const { body } = this;
    const isInside = isIn(passage, body);
    for (const other of others) {
      const x = body.x - other.x;
      const y = body.y - other.y;
      const distance = hypot(x, y);
      if (distance === 0) continue;
      const push = distance < radius ? weight * (1 / distance - 1 / radius) : 0;
      if (isStill(other)) this.resistance.add(x, y, push);
      else if (!goesFirst(other, body, passage)) this.fromLater.add(x, y, push);
      // A body that cannot tell which others block it has to suppose that they all do.
      else if (!body.blockersWithin && gapBetween(body, other) < MAKE_WAY_GAP) this.givingWay.add(x, y, 1 / distance);
      else if (isInside) this.fromEarlier.add(x, y, push);
    }
  }

  /**
   * Pushes that balance each other would hold a crowd in front of a door for ever. So at a passage, nothing can stop the
   * body whose turn it is, and the others back away from that body.
   */
  private takeTurns(): void {
    const { wish, resistance, fromLater, fromEarlier, givingWay } = this;
    const strength = hypot(wish.x, wish.y);
    if (strength > 0) {
      const kept = Math.min((MAX_RESISTANCE * strength) / (hypot(resistance.x, resistance.y) || 1), 1);
      this.add(resistance.x, resistance.y, kept - 1).add(fromLater.x, fromLater.y, -1);
      // Two bodies side by side can swap turns again and again. If each drove the other back, neither would get out.
      const backward = -(fromEarlier.x * wish.x + fromEarlier.y * wish.y) / strength;
      if (backward > strength) this.addDirection(wish.x, wish.y, backward - strength);
      if (givingWay.x * wish.x + givingWay.y * wish.y < 0)
        this.add(wish.x, wish.y, -1).addDirection(givingWay.x, givingWay.y, strength);
    }
    resistance.clear();
    fromLater.clear();
    fromEarlier.clear();
    givingWay.clear();
    this.isAtPassage = false;
  }

  /** Makes way for a blocker that goes first at a passage, or else steps round a blocker that is straight ahead. */
  private getPast(blockers: readonly Footprint[], level: Level): void {
    const { body, wish, target } = this;
    const near = blockers.filter((other) => other !== target && gapBetween(body, other) < MAKE_WAY_GAP);
    const strength = hypot(wish.x, wish.y);
    const isInTheWay = (other: Footprint): boolean => {
      const side = sideFacing(other, body);
      // At a passage, a blocker that is moving will make way for this body.
      return side.x * wish.x + side.y * wish.y < -HEAD_ON * strength && (isStill(other) || !passageNear(level, body));
    };
    const away = directionToMakeWay(level, body, near);
    const obstacle = away ? undefined : near.find(isInTheWay);
    const course = obstacle ? directionRound(level, body, obstacle) : away;
    if (!course) return;
    this.x = this.y = 0;
    this.add(course.x, course.y, away ? 1 : strength);
  }

  private addWish(target: Target, x: number, y: number, weight: number): this {
    this.target = target;
    const scale = weight / (hypot(x, y) || 1);
    this.wish.add(x, y, scale);
    return this.add(x, y, scale);
  }

  /**
   * Two bodies on the same spot have no direction between them. The first to steer picks a direction, and the second
   * uses the difference between their velocities.
   */
  private separateFromSameSpot({ vx = 0, vy = 0 }: Target, order: number, weight: number): void {
    const { body } = this;
    if (vx !== body.vx || vy !== body.vy) this.addDirection(body.vx - vx, body.vy - vy, weight);
    else this.add(cos(order * GOLDEN_ANGLE), sin(order * GOLDEN_ANGLE), weight);
  }

  private addDirection(x: number, y: number, weight: number): this {
    return this.add(x, y, weight / (hypot(x, y) || 1));
  }

  private add(x: number, y: number, scale: number): this {
    this.x += x * scale;
    this.y += y * scale;
    return this;
  }
}

/** A check that is cheap enough for a crowd. If it fails, `inArgument` is called to word the error. */
function isNonNegative(value: number): boolean {
  return Number.isFinite(value) && value >= 0;
}

/** The last blend that was finished with. It is reused so that a crowd makes no garbage. */
let spareBlend: SteeringBlend | undefined;

/** Starts one tick's steering: `steer(body, tuning, dt).pursue(hero).separate(pack, 1, 2).go()`. */
export function steer(body: Steered, agility: Agility, dt: number): Steering {
  checkedPosition(body, 'steer › body');
  const { speed, acceleration } = agility ?? inArgument.wrong(agility, 'steer', 'a speed and an acceleration');
  if (!(isNonNegative(speed) && isNonNegative(acceleration) && isNonNegative(dt)))
    for (const [name, value] of Object.entries({ speed, acceleration, dt }))
      inArgument.number(value, `steer › ${name}`, NOT_NEGATIVE);
  const blend = spareBlend ?? new SteeringBlend();
  spareBlend = undefined;
  blend.body = body;
  blend.speed = speed;
  blend.acceleration = acceleration;
  blend.dt = dt;
  blend.x = 0;
  blend.y = 0;
  blend.target = undefined;
  blend.wish.clear();
  return blend;
}

const NO_WALLS: readonly Edges[] = [];
/** A scratch list with one whole tile, reused to avoid allocating. */
const wholeTile = [{ left: 0, top: 0, right: 1, bottom: 1 }];

/** Returns the solid parts of a tile. Everything outside the level is solid. The list is good only until the next call. */
function wallsInTile(level: Level, column: number, row: number): readonly Edges[] {
  if (row >= 0 && row < level.height && codeAt(level, column, row) !== Tile.solid)
    return hasBlocks(level) ? blocksInTile(level, column, row).filter(isSolid) : NO_WALLS;
  const [tile] = wholeTile;
  tile.left = column;
  tile.top = row;
  tile.right = column + 1;
  tile.bottom = row + 1;
  return wholeTile;
}

function isSolid({ isOneWay }: Block): boolean {
  return !isOneWay;
}

function isWallAt(level: Level, x: number, y: number): boolean {
  return y < 0 || y >= level.height || codeAtPoint(level, x, y) === Tile.solid;
}
