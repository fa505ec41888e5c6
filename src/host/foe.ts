// One creature or projectile on a sprite. The world moves its actor, and the sprite is kept where the actor is.
import type { Facing } from '../body/index.js';
import type { RunningBrain } from '../brain/internal.js';
import { getOwn, inArgument } from '../core/index.js';
import { frameAt, type Point } from '../level/index.js';
import type { ClipView, Gizmo, HitboxView, HurtboxView, Rect, WarningView } from '../world/index.js';
import {
  boxAround,
  correctMove,
  type HostedActor,
  hurt,
  resize,
  runKindRule,
  type TunedKind,
  viewOfActor,
} from '../world/internal.js';
import { animationOf } from './animations.js';
import type { Foe, FoeAnimation } from './api.js';
import { boxInPixels, type Grid, gizmoInPixels, rectInPixels, roundTiles, shapeInPixels } from './pixels.js';
import {
  boxOfSprite,
  deferringErrors,
  type HostState,
  positionIn,
  type Sprite,
  sizeIn,
  velocityOfSprite,
} from './state.js';

/** What a foe asks of the host that lists it. */
export interface FoeOwner extends HostState {
  /** Whether the game has been told to stop all loops for now. */
  readonly isSilent: boolean;
  /** Runs a call that the game has made, and then tells the game of whatever has come of it. */
  act<Result>(work: () => Result): Result;
  release(foe: HostedFoe): void;
}

/** In pixels. A sprite that is nearer than this to where it should be counts as being there. */
const TOLERANCE = 1e-7;

/**
 * Has the engine fit a sprite's collider to a body, and returns the box in pixels that the body would have if it were lined
 * up with the sprite. A creature in a side view stands on the middle of the sprite's bottom edge, and all else is centred.
 */
function bodyOnSprite(host: HostState, sprite: Sprite, { spec, stats }: TunedKind, isFitted: boolean): Rect {
  if (!isFitted) return boxOfSprite(host, sprite);
  const { engine, walls, world } = host;
  const width = stats.width * walls.layout.tileWidth;
  const height = world.motion.sizeAlongY(stats.depth, stats.height) * walls.layout.tileHeight;
  const isCentred = spec.isProjectile || !world.motion.hasGravity;
  engine.fit?.(sprite, width, height, isCentred);
  const box = boxOfSprite(host, sprite);
  const top = box.top + (box.height - height) / (isCentred ? 2 : 1);
  return { left: box.left + (box.width - width) / 2, top, width, height };
}

/** The position at which a body lines up with a sprite. */
export function positionOfSprite(host: HostState, sprite: Sprite, tunedKind: TunedKind, isFitted: boolean): Point {
  return positionIn(host, bodyOnSprite(host, sprite, tunedKind, isFitted));
}

export class HostedFoe implements Foe<Sprite> {
  /** The tokens that the foe held when it left the fight. It is undefined while the foe's actor is in the world. */
  tokensWhileOut: readonly string[] | undefined = undefined;
  /** The brain that is listed in the host's `brains`. It differs from `brain` only as the foe becomes another kind. */
  listedBrain: RunningBrain | undefined = undefined;
  detach: (() => void) | undefined = undefined;
  /** The loops that the game has been told to play. */
  private playing: readonly string[] = [];
  /** The sprite's position and velocity after it was last written, and where the actor was then. */
  private written: { sprite: Point; velocity: Point | undefined; x: number; y: number } | undefined = undefined;
  private wasOnFloor = false;

  constructor(
    private readonly host: FoeOwner,
    readonly body: HostedActor,
    readonly sprite: Sprite,
    readonly isFitted: boolean,
    readonly shooter: HostedFoe | undefined,
  ) {}

  get id(): number {
    return this.body.id;
  }

  get kind(): string {
    return this.body.kind;
  }

  get brain(): RunningBrain | undefined {
    return this.body.brain;
  }

  get facing(): Facing {
    return this.body.facing;
  }

  get health(): number {
    return this.body.health;
  }

  get maxHealth(): number {
    return this.body.maxHealth;
  }

  get invulnerable(): boolean {
    return this.body.invulnerable;
  }

  get isReleased(): boolean {
    return this.body.isReleased;
  }

  get isPart(): boolean {
    return typeof this.body.extras?.combat?.partName === 'string';
  }

  /** A foe is out of the fight once it is released, and while its sprite or that of its owner is switched off. */
  get isInFight(): boolean {
    const { engine } = this.host;
    if (this.isReleased || engine.isDestroyed?.(this.sprite) || engine.isDisabled?.(this.sprite)) return false;
    return !this.isPart || (this.shooter?.isInFight ?? true);
  }

  get clip(): ClipView | undefined {
    const playing = this.brain?.clips[0];
    const clip = playing && getOwn(this.body.spec.clips, playing.name);
    return playing && { ...playing, frame: clip ? frameAt(clip, playing.time) : 0 };
  }

  get animation(): FoeAnimation | undefined {
    return animationOf(this.body, this.host.options.animations);
  }

  get box(): Rect {
    const { body } = this;
    return boxInPixels(this.grid, boxAround(body.world.motion, body, body));
  }

  get hurtbox(): Rect | null {
    const hurtbox = this.isInFight ? viewOfActor(this.body).hurtbox : null;
    return hurtbox && rectInPixels(this.grid, hurtbox);
  }

