import type Phaser from 'phaser';
import type { Facing } from '../body/index.js';
import { type BrainHost, type Program, RunningBrain } from '../brain/internal.js';
import { getOwn, hookError, inArgument, type Overrides, RandomStream, streamFor, toFlicks } from '../core/index.js';
import { frameAt } from '../level/index.js';
import type { ClipView, Gizmo, Hit, HitboxView, Rect } from '../world/index.js';
import { healthAfterTuning, type KindSpec, type Stats, type TunedKind, withProgram } from '../world/internal.js';
import type { ArcadeSprite } from './api.js';
import { FoeBody } from './body.js';
import { findClipHits, findHits, hitboxesOf, hurtboxOf, updateClipHitboxes } from './combat.js';
import { gizmoInPixels } from './grid.js';
import { moveCreature, moveProjectile } from './motion.js';
import { resizeBody } from './sprite-box.js';
import { type FoeState, type FoesState, HERO_ID } from './state.js';

/** What a foe was made from. */
export interface FoeOrigin {
  readonly id: number;
  readonly tunedKind: TunedKind;
  readonly sprite: ArcadeSprite;
  readonly arcade: Phaser.Physics.Arcade.Body;
  readonly isFitted: boolean;
  readonly randomState: number;
  readonly shooter?: FoeState;
  /** Given only when a save is restored. Otherwise the name comes from the shooter's attack. */
  readonly contactAttack?: string;
}

/** One creature or projectile on a sprite, from its first step until it is released. */
export class SpriteFoe implements FoeState, BrainHost {
  readonly id: number;
  readonly spec: KindSpec;
  readonly sprite: ArcadeSprite;
  readonly body: FoeBody;
  readonly brain: RunningBrain | undefined;
  readonly shooter: FoeState | undefined;
  readonly shots = new Set<FoeState>();
  readonly contactAttack: string;
  tunedKind: TunedKind;
  health: number;
  knockbackX = 0;
  staggeredFor = 0;
  hasPierced = false;
  invulnerableFor = 0;
  expiresIn: number;
  isReleased = false;
  private hasEndedFlight = false;

  constructor(
    readonly foes: FoesState,
    readonly origin: FoeOrigin,
  ) {
    const { id, tunedKind, sprite, arcade, randomState, shooter } = origin;
    this.id = id;
    this.spec = tunedKind.spec;
    this.tunedKind = tunedKind;
    this.sprite = sprite;
    this.shooter = shooter;
    this.body = new FoeBody(this, arcade);
    this.brain = tunedKind.program && new RunningBrain(tunedKind.program, this.body, randomState, this);
    const firedAs = shooter?.brain?.attack ?? (shooter?.spec.isProjectile ? shooter.contactAttack : this.kind);
    this.contactAttack = origin.contactAttack ?? (this.spec.isProjectile ? firedAs : 'contact');
    this.health = this.stats.health;
    this.expiresIn = this.stats.lifetime;
    this.fitBodyToStats();
  }

  get kind(): string {
    return this.spec.name;
  }

  get stats(): Stats {
    return this.tunedKind.stats;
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

  /** A sprite whose body is disabled, as it is in a pool, is out of the game until the body is enabled again. */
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
    return gizmos?.map((gizmo) => gizmoInPixels(gizmo, this.foes.grid)) ?? [];
  }

  start(): void {
    this.body.gravityScale = 1;
    this.body.onFloor = !this.spec.isProjectile && this.body.standsOnTiles;
    this.brain?.start();
  }

  /** Runs after each step of Arcade's physics: corrects the move, finds hits, and then ticks the brain. */
  step(dt: number): void {
    const { body, spec } = this;
    const flicks = toFlicks(dt);
    const flightEnd = spec.isProjectile ? moveProjectile(this, dt) : undefined;
    if (!spec.isProjectile) moveCreature(this, dt);
    this.invulnerableFor = Math.max(this.invulnerableFor - flicks, 0);
    this.staggeredFor = Math.max(this.staggeredFor - flicks, 0);
    this.expiresIn -= flicks;
    findHits(this);
    if (flightEnd === 'lost') this.discard();
    else if (flightEnd === 'wall' || this.expiresIn <= 0) this.endFlight();
    if (!this.isPresent) return;
    body.updateGravity();
    this.tickBrain(this.staggeredFor > 0 ? 0 : flicks);
  }

