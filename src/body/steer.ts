import { cos, hypot, inArgument, type Random, sin } from '../core/index.js';
import { type Level, Tile } from '../level/index.js';
import { codeAt } from '../level/internal.js';
import { checkedTarget, dropTo, isTopDown, type Target, TURN, timeToMeet } from './bearing.js';
import type { Agility, Steered, Steering } from './steering.js';

const NOT_NEGATIVE = { min: 0 } as const;
const WALL_RANGES = { min: 0, max: 64 } as const;
const SIZES = { min: 0, max: 1000 } as const;
/** In radians: about how far a wanderer's course drifts in a second. */
const WANDER_DRIFT = 1.2;
/** How fast, each second, its course gives way to the one that other wishes have put it on. */
const WANDER_YIELD = 4;
const GOLDEN_ANGLE = 2.399963229728653;

/** The sum of the wishes so far, in top speeds. */
class Blend implements Steering {
  body!: Steered;
  speed = 0;
  acceleration = 0;
  dt = 0;
  x = 0;
  y = 0;

  seek(target: Target, weight = 1): this {
    checkedTarget(target, 'steer › seek');
    return this.along(target.x - this.body.x, dropTo(this.body, target), weight);
  }

  flee(target: Target, weight = 1): this {
    checkedTarget(target, 'steer › flee');
    const x = this.body.x - target.x;
    const y = -dropTo(this.body, target);
    return this.along(x === 0 && y === 0 ? 1 : x, y, weight);
  }

  arrive(target: Target, weight = 1): this {
    checkedTarget(target, 'steer › arrive');
    const { body, speed, acceleration, dt } = this;
    const x = target.x - body.x;
    const y = dropTo(body, target);
    const distance = hypot(x, y);
    if (distance === 0 || speed === 0) return this;
    // The fastest that it can go and still stop there, when it brakes in whole ticks.
    const halfStep = (acceleration * dt) / 2;
    const safe = Math.min(Math.sqrt(halfStep * halfStep + 2 * acceleration * distance) - halfStep, distance / dt);
    return this.along(x, y, weight * Math.min(safe / speed, 1));
  }

  pursue(target: Target, weight = 1): this {
    checkedTarget(target, 'steer › pursue');
    const { body, speed } = this;
    const { vx = 0, vy = 0 } = target;
    const x = target.x - body.x;
    const y = dropTo(body, target);
    const meeting = timeToMeet(x, y, vx, vy, speed);
    // One that cannot be caught is led by the time that it takes to get to where it is now.
    const lead = meeting < Infinity ? meeting : hypot(x, y) / (speed || 1);
    return this.along(x + vx * lead, y + vy * lead, weight);
  }

  evade(target: Target, weight = 1): this {
    checkedTarget(target, 'steer › evade');
    const { body, speed } = this;
    const { vx = 0, vy = 0 } = target;
    const x = body.x - target.x;
    const y = -dropTo(body, target);
    // With both speeds, the foreseen place is never past the body, which would send it toward the threat.
    const lead = hypot(x, y) / (speed + hypot(vx, vy) || 1);
    return lead === 0 ? this.flee(target, weight) : this.along(x - vx * lead, y - vy * lead, weight);
  }

  wander(memory: { wanderAngle: number }, random: Random, weight = 1): this {
    const { body, speed, dt } = this;
    let angle = inArgument.number(memory?.wanderAngle, 'steer › wander › memory.wanderAngle');
    if (body.vx === 0 && body.vy === 0) angle = random.between(-Math.PI, Math.PI);
    const offCourse = (cos(angle) * body.vy - sin(angle) * body.vx) / (Math.max(speed, hypot(body.vx, body.vy)) || 1);
    // A random walk grows with the root of time, so this drifts alike at any tick rate.
    angle += offCourse * Math.min(WANDER_YIELD * dt, 1) + random.between(-1, 1) * WANDER_DRIFT * Math.sqrt(3 * dt);
    memory.wanderAngle = angle % TURN;
    return this.add(cos(angle), sin(angle), weight);
  }

