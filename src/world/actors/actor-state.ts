import type { Facing } from '../../body/index.js';
import { RunningBrain } from '../../brain/internal.js';
import type { Overrides, Tape } from '../../core/index.js';
import type { ClipBox } from '../../level/index.js';
import type { Build, KindSpec } from '../kinds/kind-spec.js';
import type { Load } from '../things.js';
import { Extras } from './extras.js';

/** An open hitbox. */
export interface Strike {
  readonly box: string;
  readonly attack: string;
  /** The ids of those that it has hit. */
  readonly victims: readonly number[];
  /** Where a clip has it, about its owner's middle, and the brain's time in flicks when that clip began. */
  readonly drawn?: ClipBox & { readonly since: number };
}

/** Where an actor came from, which never changes. */
export interface Origin {
  readonly team: string;
  /** The id of the actor that fired it, or 0. */
  readonly shooter: number;
  /** The name of the attack that its touch makes. */
  readonly touch: string;
  readonly load: Load | undefined;
}

export const EMPTY: readonly never[] = Object.freeze([]);

/** An actor's state. Lists are replaced whole, so that snapshots can share them. Times are in flicks. */
export class ActorState {
  spec: KindSpec;
  brain: RunningBrain | undefined;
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
  life = 0;
  invulnerableFor = 0;
  staggeredFor = 0;
  expiresIn = 0;
  strikes: readonly Strike[] = EMPTY;
  loops: readonly string[] = EMPTY;
  /** The ids of those that a piercing projectile has hit. */
  pierced: readonly number[] = EMPTY;
  extras: Extras | undefined = undefined;

  // These mean something only within a tick, and are in no snapshot.
  fromX = 0;
  fromY = 0;
  wasHurt = false;
  stopTracing: (() => void) | undefined = undefined;

  constructor(
    readonly id: number,
    public build: Build,
    public origin: Origin,
    randomState: number,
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

  get tags(): readonly string[] {
    return this.spec.tags;
  }

  get layer(): string {
    return this.spec.layer ?? this.team;
  }

  /** A projectile that cannot be hit has no health, and lives for as long as it flies. */
  isAlive(): boolean {
    return this.expiresIn > 0 && (this.life > 0 || this.maxHealth === 0);
  }

  needExtras(): Extras {
    this.extras ??= new Extras();
    return this.extras;
  }

  /** The overrides that were given to its brain alone, after its spawn. */
  brainOverrides(): Overrides {
    const { program } = this.build;
    if (this.brain?.program === program) return {};
    const all = Object.entries(this.brain?.program.overrides ?? {});
    return Object.fromEntries(all.filter(([name, value]) => value !== program?.overrides[name]));
  }

  /** The overrides that are this actor's alone: its spawn's, and its brain's. */
  ownOverrides(): Overrides {
    return { ...this.build.own, ...this.brainOverrides() };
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
    tape.put(this.extras !== undefined);
    this.extras?.write(tape);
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
    this.extras = tape.take() ? (this.extras ?? new Extras()).read(tape) : undefined;
    this.brain?.read(tape);
  }
}
