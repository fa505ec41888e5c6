import type Phaser from 'phaser';
import type { Facing } from '../body/index.js';
import { type Program, RunningBrain } from '../brain/internal.js';
import {
  getOwn,
  hookError,
  inArgument,
  RandomStream,
  refuse,
  streamFor,
  toFlicks,
  unknownName,
} from '../core/index.js';
import { frameAt } from '../level/index.js';
import type { ClipView, Gizmo, Hit, HitboxView, Rect } from '../world/index.js';
import type { Build, KindSpec, Stats } from '../world/internal.js';
import type { ArcadeSprite, Foe } from './api.js';
import { FoeBody } from './body.js';
import type { SceneFoes } from './foes.js';
import { inPixels } from './gizmos.js';
import { findDrawnHits, findHits, followClips, HERO_ID, hitboxesOf, hurtboxOf } from './harm.js';
import { fly, walk } from './motion.js';
import { fit } from './sprite-box.js';

/** How a foe came to be. */
export interface Arrival {
  readonly id: number;
  readonly build: Build;
  readonly sprite: ArcadeSprite;
  readonly arcade: Phaser.Physics.Arcade.Body;
  readonly isFitted: boolean;
  readonly randomState: number;
  readonly shooter?: SpriteFoe;
  /** From a save. Otherwise it follows from the shooter's attack. */
  readonly touch?: string;
}

/** A foe's life, from its first step to its release. Its timers are in flicks. */
export class SpriteFoe implements Foe<ArcadeSprite> {
  readonly id: number;
  readonly spec: KindSpec;
  readonly sprite: ArcadeSprite;
  readonly body: FoeBody;
  readonly brain: RunningBrain | undefined;
  readonly shooter: SpriteFoe | undefined;
  /** The name of the attack that its own body makes. */
  readonly touch: string;
  stats: Stats;
  health: number;
  /** The speed of its knockback. */
  push = 0;
  staggeredFor = 0;
  hasPierced = false;
  invulnerableFor = 0;
  expiresIn: number;
  private isSpent = false;
  private isReleased = false;
  /** The brain's tuning, when `stats` were worked out. */
  private tunedAs: Program | undefined;

  constructor(
    readonly foes: SceneFoes,
    readonly arrival: Arrival,
  ) {
    const { id, build, sprite, arcade, randomState, shooter } = arrival;
    this.id = id;
    this.spec = build.kind;
    this.stats = build.stats;
    this.sprite = sprite;
    this.shooter = shooter;
    this.body = new FoeBody(this, arcade);
    this.brain = build.program && new RunningBrain(build.program, this.body, randomState);
    const firedAs = shooter?.brain?.attack ?? (shooter?.spec.isProjectile ? shooter.touch : this.kind);
    this.touch = arrival.touch ?? (this.spec.isProjectile ? firedAs : 'contact');
    this.health = this.stats.health;
    this.expiresIn = this.stats.lifetime;
    this.tunedAs = build.program;
    this.fit();
  }

  get kind(): string {
    return this.spec.name;
  }

  get facing(): Facing {
    return this.body.facing;
  }

  get maxHealth(): number {
    return this.stats.health;
  }

  get invulnerable(): boolean {
    return this.invulnerableFor > 0;
  }

  /** A sprite whose body is switched off, as in a pool, is out of the game until it is on again. */
  get isPresent(): boolean {
    return !this.isReleased && this.body.arcade.enable;
  }

  get isAlive(): boolean {
    return this.isPresent && (this.health > 0 || this.maxHealth === 0);
  }

  get isHarmful(): boolean {
    return this.isAlive && this.staggeredFor === 0;
  }

  get clip(): ClipView | undefined {
    const playing = this.brain?.clips[0];
    const clip = playing && getOwn(this.spec.clips, playing.name);
    return playing && { ...playing, frame: clip ? frameAt(clip, playing.time) : 0 };
  }

  get hurtbox(): Rect | null {
    return hurtboxOf(this);
  }

  get hitboxes(): HitboxView[] {
    return hitboxesOf(this);
  }

  gizmos(): Gizmo[] {
    const gizmos = this.runRule('gizmos') as readonly Gizmo[] | undefined;
    return gizmos?.map((gizmo) => inPixels(gizmo, this.foes.grid)) ?? [];
  }

  start(): void {
    this.body.gravityScale = 1;
    this.body.onFloor = !this.spec.isProjectile && this.body.standsOnTiles;
    this.brain?.start();
  }