  separate(others: readonly Target[], radius: number, weight = 1): this {
    if (!Array.isArray(others)) inArgument.list(others, 'steer › separate');
    const { body } = this;
    if (!isAmount(radius)) inArgument.number(radius, 'steer › separate › radius', NOT_NEGATIVE);
    for (let i = 0; i < others.length; i++) {
      const other = others[i];
      const x = body.x - other.x;
      const y = -dropTo(body, other);
      const distance = hypot(x, y);
      if (other === body || distance >= radius) continue;
      if (distance !== 0) this.add(x, y, weight * (1 / distance - 1 / radius));
      else this.part(other, i, weight);
    }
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
      y += dropTo(this.body, other);
    }
    return this.along(x, y, weight);
  }

  avoidWalls(level: Level, range: number, weight = 1): this {
    const { body } = this;
    inArgument.number(range, 'steer › avoidWalls › range', WALL_RANGES);
    if (!level?.tiles) inArgument.wrong(level, 'steer › avoidWalls › level', 'a level');
    const across = inArgument.number(body.width ?? 0, 'steer › avoidWalls › body.width', SIZES) / 2;
    const up = isTopDown(body)
      ? across
      : inArgument.number(body.height ?? 0, 'steer › avoidWalls › body.height', SIZES) / 2;
    const { x } = body;
    const y = isTopDown(body) ? body.y : body.y - up;
    if (!(Math.abs(x) + Math.abs(y) < 1e13)) inArgument.wrong(x + y, 'steer › avoidWalls', 'a position near the level');
    for (let row = Math.floor(y - up - range); row <= y + up + range; row++) {
      for (let column = Math.floor(x - across - range); column <= x + across + range; column++) {
        if (!isWall(level, column, row)) continue;
        const sideX = Math.sign(Math.floor(x) - column);
        const sideY = Math.sign(Math.floor(y) - row);
        // A wall pushes once, from its nearest tile.
        if ((sideX && isWall(level, column + sideX, row)) || (sideY && isWall(level, column, row + sideY))) continue;
        const awayX = x - Math.min(Math.max(x, column), column + 1);
        const awayY = y - Math.min(Math.max(y, row), row + 1);
        const gap = hypot(Math.max(Math.abs(awayX) - across, 0), Math.max(Math.abs(awayY) - up, 0));
        if (gap < range) this.along(awayX || sideX, awayY || (awayX ? 0 : sideY), weight * (1 - gap / range));
      }
    }
    return this;
  }

  go(): void {
    const { body, x, y } = this;
    const sum = x + y + body.vx + body.vy;
    if (!Number.isFinite(sum)) inArgument.wrong(sum, 'steer', 'finite positions, velocities and weights');
    const scale = this.speed / Math.max(hypot(x, y), 1);
    const changeX = x * scale - body.vx;
    const changeY = y * scale - body.vy;
    const most = this.acceleration * this.dt;
    const change = hypot(changeX, changeY);
    const share = change > most ? most / change : 1;
    spare = this;
    body.move(body.vx + changeX * share, body.vy + changeY * share);
  }

  /** Two on one spot have no "away". The first to steer picks one, and the second goes by their velocities. */
  private part({ vx = 0, vy = 0 }: Target, order: number, weight: number): void {
    const { body } = this;
    if (vx !== body.vx || vy !== body.vy) this.along(body.vx - vx, body.vy - vy, weight);
    else this.add(cos(order * GOLDEN_ANGLE), sin(order * GOLDEN_ANGLE), weight);
  }

  private along(x: number, y: number, weight: number): this {
    return this.add(x, y, weight / (hypot(x, y) || 1));
  }

  private add(x: number, y: number, scale: number): this {
    this.x += x * scale;
    this.y += y * scale;
    return this;
  }
}

/** The quick test for a crowd. `inArgument` words the error. */
function isAmount(value: number): boolean {
  return Number.isFinite(value) && value >= 0;
}

function isWall(level: Level, column: number, row: number): boolean {
  return row < 0 || row >= level.height || codeAt(level, column, row) === Tile.solid;
}

/** The last blend that was finished with. Lending it again spares a crowd the garbage. */
let spare: Blend | undefined;

/** Starts one tick's steering: `steer(body, tuning, dt).pursue(hero).separate(pack, 1, 2).go()`. */
export function steer(body: Steered, agility: Agility, dt: number): Steering {
  checkedTarget(body, 'steer › body');
  const { speed, acceleration } = agility ?? inArgument.wrong(agility, 'steer', 'a speed and an acceleration');
  if (!(isAmount(speed) && isAmount(acceleration) && isAmount(dt)))
    for (const [name, value] of Object.entries({ speed, acceleration, dt }))
      inArgument.number(value, `steer › ${name}`, NOT_NEGATIVE);
  const blend = spare ?? new Blend();
  spare = undefined;
  blend.body = body;
  blend.speed = speed;
  blend.acceleration = acceleration;
  blend.dt = dt;
  blend.x = 0;
  blend.y = 0;
  return blend;
}
