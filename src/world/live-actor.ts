import type { Facing, Point, Shot } from '../body/index.js';
import { RunningBrain } from '../brain/internal.js';
import { inArgument, own, refuse, type Tape, TIME_SCALES, unknownName } from '../core/index.js';
import { groundUnder, Tile } from '../level/index.js';
import { floorBelow, wallBeside } from '../level/internal.js';
import type { Actor } from './actor.js';
import type { Build, KindSpec } from './kind-spec.js';
import { CORPSE_TIME, GRAVITY_SCALES, POSITIONS, SPEEDS } from './rules.js';
import type { Simulation } from './simulation.js';

/** An open hitbox. */
export interface Strike {
  readonly box: string;
  readonly attack: string;
  /** The ids of those that it has hit. */
  readonly victims: readonly number[];
}

/** Where an actor came from, which never changes. */
export interface Origin {
  readonly team: string;
  /** The id of the actor that fired it, or 0. */
  readonly shooter: number;
  /** The name of the attack that its touch makes. */
  readonly touch: string;
}

const EMPTY: readonly never[] = Object.freeze([]);
/** Enough to put the feet below a one-way tile's top. */
const DROP_NUDGE = 0.001;

/** An actor's state. Lists are replaced whole, so that snapshots can share them. Times are in flicks. */
export class LiveActor implements Actor {
  readonly spec: KindSpec;
  readonly brain: RunningBrain | undefined;
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  /** Knockback, kept apart from `vx` so that a brain cannot cancel it. */
  push = 0;
  side: Facing = 1;
  onFloor = false;
  dodging = false;
  weight = 1;
  pace = 1;
  life: number;
  invulnerableFor = 0;
  staggeredFor = 0;
  expiresIn: number;
  strikes: readonly Strike[] = EMPTY;
  loops: readonly string[] = EMPTY;
  /** The ids of those that a piercing projectile has hit. */
  pierced: readonly number[] = EMPTY;

  // These mean something only within a tick, and are in no snapshot.
  fromX = 0;
  fromY = 0;
  wasHurt = false;
  stopTracing: (() => void) | undefined = undefined;

  constructor(
    readonly world: Simulation,
    readonly id: number,
    public build: Build,
    public origin: Origin,
    randomState = 0,
  ) {
    this.spec = build.kind;
    this.life = build.stats.health;
    this.expiresIn = build.stats.lifetime;
    this.brain = build.program && new RunningBrain(build.program, this, randomState);
  }

  get kind(): string {
    return this.spec.name;
  }

  get team(): string {
    return this.origin.team;
  }

  get width(): number {
    return this.build.stats.width;
  }

  get height(): number {
    return this.build.stats.height;
  }

  get maxHealth(): number {
    return this.build.stats.health;
  }

  get invulnerable(): boolean {
    return this.invulnerableFor > 0;
  }

  get staggered(): boolean {
    return this.staggeredFor > 0;
  }

  get hero(): Point {
    return this.world.hero;
  }

  get health(): number {
    return this.life;
  }

  set health(health: number) {
    const before = this.life;
    this.life = Math.min(Math.max(inArgument.number(health, `${this.kind} › health`), 0), this.maxHealth);
    this.wasHurt ||= this.life < before;
    if (before > 0 && this.life === 0) this.die();
    if (before === 0 && this.life > 0) this.expiresIn = this.build.stats.lifetime;
  }

  get facing(): Facing {
    return this.side;
  }

  // Going by the sign lets untyped code pass a difference of positions.
  set facing(facing: Facing) {
    if (inArgument.number(facing, 'facing') !== 0) this.side = facing < 0 ? -1 : 1;
  }

  get gravityScale(): number {
    return this.weight;
  }

  set gravityScale(scale: number) {
    this.weight = inArgument.number(scale, `${this.kind} › gravityScale`, GRAVITY_SCALES);
  }

  get timeScale(): number {
    return this.pace;
  }

  set timeScale(scale: number) {
    this.pace = inArgument.number(scale, `${this.kind} › timeScale`, TIME_SCALES);
  }

  move(vx: number, vy = this.vy): void {
    inArgument.number(vx, 'move › vx', SPEEDS);
    this.vy = inArgument.number(vy, 'move › vy', SPEEDS);
    this.vx = vx;
    if (vx !== 0) this.side = vx < 0 ? -1 : 1;
  }