  /**
   * As in a world, the hitboxes of a clip's frame hit before the frame's events are sent, because an event may end the
   * state that the hitboxes belong to.
   */
  private tickBrain(flicks: number): void {
    const { clipsWithEvents } = this.spec;
    const { openHitboxes, facing } = this.body;
    this.brain?.advance(flicks, clipsWithEvents);
    updateClipHitboxes(this, flicks);
    // A foe that has just turned made its move with its hitboxes on the other side.
    findClipHits(this, facing === this.facing ? openHitboxes : []);
    if (clipsWithEvents) this.brain?.sendClipEvents(clipsWithEvents);
    updateClipHitboxes(this, 0);
  }

  /** A kind can share tunables with its brain, which the game or the inspector may tune at any time. */
  prepareTuning(program: Program, changes: Overrides): () => void {
    const tunedKind = withProgram(this.tunedKind, program, changes);
    return () => {
      const [before, after] = [this.stats, tunedKind.stats];
      this.tunedKind = tunedKind;
      this.health = healthAfterTuning(this.health, before, after);
      if (this.brain) this.brain.program = program;
      const isResized = after.width !== before.width || after.height !== before.height;
      if (isResized && !this.isReleased) this.fitBodyToStats();
    };
  }

  private fitBodyToStats(): void {
    const { width, height } = this.foes.grid.pixelsOf({ ...this.stats, x: 0, y: 0 });
    if (this.origin.isFitted) resizeBody(this.body.arcade, width, height, this.spec.isProjectile);
  }

  hurt(damage: number, attack = 'hero'): boolean {
    inArgument.number(damage, `${this.kind} › hurt › damage`, { min: 0 });
    inArgument.text(attack, `${this.kind} › hurt › attack`);
    if (!this.hurtbox) return false;
    const { stats, body } = this;
    this.invulnerableFor = stats.invulnerability;
    this.staggeredFor = stats.stagger;
    this.knockbackX = stats.knockback * (Math.sign(body.x - body.hero.x) || -body.facing);
    const hit = { attack, damage, attacker: HERO_ID, source: HERO_ID, victim: this.id };
    this.loseHealth(damage, hit);
    this.brain?.send('hit', hit);
    return true;
  }

  loseHealth(amount: number, hit?: Hit): void {
    if (this.health === 0) return;
    this.health = Math.max(this.health - amount, 0);
    try {
      if (this.health === 0 && this.spec.isProjectile) this.endFlight(hit);
      else if (this.health === 0) this.runRule('die', hit);
    } finally {
      // The brain checks its forced guards now, so that it dies of its last hit and does not flinch first.
      if (!this.isReleased && !this.brain?.isBusy) this.brain?.tick(0);
    }
  }

  /** Runs a projectile's `die` rule, and disposes of its sprite. */
  endFlight(hit?: Hit): void {
    if (this.isReleased || this.hasEndedFlight) return;
    this.hasEndedFlight = true;
    try {
      this.runRule('die', hit);
    } finally {
      this.discard();
    }
  }

  private runRule(name: 'die' | 'gizmos', hit?: Hit): unknown {
    const { spec, body, brain, id } = this;
    const context = brain ?? { body, tuning: {}, memory: {}, random: new RandomStream(streamFor(id)) };
    try {
      return spec.rules[name]?.(context, hit);
    } catch (error) {
      throw hookError(this.kind, name, error);
    }
  }

  /** Releases a projectile, and has the game dispose of its sprite. */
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
    this.foes.unregister(this);
    try {
      this.brain?.stop();
    } finally {
      this.body.release();
    }
  }
}
