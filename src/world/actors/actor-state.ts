import type { Facing } from '../../body/index.js';
import { RunningBrain } from '../../brain/internal.js';
import type { Overrides, SnapshotBuffer } from '../../core/index.js';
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

  write(buffer: SnapshotBuffer): void {
    buffer.writeNumber(this.x);
    buffer.writeNumber(this.y);
    buffer.writeNumber(this.vx);
    buffer.writeNumber(this.vy);
    buffer.writeNumber(this.push);
    buffer.writeNumber(this.side);
    buffer.writeNumber(this.onFloor ? 1 : 0);
    buffer.writeNumber(this.dodging ? 1 : 0);
    buffer.writeNumber(this.weight);
    buffer.writeNumber(this.pace);
    buffer.writeNumber(this.life);
    buffer.writeNumber(this.invulnerableFor);
    buffer.writeNumber(this.staggeredFor);
    buffer.writeNumber(this.expiresIn);
    buffer.write(this.strikes);
    buffer.write(this.loops);
    buffer.write(this.pierced);
    buffer.write(this.extras !== undefined);
    this.extras?.write(buffer);
    this.brain?.write(buffer);
  }

  read(buffer: SnapshotBuffer): void {
    this.x = buffer.readNumber();
    this.y = buffer.readNumber();
    this.vx = buffer.readNumber();
    this.vy = buffer.readNumber();
    this.push = buffer.readNumber();
    this.side = buffer.readNumber() < 0 ? -1 : 1;
    this.onFloor = buffer.readNumber() === 1;
    this.dodging = buffer.readNumber() === 1;
    this.weight = buffer.readNumber();
    this.pace = buffer.readNumber();
    this.life = buffer.readNumber();
    this.invulnerableFor = buffer.readNumber();
    this.staggeredFor = buffer.readNumber();
    this.expiresIn = buffer.readNumber();
    this.strikes = buffer.read();
    this.loops = buffer.read();
    this.pierced = buffer.read();
    this.extras = buffer.read() ? (this.extras ?? new Extras()).read(buffer) : undefined;
    this.brain?.read(buffer);
  }
}
