import { type Level, moveBox, type Point } from '../../level/index.js';
import { applyGravity, DROP_NUDGE, moveInSideView } from '../../level/internal.js';
import { airTime, type Figures } from './jumper.js';
import { clampTo, gripOf, type Ledge, SKIN } from './ledges.js';

/** One stretch of a side-view route. A `fall` is never planned: it saves a body that finds itself in the air. */
export interface PlatformLink {
  readonly type: 'walk' | 'jump' | 'drop' | 'dropThrough' | 'fall';
  readonly from: Point;
  readonly to: Point;
}

/**
 * A link through the air. The body heads for `via` until its `vy` reaches `turn`, and then for `to`. As `vy` only grows
 * in flight, it serves as a clock that needs no memory, and runs alike at any tick length.
 */
export interface Leap extends PlatformLink {
  /** The speed at which it leaves the floor. */
  readonly launch: number;
  readonly via: number;
  readonly turn: number;
}

export interface Motion extends Point {
  readonly vy: number;
  readonly onFloor: boolean;
}

export interface Timing {
  readonly dt: number;
  /** The first tick is cut to this share of the others. */
  readonly phase?: number;
  /** Seconds by which the sideways motion is ahead of its plan. Below 0, it is behind. */
  readonly lead?: number;
  /** Multiplies the sideways speed. */
  readonly pace?: number;
}

const LONGEST_FLIGHT = 100;

/** The sideways speed that takes a body to `x`, and not past it. */
export function speedToward(body: Point, x: number, speed: number, dt: number): number {
  return Math.min(Math.max((x - body.x) / dt, -speed), speed);
}

/** The x that a body on a leap heads for now. */
export function aimOf({ via, turn, to }: Leap, { vy, onFloor }: Motion): number {
  return onFloor || vy < turn ? via : to.x;
}

/** A body as it starts on a leap. */
export function takeOff({ type, from, launch }: Leap): Motion {
  return { x: from.x, y: from.y + (type === 'dropThrough' ? DROP_NUDGE : 0), vy: -launch, onFloor: type === 'drop' };
}

/** A stand-in for a body, which tries leaps out. It moves exactly as a world moves an actor. */
export class Flight {
  x = 0;
  y = 0;
  vy = 0;
  onFloor = false;
  seconds = 0;
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly level: Level,
    readonly figures: Figures,
  ) {
    this.width = figures.width;
    this.height = figures.height;
  }

  /** Steers along a leap, and returns whether it came down on a ledge. */
  run(leap: Leap, ledge: Ledge, start: Motion, timing: Timing, trail?: Point[]): boolean {
    const { dt, phase = 1, lead = 0, pace = 1 } = timing;
    const { gravity } = this.figures;
    const speed = this.figures.speed * pace;
    const steering = lead === 0 ? leap : { ...leap, turn: leap.turn - lead * gravity };
    this.x = start.x;
    this.y = start.y;
    this.vy = start.vy;
    this.onFloor = start.onFloor;
    this.seconds = 0;
    if (lead > 0) moveBox(this.level, this, speedToward(this, aimOf(leap, this), speed, lead) * lead, 0);
    const grip = gripOf(this.figures);
    for (let tick = dt * phase; this.seconds < LONGEST_FLIGHT; tick = dt) {
      const { x, onFloor } = this;
      this.step(speedToward(this, aimOf(steering, this), speed, tick), tick);
      trail?.push({ x: this.x, y: this.y });
      const short = Math.abs(clampTo(ledge, this.x) - this.x) - grip;
      if (this.onFloor && (!onFloor || this.x === x)) return Math.round(this.y) === ledge.y && short <= SKIN;
      // Most leaps that are tried fail, and it pays to see that early.
      const timeLeft = airTime(this.figures, -this.vy, this.y - ledge.y);
      if (!(timeLeft >= -SKIN && short <= speed * (timeLeft + dt))) return false;
    }
    return false;
  }

  private step(vx: number, dt: number): void {
    this.seconds += dt;
    moveInSideView(this.level, this, vx * dt, applyGravity(this, this.figures.gravity, dt));
  }
}
