// One creature or projectile on a sprite. The world moves its actor, and the sprite is kept where the actor is.
import type { Facing } from '../body/index.js';
import type { RunningBrain } from '../brain/internal.js';
import { inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { ClipView, Gizmo, HitboxView, HurtboxView, Rect, WarningView } from '../world/index.js';
import {
  boxAround,
  correctMove,
  type HostedActor,
  hurt,
  middleOfActor,
  place,
  resize,
  runKindRule,
  type TunedKind,
  viewOfActor,
  viewOfClips,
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
  TELEPORT_MARGIN,
  velocityOfSprite,
} from './state.js';

/** What a foe asks of the host that lists it. */
export interface FoeOwner extends HostState {
  /** Whether the game has been told to stop all loops for now. */
  readonly isSilent: boolean;
  /** Runs a call that the game has made, and then tells the game of whatever has come of it. */
  act<Result>(work: () => Result): Result;
  release(foe: HostedFoe): void;
  /** Takes in the sprites that have been destroyed, switched off or switched on since the last step. */
  followSprites(): void;
}

/** In pixels. A sprite that is nearer than this to where it should be counts as being there. */
const TOLERANCE = 1e-7;

/** A velocity in tiles a second, along one axis or both. */
type Velocity = { vx?: number; vy?: number };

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
  /** The velocity that the game has given the sprite since the last step. The foe's next move is made with it. */
  private givenVelocity: Velocity | undefined = undefined;

  constructor(
    private readonly host: FoeOwner,
    readonly body: HostedActor,
    readonly sprite: Sprite,
    public isFitted: boolean,
    readonly shooter: HostedFoe | undefined,
  ) {
    Object.defineProperties(this, OWN_GETTERS);
  }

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

  set health(health: number) {
    this.host.act(() => Object.assign(this.body, { health }));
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

  /** Whether the foe's own sprite is switched on. A part is also out of the fight while that of its owner is not. */
  get isEnabled(): boolean {
    return !this.host.engine.isDisabled?.(this.sprite);
  }

  /** A foe is out of the fight once it is released, and while its sprite or that of its owner is switched off. */
  get isInFight(): boolean {
    if (this.isReleased || this.host.engine.isDestroyed?.(this.sprite) || !this.isEnabled) return false;
    return !this.isPart || (this.shooter?.isInFight ?? true);
  }

  get clip(): ClipView | undefined {
    return viewOfClips(this.body)[0];
  }

  get animation(): FoeAnimation | undefined {
    return animationOf(this.body, this.host.options.animations);
  }

  get box(): Rect {
    this.readOutsideStep();
    return this.boxOfBody();
  }

  get hurtbox(): Rect | null {
    const hurtbox = this.view()?.hurtbox ?? null;
    return hurtbox && rectInPixels(this.grid, hurtbox);
  }

  get hurtboxes(): HurtboxView[] {
    return this.view()?.hurtboxes.map((each) => shapeInPixels(this.grid, each)) ?? [];
  }

  get hitboxes(): HitboxView[] {
    return this.view()?.hitboxes.map((each) => shapeInPixels(this.grid, each)) ?? [];
  }

  get warnings(): WarningView[] {
    return this.view()?.warnings.map((each) => shapeInPixels(this.grid, each)) ?? [];
  }

  gizmos(): Gizmo[] {
    this.readOutsideStep();
    const gizmos = this.host.act(() => runKindRule(this.body, 'gizmos')) as readonly Gizmo[] | undefined;
    return gizmos?.map((gizmo) => gizmoInPixels(this.grid, gizmo)) ?? [];
  }

  hurt(damage: number, attack = 'hero'): boolean {
    inArgument.number(damage, `${this.kind} › hurt › damage`, { min: 0 });
    inArgument.text(attack, `${this.kind} › hurt › attack`);
    return this.host.act(() => {
      if (this.tokensWhileOut && this.isInFight) this.host.followSprites();
      this.readOutsideStep();
      const { hero } = this.body;
      return hurt(this.body, attack, { damage }, hero, middleOfActor(hero));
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
    const given = this.readVelocity();
    if (given) this.givenVelocity = { ...this.givenVelocity, ...given };
    this.readSize();
    const to = this.movedTo();
    if (to) this.teleportTo(to);
    this.wasOnFloor = this.body.onFloor;
  }

  /** Copies in where the game has put a sprite that is switched off. It may be parked anywhere, even in a wall. */
  readWhileOut(): void {
    const to = this.movedTo();
    if (to) place(this.body, to.x, to.y);
  }

  /**
   * Lets a velocity that the game has given the sprite decide the foe's next move, whatever its brain has just asked for.
   * Returns a function to call after that move, which gives the brain its way again.
   */
  useGivenVelocity(): (() => void) | undefined {
    const { body, givenVelocity: given } = this;
    if (!given) return undefined;
    this.givenVelocity = undefined;
    const asked: Velocity = {};
    for (const axis of ['vx', 'vy'] as const)
      if (given[axis] !== undefined && given[axis] !== body[axis]) asked[axis] = body[axis];
    Object.assign(body, given);
    return () => Object.assign(body, asked);
  }

  /** Outside a step, both the game and the brain can set a foe's velocity. Whichever comes last counts. */
  aroundMove(move: () => void, setsVy: boolean): void {
    const given = { ...this.givenVelocity, ...this.readVelocity() };
    move();
    this.givenVelocity = setsVy || given.vy === undefined ? undefined : { vy: given.vy };
    this.writeVelocity();
  }

  /** Copies in what the engine's colliders have done to the move that was just written. */
  readCorrection(): void {
    const { body } = this;
    const velocity = this.readVelocity();
    const to = this.movedTo() ?? body;
    const distance = Math.max(Math.abs(to.x - body.x), Math.abs(to.y - body.y));
    // A collider's callback may have put the sprite somewhere else.
    if (distance > TELEPORT_MARGIN + body.lastMoveLength) this.teleportTo(to);
    else correctMove(body, to, this.wasOnFloor);
    // A collider's own answer stands, as when it gives the foe the speed of a lift that is going down.
    Object.assign(body, velocity);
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
    this.readSize();
    const now = bodyOnSprite(host, sprite, body.tunedKind, this.isFitted);
    const { left, top } = this.boxOfBody();
    const [dx, dy] = [withoutNoise(left - now.left), withoutNoise(top - now.top)];
    if (dx !== 0 || dy !== 0) engine.moveBy(sprite, dx, dy);
    const { x, y } = engine.positionOf(sprite);
    this.written = { sprite: { x, y }, velocity: undefined, x: body.x, y: body.y };
    this.writeVelocity();
  }

  private writeVelocity(): void {
    const { body, grid, host, sprite, written } = this;
    host.engine.setVelocity?.(sprite, body.vx * grid.tileWidth, body.vy * grid.tileHeight);
    if (written) written.velocity = velocityOfSprite(host, sprite);
  }

  /** The game may ask about a foe just after it has moved the sprite, and must not be told of the old place. */
  private readOutsideStep(): void {
    if (!this.body.world.isInTick && this.isInFight) this.read();
  }

  private view(): ReturnType<typeof viewOfActor> | undefined {
    this.readOutsideStep();
    return this.isInFight ? viewOfActor(this.body) : undefined;
  }

  private boxOfBody(): Rect {
    const { body } = this;
    return boxInPixels(this.grid, boxAround(body.world.motion, body, body));
  }

  private teleportTo({ x, y }: Point): void {
    this.host.walls.makeRoomFor(boxOfSprite(this.host, this.sprite));
    this.body.teleport(x, y);
    this.write();
  }

  /** A foe that is not fitted has the size of its sprite's box. */
  private readSize(): void {
    const { host, body, sprite } = this;
    this.isFitted &&= !host.engine.isResized?.(sprite);
    if (!this.isFitted) resize(body, sizeIn(host, boxOfSprite(host, sprite), body.height));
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

  /**
   * A velocity that the game or a collider has given the sprite takes the place of the foe's own, along that axis. Returns
   * what has changed.
   */
  private readVelocity(): Velocity | undefined {
    const { written, body } = this;
    const now = written?.velocity && velocityOfSprite(this.host, this.sprite);
    if (!written?.velocity || !now) return undefined;
    const { x, y } = written.velocity;
    if (now.x === x && now.y === y) return undefined;
    const changed = { ...(now.x !== x && { vx: now.x }), ...(now.y !== y && { vy: now.y }) };
    Object.assign(body, changed);
    written.velocity = now;
    return changed;
  }
}

/** Each foe has these getters as its own properties, so that a game which spreads a foe gets their values. */
const OWN_GETTERS = Object.fromEntries(
  ['id', 'brain', 'health'].map((key) => [
    key,
    { ...Object.getOwnPropertyDescriptor(HostedFoe.prototype, key), enumerable: true },
  ]),
);

function withoutNoise(pixels: number): number {
  return Math.abs(pixels) < TOLERANCE ? 0 : pixels;
}
