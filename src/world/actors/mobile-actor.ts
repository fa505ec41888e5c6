import type { Facing } from '../../body/index.js';
import { hypot, inArgument, refuse } from '../../core/index.js';
import { type Level, type Point, Tile } from '../../level/index.js';
import { floorBelow, groundUnder, wallBeside } from '../../level/internal.js';
import type { Actor } from '../actor.js';
import type { Perspective } from '../perspective.js';
import { DROP_NUDGE, GRAVITY_SCALES, SPEEDS, SPOTS } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { EquippedActor } from './equipped-actor.js';
import { AHEAD } from './extras.js';
import type { LiveActor } from './live-actor.js';

/** Where an actor is, which way it looks, and how it gets about. */
export abstract class MobileActor extends EquippedActor {
  abstract readonly world: Simulation;
  abstract readonly level: Level;

  get perspective(): Perspective {
    return this.world.perspective;
  }

  get z(): number {
    return this.extras?.z ?? 0;
  }

  get heading(): Point {
    return this.extras?.heading ?? AHEAD;
  }

  get gaze(): Point {
    return this.extras?.gaze ?? this.heading;
  }

  get mount(): LiveActor | undefined {
    return this.extras?.mount ? this.world.actor(this.extras.mount) : undefined;
  }

  get rider(): LiveActor | undefined {
    const rider = this.extras?.rider ? this.world.actor(this.extras.rider) : undefined;
    return rider?.extras?.mount === this.id ? rider : undefined;
  }

  get facing(): Facing {
    return this.side;
  }

  // Going by the sign lets untyped code pass a difference of positions.
  set facing(facing: Facing) {
    if (facing !== this.side && inArgument.number(facing, 'facing') !== 0) this.side = facing < 0 ? -1 : 1;
  }

  get gravityScale(): number {
    return this.weight;
  }

  set gravityScale(scale: number) {
    this.weight = inArgument.number(scale, `${this.kind} › gravityScale`, GRAVITY_SCALES);
  }

  move(vx: number, vy = this.vy): void {
    if (!isSpeed(vx)) inArgument.number(vx, 'move › vx', SPEEDS);
    if (!isSpeed(vy)) inArgument.number(vy, 'move › vy', SPEEDS);
    this.vy = vy;
    this.vx = vx;
    if (this.world.isTopDown) this.needExtras().headAlong(vx, vy);
    if (vx !== 0 && !this.extras?.gaze) this.side = vx < 0 ? -1 : 1;
  }

  lookAt(point?: Point): void {
    const gaze =
      point &&
      (directionOf(
        inArgument.number(point.x, 'lookAt › x') - this.x,
        inArgument.number(point.y, 'lookAt › y') - this.y,
      ) ??
        this.gaze);
    this.needExtras().gaze = gaze;
    if (gaze) this.facing = gaze.x as Facing;
  }

  teleport(x: number, y: number): void {
    inArgument.number(x, 'teleport › x', SPOTS);
    this.y = this.fromY = inArgument.number(y, 'teleport › y', SPOTS);
    this.x = this.fromX = x;
    this.onFloor = this.world.isTopDown || (this.vy >= 0 && groundUnder(this.level, this) !== Tile.empty);
    this.world.roster.moved();
  }

  ride(mount?: Actor): void {
    const other = mount && this.world.actor(mount.id);
    if (mount && !(other && this.canRide(other))) {
      const cause =
        'it can only ride another creature that carries no one and rides nothing, and only while it carries no one.';
      refuse('argument', this.kind, cause);
    }
    Object.assign(this.needExtras(), { mount: other?.id ?? 0, z: 0 });
    if (other) other.needExtras().rider = this.id;
  }

  dropThrough(): boolean {
    if (groundUnder(this.world.level, this) !== Tile.oneWay) return false;
    this.y += DROP_NUDGE;
    this.onFloor = false;
    return true;
  }

  floorBelow({ x, y }: Point): number {
    return floorBelow(this.world.level, x, y);
  }

  wallToward(side: Facing): number {
    return wallBeside(this.world.level, this.x, this.y - this.height / 2, side < 0 ? -1 : 1);
  }

  private canRide({ id, spec, mount, rider }: LiveActor): boolean {
    return id !== this.id && !spec.isProjectile && !mount && !this.rider && (!rider || rider.id === this.id);
  }
}

/** The quick test, as nearly every brain moves on every tick. */
function isSpeed(value: number): boolean {
  return typeof value === 'number' && Math.abs(value) <= SPEEDS.max;
}

function directionOf(x: number, y: number): Point | undefined {
  const length = hypot(x, y);
  return length > 1e-9 ? Object.freeze({ x: x / length, y: y / length }) : undefined;
}
