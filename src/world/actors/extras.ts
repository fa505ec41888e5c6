import { FLICKS_PER_SECOND, hypot, type SnapshotBuffer, toFlicks } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { Item, Status } from '../things.js';

/** A status that an actor has. Times are on the clock of its extras. */
export interface HeldStatus {
  readonly name: string;
  readonly since: number;
  readonly until: number;
  readonly damage: number;
  readonly speed: number;
}

export const AHEAD: Point = Object.freeze({ x: 1, y: 0 });
export const NO_GEAR: Readonly<Record<string, Item>> = Object.freeze({});
const NO_STATUSES: readonly HeldStatus[] = [];

/** The state that only some actors need. One that has none, as in a duel, pays nothing for it. */
export class Extras {
  /** Flicks of the actor's own time. */
  clock = 0;
  z = 0;
  vz = 0;
  /** Top-down knockback's second part. */
  pushY = 0;
  mount = 0;
  rider = 0;
  thinking = true;
  stuck = false;
  /** Without one, it looks where it heads. */
  gaze: Point | undefined = undefined;
  statuses = NO_STATUSES;
  gear = NO_GEAR;
  /** It means something only within a tick. */
  fromZ = 0;
  private headingX = 1;
  private headingY = 0;
  /** Made only when it is asked for, since a crowd turns on every tick. */
  private headingPoint: Point | undefined = AHEAD;

  get heading(): Point {
    this.headingPoint ??= Object.freeze({ x: this.headingX, y: this.headingY });
    return this.headingPoint;
  }

  set heading(heading: Point) {
    this.headingX = heading.x;
    this.headingY = heading.y;
    this.headingPoint = heading;
  }

  /** At rest, it keeps the heading that it had. */
  headAlong(vx: number, vy: number): void {
    const speed = hypot(vx, vy);
    if (speed <= 1e-9) return;
    this.headingX = vx / speed;
    this.headingY = vy / speed;
    this.headingPoint = undefined;
  }

  get speedFactor(): number {
    return this.statuses.length === 0 ? 1 : this.statuses.reduce((factor, { speed }) => factor * speed, 1);
  }

  status(name: string): HeldStatus | undefined {
    return this.statuses.find((status) => status.name === name);
  }

  /** One that it already has keeps its beat, and lasts until the later end. */
  afflict({ name, seconds = Infinity, damage = 0, speed = 1 }: Status): void {
    const old = this.status(name);
    const until = Math.max(this.clock + toFlicks(seconds), old?.until ?? 0);
    const status = { name, since: old?.since ?? this.clock, until, damage, speed };
    this.statuses = old ? this.statuses.map((each) => (each === old ? status : each)) : [...this.statuses, status];
  }

  cure(name: string): void {
    if (this.status(name)) this.statuses = this.statuses.filter((status) => status.name !== name);
  }

  /** Moves the clock on, and reports the damage that each status does meanwhile. */
  pass(flicks: number, hurt: (status: string, damage: number) => void): void {
    const before = this.clock;
    this.clock += flicks;
    for (const { name, since, until, damage } of this.statuses) {
      const secondsAt = (time: number): number => Math.floor((Math.min(time, until) - since) / FLICKS_PER_SECOND);
      const beats = secondsAt(this.clock) - secondsAt(before);
      if (damage > 0 && beats > 0) hurt(name, damage * beats);
    }
    if (this.statuses.some(({ until }) => until <= this.clock))
      this.statuses = this.statuses.filter(({ until }) => until > this.clock);
  }

  write(buffer: SnapshotBuffer): void {
    buffer.writeNumber(this.clock);
    buffer.writeNumber(this.z);
    buffer.writeNumber(this.vz);
    buffer.writeNumber(this.pushY);
    buffer.writeNumber(this.mount);
    buffer.writeNumber(this.rider);
    buffer.writeNumber(this.headingX);
    buffer.writeNumber(this.headingY);
    buffer.write(this.thinking);
    buffer.write(this.stuck);
    buffer.write(this.gaze);
    buffer.write(this.statuses);
    buffer.write(this.gear);
  }

  read(buffer: SnapshotBuffer): this {
    this.clock = buffer.readNumber();
    this.z = buffer.readNumber();
    this.vz = buffer.readNumber();
    this.pushY = buffer.readNumber();
    this.mount = buffer.readNumber();
    this.rider = buffer.readNumber();
    this.headingX = buffer.readNumber();
    this.headingY = buffer.readNumber();
    this.headingPoint = undefined;
    this.thinking = buffer.read();
    this.stuck = buffer.read();
    this.gaze = buffer.read();
    this.statuses = buffer.read();
    this.gear = buffer.read();
    return this;
  }
}
