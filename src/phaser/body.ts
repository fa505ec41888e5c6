import type Phaser from 'phaser';
import {
  type Attacking,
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
  type Watching,
} from '../body/index.js';
import { getOwn, inArgument, refuse, unknownName } from '../core/index.js';
import { checkedPoint } from '../game/internal.js';
import { type Level, type Point, Tile } from '../level/index.js';
import { floorBelow, groundUnder, wallBeside } from '../level/internal.js';
import { DROP_NUDGE, GRAVITY, GRAVITY_SCALES, phaseAt, SPEEDS, type Strike } from '../world/internal.js';
import { eachDespiteErrors } from './each.js';
import type { SpriteFoe } from './foe.js';
import { tryStrike } from './harm.js';
import { catchUp, type Quarry, SpriteBox } from './sprite-box.js';

/** What a brain drives: every capability of `foekit/body`, over an Arcade body. */
export class FoeBody extends SpriteBox implements Moving, Living, Sensing, Watching, Attacking, Cooperating, Showing {
  onFloor = false;
  strikes: readonly Strike[] = [];
  readonly loops = new Set<string>();
  readonly tokens = new Set<string>();
  private side: Facing = 1;
  private weight = 1;
  private readonly restoreGravity: () => void;
  /** A hook in which its foe was released still runs to its end, when the sprite may be another's. */
  private hasLetGo = false;

  constructor(
    private readonly foe: SpriteFoe,
    arcade: Phaser.Physics.Arcade.Body,
  ) {
    super(arcade, foe.foes.grid);
    const [{ y }, isPulled] = [arcade.gravity, arcade.allowGravity];
    this.restoreGravity = () => arcade.setAllowGravity(isPulled).setGravityY(y);
  }

  get facing(): Facing {
    return this.side;
  }

  set facing(facing: Facing) {
    if (inArgument.number(facing, 'facing') !== 0) this.side = facing < 0 ? -1 : 1;
  }

  get gravityScale(): number {
    return this.weight;
  }

  set gravityScale(scale: number) {
    if (this.hasLetGo) return;
    this.weight = inArgument.number(scale, `${this.foe.kind} › gravityScale`, GRAVITY_SCALES);
    this.followGravity();
  }

  /** What it falls by, in tiles a second, each second. That is a world's, since its brain's jumps and aims count on it. */
  get pull(): number {
    return GRAVITY * this.foe.stats.gravity * this.weight;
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

  get hero(): Quarry['sensed'] {
    return this.foe.foes.quarry.sensed;
  }

  get level(): Level {
    return this.grid.level;
  }

  move(vx: number, vy?: number): void {
    if (this.hasLetGo) return;
    const { velocity } = this.arcade;
    velocity.x = inArgument.number(vx, 'move › vx', SPEEDS) * this.grid.tileWidth;
    if (vy !== undefined) velocity.y = inArgument.number(vy, 'move › vy', SPEEDS) * this.grid.tileHeight;
    this.facing = vx as Facing;
  }

  /** Arcade adds a body's own gravity to the scene's, which the game may change at any time. */
  followGravity(): void {
    const { arcade, pull } = this;
    arcade.allowGravity = pull !== 0;
    arcade.gravity.y = pull * this.grid.tileHeight - this.foe.foes.world.gravity.y;
  }

  /** Puts its feet at a point, and its sprite with them. */
  placeAt(x: number, y: number): void {
    const {
      arcade,
      foe: { sprite },
    } = this;
    const { left, top } = this.grid.pixelsOf({ ...this.box, x, y });
    sprite.setPosition(sprite.x + left - arcade.x, sprite.y + top - arcade.y);
    catchUp(arcade);
  }

  dropThrough(): boolean {
    if (this.hasLetGo || groundUnder(this.level, this.box) !== Tile.oneWay) return false;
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
    if (this.isDrawn(name)) return;
    this.closeHitbox(name);
    this.strikes = [...this.strikes, this.strikeWith(name)];
  }

  closeHitbox(name: string): void {
    if (!this.isDrawn(name)) this.strikes = this.strikes.filter(({ box }) => box !== name);
  }

  strike(hitbox: string): void {
    if (!this.isDrawn(hitbox) && !this.hasLetGo) tryStrike(this.foe, this.strikeWith(hitbox));
  }

  fire(kind: string, shot: Shot = {}): void {
    this.foe.foes.fire(this.foe, kind, shot);
  }

  shotsOut(kind: string): number {
    const { foe } = this;
    const spec = foe.kindFired(kind);
    return foe.foes.all.filter((shot) => shot.shooter === foe && shot.spec === spec && shot.isAlive).length;
  }

  tokensOut(name: string): number {
    return this.allies().filter(({ body }) => body.tokens.has(name)).length;
  }

  takeToken(name: string): void {
    this.tokens.add(inArgument.text(name, 'token'));
  }

  returnToken(name: string): void {
    this.tokens.delete(name);
  }

  alertAllies(about: Point, earshot: number): void {
    const { x, y } = checkedPoint(about, inArgument, 'alertAllies › point');
    const { alerted } = this.foe.foes;
    const carries = inArgument.number(earshot, 'alertAllies › earshot', { min: 0 });
    const call = [{ ...middleOf(this), name: 'alert', carries, source: this.foe.id }];
    const listeners = this.allies().filter((ally) => !alerted.has(ally) && hear(ally.body, call));
    for (const listener of listeners) alerted.add(listener);
    eachDespiteErrors(listeners, ({ brain }) => brain?.receive('alert', { x, y, caller: this.foe.id }));
  }

  effect(name: string): void {
    this.foe.foes.options.onEffect?.(name, this.foe);
  }

  sound(name: string, options: SoundOptions = {}): void {
    this.foe.foes.options.onSound?.(name, this.foe, options);
  }

  startLoop(sound: string): void {
    if (this.hasLetGo || this.loops.has(sound)) return;
    this.loops.add(sound);
    this.foe.foes.options.onLoop?.(sound, this.foe, true);
  }

  stopLoop(sound: string): void {
    if (this.loops.delete(sound)) this.foe.foes.options.onLoop?.(sound, this.foe, false);
  }

  letGo(): void {
    this.hasLetGo = true;
    this.restoreGravity();
    eachDespiteErrors(this.loops, (sound) => this.stopLoop(sound));
  }

  private allies(): SpriteFoe[] {
    return this.foe.foes.all.filter((other) => other !== this.foe && !other.spec.isProjectile && other.isAlive);
  }

  private strikeWith(box: string): Strike {
    return { box, attack: this.foe.brain?.attack ?? box, victims: [] };
  }

  /** Whether its clips alone open and close a hitbox. */
  private isDrawn(name: string): boolean {
    const { kind, stats, spec } = this.foe;
    if (!getOwn(stats.hitboxes, name))
      refuse('argument', kind, unknownName('hitbox', name, Object.keys(stats.hitboxes)));
    return spec.drawnBoxes.has(name);
  }
}
