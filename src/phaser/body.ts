import type Phaser from 'phaser';
import {
  type Cooperating,
  type Facing,
  hear,
  type Living,
  type Moving,
  middleOf,
  type Sensing,
  type Shot,
  type Showing,
  type SoundOptions,
  type Summoning,
  type Watching,
} from '../body/index.js';
import { getOwn, inArgument, refuse, unknownName } from '../core/index.js';
import { checkedPoint } from '../game/internal.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { DROP_NUDGE, floorBelow, groundUnder, wallBeside } from '../level/internal.js';
import { GRAVITY, GRAVITY_SCALE_LIMITS, type OpenHitbox, phaseAt, SPEED_LIMITS } from '../world/internal.js';
import { tryHitbox } from './combat.js';
import { type HeroBody, SpriteBox, syncBodyToSprite } from './sprite-box.js';
import { type FoeBodyState, type FoeState, firedKind, forEachDeferringErrors } from './state.js';

/** The body that a foe's brain controls. It gives an Arcade body every capability of `foekit/body`. */
export class FoeBody extends SpriteBox implements Moving, Living, Sensing, Watching, Summoning, Cooperating, Showing {
  onFloor = false;
  openHitboxes: readonly OpenHitbox[] = [];
  readonly loops = new Set<string>();
  readonly tokens = new Set<string>();
  private rawFacing: Facing = 1;
  private rawGravityScale = 1;
  private readonly restoreGravity: () => void;
  /**
   * A released body ignores commands. A hook that releases its own foe still runs to its end, and by then the sprite
   * may belong to another foe.
   */
  private isReleased = false;

  constructor(
    private readonly foe: FoeState,
    arcade: Phaser.Physics.Arcade.Body,
  ) {
    super(arcade, foe.foes.grid);
    const { allowGravity } = arcade;
    const gravityY = arcade.gravity.y;
    this.restoreGravity = () => arcade.setAllowGravity(allowGravity).setGravityY(gravityY);
  }

  get id(): number {
    return this.foe.id;
  }

  get facing(): Facing {
    return this.rawFacing;
  }

  set facing(facing: Facing) {
    if (inArgument.number(facing, 'facing') !== 0) this.rawFacing = facing < 0 ? -1 : 1;
  }

  get gravityScale(): number {
    return this.rawGravityScale;
  }

  set gravityScale(scale: number) {
    if (this.isReleased) return;
    this.rawGravityScale = inArgument.number(scale, `${this.foe.kind} › gravityScale`, GRAVITY_SCALE_LIMITS);
    this.updateGravity();
  }

  /**
   * The body's downward acceleration. It is based on the gravity of foekit's worlds and not of the Phaser scene,
   * because a brain's jumps and aims assume that gravity.
   */
  get gravity(): number {
    return GRAVITY * this.foe.stats.gravity * this.rawGravityScale;
  }

  get health(): number {
    return this.foe.health;
  }

  get maxHealth(): number {
    return this.foe.maxHealth;
  }

  get phase(): number {
    return phaseAt(this.health, this.foe.stats);
  }

  get hero(): HeroBody['sensed'] {
    return this.foe.foes.heroBody.sensed;
  }

  get level(): Level {
    return this.grid.level;
  }

  move(vx: number, vy?: number): void {
    if (this.isReleased) return;
    const { velocity } = this.arcade;
    velocity.x = inArgument.number(vx, 'move › vx', SPEED_LIMITS) * this.grid.tileWidth;
    if (vy !== undefined) velocity.y = inArgument.number(vy, 'move › vy', SPEED_LIMITS) * this.grid.tileHeight;
    this.facing = vx as Facing;
  }

  /** Arcade adds a body's own gravity to the scene's, which the game may change at any time. */
  updateGravity(): void {
    const { arcade, gravity } = this;
    arcade.allowGravity = gravity !== 0;
    arcade.gravity.y = gravity * this.grid.tileHeight - this.foe.foes.world.gravity.y;
  }

  /** Moves the Arcade body and the sprite, so that the foe's feet are at a point. */
  placeAt(x: number, y: number): void {
    const { arcade } = this;
    const { sprite } = this.foe;
    const { left, top } = this.grid.pixelsOf({ ...this.box, x, y });
    sprite.setPosition(sprite.x + left - arcade.x, sprite.y + top - arcade.y);
    syncBodyToSprite(arcade);
  }