  get hurtboxes(): HurtboxView[] {
    return this.isInFight ? viewOfActor(this.body).hurtboxes.map((each) => shapeInPixels(this.grid, each)) : [];
  }

  get hitboxes(): HitboxView[] {
    return this.isInFight ? viewOfActor(this.body).hitboxes.map((each) => shapeInPixels(this.grid, each)) : [];
  }

  get warnings(): WarningView[] {
    return this.isInFight ? viewOfActor(this.body).warnings.map((each) => shapeInPixels(this.grid, each)) : [];
  }

  gizmos(): Gizmo[] {
    const gizmos = this.host.act(() => runKindRule(this.body, 'gizmos')) as readonly Gizmo[] | undefined;
    return gizmos?.map((gizmo) => gizmoInPixels(this.grid, gizmo)) ?? [];
  }

  hurt(damage: number, attack = 'hero'): boolean {
    inArgument.number(damage, `${this.kind} › hurt › damage`, { min: 0 });
    inArgument.text(attack, `${this.kind} › hurt › attack`);
    return this.host.act(() => {
      const { hero, world } = this.body;
      const from = { x: hero.x, y: hero.y - world.motion.offsetToMiddle(hero.height) };
      return hurt(this.body, attack, { damage }, hero, from);
    });
  }

  release(): void {
    this.host.release(this);
  }

  /** Tells the game of each loop that has started or stopped. A released foe plays none. */
  reportLoops(): void {
    const [before, now] = [this.playing, this.isReleased || this.host.isSilent ? [] : this.body.loops];
    if (now === before) return;
    this.playing = now;
    const { host } = this;
    const report = (names: readonly string[], others: readonly string[], isPlaying: boolean): void => {
      for (const name of names)
        if (!others.includes(name)) deferringErrors(host, () => host.options.onLoop?.(name, this, isPlaying));
    };
    report(before, now, false);
    report(now, before, true);
  }

  /** Copies in what the game has done to the sprite between two steps. A sprite that it has moved takes the foe along. */
  read(): void {
    const { body, written } = this;
    if (!this.isFitted) this.takeSizeOfSprite();
    const to = this.movedTo();
    if (to && written) {
      this.host.walls.makeRoomFor(boxOfSprite(this.host, this.sprite));
      body.teleport(to.x, to.y);
      this.write();
    } else this.readVelocity();
    this.wasOnFloor = body.onFloor;
  }

  /** Copies in what the engine's colliders have done to the move that was just written. */
  readCorrection(): void {
    const { body } = this;
    this.readVelocity();
    correctMove(body, this.movedTo() ?? body, this.wasOnFloor);
  }

  /** Puts the foe where its sprite is. This is for when the level itself has moved. */
  placeAtSprite(): void {
    const { x, y } = positionOfSprite(this.host, this.sprite, this.body.tunedKind, this.isFitted);
    this.body.teleport(x, y);
    this.write();
  }

  /** Lines the sprite up with the foe's body, whatever the sprite's origin, scale and frame are now. */
  write(): void {
    const { body, sprite, host } = this;
    const { engine } = host;
    this.readVelocity();
    if (!this.isFitted) this.takeSizeOfSprite();
    const now = bodyOnSprite(host, sprite, body.tunedKind, this.isFitted);
    const { left, top } = this.box;
    const [dx, dy] = [withoutNoise(left - now.left), withoutNoise(top - now.top)];
    const { tileWidth, tileHeight } = this.grid;
    if (dx !== 0 || dy !== 0) engine.moveBy(sprite, dx, dy);
    engine.setVelocity?.(sprite, body.vx * tileWidth, body.vy * tileHeight);
    const { x, y } = engine.positionOf(sprite);
    this.written = { sprite: { x, y }, velocity: velocityOfSprite(host, sprite), x: body.x, y: body.y };
  }

  private takeSizeOfSprite(): void {
    const { host, body } = this;
    resize(body, sizeIn(host, boxOfSprite(host, this.sprite), body.height));
  }

  private get grid(): Grid {
    return this.host.walls.layout;
  }

  /** Where the foe belongs, if its sprite has been moved since it was written. */
  private movedTo(): Point | undefined {
    const { written, grid } = this;
    if (!written) return undefined;
    const now = this.host.engine.positionOf(this.sprite);
    const [dx, dy] = [now.x - written.sprite.x, now.y - written.sprite.y].map(withoutNoise);
    if (dx === 0 && dy === 0) return undefined;
    inArgument.number(dx + dy, `${this.kind} › its sprite's position`);
    const x = dx === 0 ? written.x : roundTiles(written.x + dx / grid.tileWidth);
    return { x, y: dy === 0 ? written.y : roundTiles(written.y + dy / grid.tileHeight) };
  }

  /** A velocity that the game or a collider has given the sprite takes the place of the foe's own, along that axis. */
  private readVelocity(): void {
    const { written, body } = this;
    const now = written?.velocity && velocityOfSprite(this.host, this.sprite);
    if (!written?.velocity || !now) return;
    if (now.x !== written.velocity.x) body.vx = now.x;
    if (now.y !== written.velocity.y) body.vy = now.y;
    written.velocity = now;
  }
}

function withoutNoise(pixels: number): number {
  return Math.abs(pixels) < TOLERANCE ? 0 : pixels;
}