  teleport(x: number, y: number): void {
    inArgument.number(x, 'teleport › x', POSITIONS);
    this.y = this.fromY = inArgument.number(y, 'teleport › y', POSITIONS);
    this.x = this.fromX = x;
    this.onFloor = this.vy >= 0 && groundUnder(this.world.level, this) !== Tile.empty;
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

  held(control: string): boolean {
    return this.world.buttons.isHeld(control);
  }

  pressed(control: string): boolean {
    return this.world.buttons.isPressed(control);
  }

  openHitbox(name: string): void {
    this.closeHitbox(name);
    this.strikes = [...this.strikes, { box: name, attack: this.brain?.attack ?? name, victims: EMPTY }];
  }

  closeHitbox(name: string): void {
    const { hitboxes } = this.build.stats;
    if (!own(hitboxes, name)) refuse('argument', this.kind, unknownName('hitbox', name, Object.keys(hitboxes)));
    if (this.strikes.length > 0) this.strikes = this.strikes.filter(({ box }) => box !== name);
  }

  fire(kind: string, shot: Shot = {}): void {
    this.world.fire(this, kind, shot);
  }

  shotsOut(kind: string): number {
    const spec = this.world.setup.build(kind).kind;
    return this.world.actors.filter(
      (actor) => actor.spec === spec && actor.origin.shooter === this.id && actor.isAlive(),
    ).length;
  }

  effect(name: string): void {
    this.world.emit('visual', name, this);
  }

  sound(name: string): void {
    this.world.emit('sound', name, this);
  }

  startLoop(sound: string): void {
    if (!this.loops.includes(inArgument.text(sound, 'startLoop'))) this.loops = [...this.loops, sound];
  }

  stopLoop(sound: string): void {
    this.loops = this.loops.filter((each) => each !== sound);
  }

  remove(): void {
    if (this === this.world.hero)
      refuse('argument', this.kind, 'the hero cannot be removed. Set its health to 0 instead.');
    this.expiresIn = 0;
  }

  /** A projectile that cannot be hit has no health, and lives for as long as it flies. */
  isAlive(): boolean {
    return this.expiresIn > 0 && (this.life > 0 || this.maxHealth === 0);
  }

  shatter(): void {
    if (this.expiresIn > 0) this.world.emit('break', this.kind, this);
    this.expiresIn = 0;
  }

  write(tape: Tape): void {
    tape.putNumber(this.x);
    tape.putNumber(this.y);
    tape.putNumber(this.vx);
    tape.putNumber(this.vy);
    tape.putNumber(this.push);
    tape.putNumber(this.side);
    tape.putNumber(this.onFloor ? 1 : 0);
    tape.putNumber(this.dodging ? 1 : 0);
    tape.putNumber(this.weight);
    tape.putNumber(this.pace);
    tape.putNumber(this.life);
    tape.putNumber(this.invulnerableFor);
    tape.putNumber(this.staggeredFor);
    tape.putNumber(this.expiresIn);
    tape.put(this.strikes);
    tape.put(this.loops);
    tape.put(this.pierced);
    this.brain?.write(tape);
  }

  read(tape: Tape): void {
    this.x = tape.takeNumber();
    this.y = tape.takeNumber();
    this.vx = tape.takeNumber();
    this.vy = tape.takeNumber();
    this.push = tape.takeNumber();
    this.side = tape.takeNumber() < 0 ? -1 : 1;
    this.onFloor = tape.takeNumber() === 1;
    this.dodging = tape.takeNumber() === 1;
    this.weight = tape.takeNumber();
    this.pace = tape.takeNumber();
    this.life = tape.takeNumber();
    this.invulnerableFor = tape.takeNumber();
    this.staggeredFor = tape.takeNumber();
    this.expiresIn = tape.takeNumber();
    this.strikes = tape.take();
    this.loops = tape.take();
    this.pierced = tape.take();
    this.brain?.read(tape);
  }

  private die(): void {
    if (this.spec.isProjectile) {
      this.shatter();
      return;
    }
    this.world.emit('death', this.kind, this);
    if (!this.spec.boss && this !== this.world.hero) this.expiresIn = Math.min(this.expiresIn, CORPSE_TIME);
  }
}