  dropThrough(): boolean {
    if (this.isReleased || groundUnder(this.level, this.box) !== Tile.oneWay) return false;
    this.arcade.position.y += DROP_NUDGE * this.grid.tileHeight;
    this.onFloor = false;
    return true;
  }

  floorBelow({ x, y }: Point): number {
    return floorBelow(this.level, x, y);
  }

  wallToward(side: Facing): number {
    return wallBeside(this.level, this.x, this.y - this.height / 2, side < 0 ? -1 : 1);
  }

  openHitbox(name: string): void {
    if (this.isFromClips(name)) return;
    this.closeHitbox(name);
    this.openHitboxes = [...this.openHitboxes, this.newHitbox(name)];
  }

  closeHitbox(name: string): void {
    if (!this.isFromClips(name)) this.openHitboxes = this.openHitboxes.filter((open) => open.name !== name);
  }

  strike(hitbox: string): void {
    if (!this.isFromClips(hitbox) && !this.isReleased) tryHitbox(this.foe, this.newHitbox(hitbox), true);
  }

  fire(kind: string, shot: Shot = {}): FoeBodyState | undefined {
    return this.foe.foes.fire(this.foe, kind, shot)?.body;
  }

  get summoner(): FoeBodyState | undefined {
    const { shooter } = this.foe;
    return shooter?.isReleased ? undefined : shooter?.body;
  }

  shotsOut(kind: string): number {
    const { foe } = this;
    const spec = firedKind(foe, kind);
    return [...foe.shots].filter((shot) => shot.spec === spec && shot.isAlive).length;
  }

  tokensOut(name: string): number {
    return [...(this.foe.foes.holdersByToken.get(name) ?? [])].filter((holder) => this.isAlly(holder)).length;
  }

  takeToken(name: string): void {
    inArgument.text(name, 'token');
    if (this.isReleased) return;
    const { holdersByToken } = this.foe.foes;
    this.tokens.add(name);
    holdersByToken.set(name, (holdersByToken.get(name) ?? new Set<FoeState>()).add(this.foe));
  }

  returnToken(name: string): void {
    this.tokens.delete(name);
    this.foe.foes.holdersByToken.get(name)?.delete(this.foe);
  }

  alertAllies(about: Point, earshot: number): void {
    const { x, y } = checkedPoint(about, inArgument, 'alertAllies › point');
    const { all, alerted } = this.foe.foes;
    const carries = inArgument.number(earshot, 'alertAllies › earshot', { min: 0 });
    const noises = [{ ...middleOf(this), name: 'alert', carries, source: this.foe.id }];
    const listeners = all.filter((other) => this.isAlly(other) && !alerted.has(other) && hear(other.body, noises));
    for (const listener of listeners) alerted.add(listener);
    forEachDeferringErrors(listeners, ({ brain }) => brain?.receive('alert', { x, y, caller: this.foe.id }));
  }

  effect(name: string): void {
    this.foe.foes.options.onEffect?.(name, this.foe);
  }

  sound(name: string, options: SoundOptions = {}): void {
    this.foe.foes.options.onSound?.(name, this.foe, options);
  }

  startLoop(sound: string): void {
    if (this.isReleased || this.loops.has(sound)) return;
    this.loops.add(sound);
    this.foe.foes.options.onLoop?.(sound, this.foe, true);
  }

  stopLoop(sound: string): void {
    if (this.loops.delete(sound)) this.foe.foes.options.onLoop?.(sound, this.foe, false);
  }

  release(): void {
    this.isReleased = true;
    this.restoreGravity();
    for (const name of this.tokens) this.returnToken(name);
    forEachDeferringErrors(this.loops, (sound) => this.stopLoop(sound));
  }

  private isAlly(other: FoeState): boolean {
    const isInGame = other.isAlive && other.foes.bySprite.get(other.sprite) === other;
    return isInGame && other !== this.foe && !other.spec.isProjectile;
  }

  private newHitbox(name: string): OpenHitbox {
    return { name, attack: this.foe.brain?.attack ?? name, victims: [] };
  }

  /** Checks a hitbox's name, and returns whether only the kind's clips open and close that hitbox. */
  private isFromClips(name: string): boolean {
    const { kind, stats, spec } = this.foe;
    if (!getOwn(stats.hitboxes, name))
      refuse('argument', kind, unknownName('hitbox', name, Object.keys(stats.hitboxes)));
    return spec.clipHitboxes.has(name);
  }
}