  /** Follows a step of the physics, and decides the next. */
  step(dt: number): void {
    const { body, spec } = this;
    const flicks = toFlicks(dt);
    const end = spec.isProjectile ? fly(this, dt) : undefined;
    if (!spec.isProjectile) walk(this, dt);
    this.invulnerableFor = Math.max(this.invulnerableFor - flicks, 0);
    this.staggeredFor = Math.max(this.staggeredFor - flicks, 0);
    this.expiresIn -= flicks;
    this.followTuning();
    findHits(this);
    if (end === 'lost') this.discard();
    else if (end === 'wall' || this.expiresIn <= 0) this.spend();
    if (!this.isPresent) return;
    body.followGravity();
    this.think(this.staggeredFor > 0 ? 0 : flicks);
  }

  /** As in a world, a frame's boxes hit before its events, which may end the state that they belong to. */
  private think(flicks: number): void {
    const { eventClips } = this.spec;
    this.brain?.advance(flicks, eventClips);
    followClips(this, flicks);
    findDrawnHits(this);
    if (eventClips) this.brain?.sendClipEvents(eventClips);
    followClips(this, 0);
  }

  /** A kind can share figures with its brain, which the game or the inspector may tune at any time. */
  private followTuning(): void {
    const { brain, stats } = this;
    if (!brain || brain.program === this.tunedAs || this.isReleased) return;
    this.tunedAs = brain.program;
    this.stats = this.spec.statsUnder({ ...this.arrival.build.own, ...brain.program.overrides });
    this.health = Math.min(this.health, this.maxHealth);
    if (this.stats.width !== stats.width || this.stats.height !== stats.height) this.fit();
  }

  private fit(): void {
    const { width, height } = this.foes.grid.pixelsOf({ ...this.stats, x: 0, y: 0 });
    if (this.arrival.isFitted) fit(this.body.arcade, width, height, this.spec.isProjectile);
  }

  hurt(damage: number, attack = 'hero'): boolean {
    inArgument.number(damage, `${this.kind} › hurt › damage`, { min: 0 });
    inArgument.text(attack, `${this.kind} › hurt › attack`);
    if (!this.hurtbox) return false;
    const { stats, body } = this;
    this.invulnerableFor = stats.invulnerability;
    this.staggeredFor = stats.stagger;
    this.push = stats.knockback * (Math.sign(body.x - body.hero.x) || -body.facing);
    const hit = { attack, damage, attacker: HERO_ID, source: HERO_ID, victim: this.id };
    this.lose(damage, hit);
    this.brain?.send('hit', hit);
    return true;
  }

  lose(health: number, hit?: Hit): void {
    if (this.health === 0) return;
    this.health = Math.max(this.health - health, 0);
    try {
      if (this.health === 0 && this.spec.isProjectile) this.spend(hit);
      else if (this.health === 0) this.runRule('die', hit);
    } finally {
      // Forced guards are asked now, so that it dies of its last hit and does not flinch first.
      if (!this.isReleased && !this.brain?.isBusy) this.brain?.tick(0);
    }
  }

  kindFired(name: string): KindSpec {
    const { brings } = this.spec;
    const names = brings.map((kind) => kind.name);
    return brings[names.indexOf(name)] ?? refuse('argument', this.kind, unknownName('kind to fire', name, names));
  }

  /** Ends a projectile's flight. */
  spend(hit?: Hit): void {
    if (this.isReleased || this.isSpent) return;
    this.isSpent = true;
    try {
      this.runRule('die', hit);
    } finally {
      this.discard();
    }
  }

  private runRule(name: 'die' | 'gizmos', hit?: Hit): unknown {
    const { spec, body, brain, id } = this;
    try {
      return spec.rules[name]?.(
        brain ?? { body, tuning: {}, memory: {}, random: new RandomStream(streamFor(id)) },
        hit,
      );
    } catch (error) {
      throw hookError(this.kind, name, error);
    }
  }

  private discard(): void {
    if (this.isReleased) return;
    const { onSpent } = this.foes.options;
    try {
      this.release();
    } finally {
      if (onSpent) onSpent(this);
      else this.sprite.destroy();
    }
  }

  release(): void {
    if (this.isReleased) return;
    this.isReleased = true;
    this.sprite.off('destroy', this.release, this);
    this.foes.forget(this);
    try {
      this.brain?.stop();
    } finally {
      this.body.letGo();
    }
  }
}
