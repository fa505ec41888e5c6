// Keeps one hero's actor and his sprite in step. The game moves him and keeps his health, and the world copies both.
import { hypot, inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import {
  freeFromGrab,
  type HostedActor,
  isPinned,
  movePuppet,
  place,
  resize,
  setHealth,
  setVelocity,
} from '../world/internal.js';
import {
  boxOfSprite,
  type HostState,
  positionIn,
  type Sprite,
  sizeIn,
  TELEPORT_MARGIN,
  velocityOfSprite,
} from './state.js';

/** In tiles. From above a sprite has no height, so a hero is taken to be this tall. Shots that fly higher pass over him. */
const HEIGHT_FROM_ABOVE = 2;

export class Puppet {
  sprite: Sprite = undefined;
  /** Where the actor was, and how it moved, when it last agreed with the sprite. The world has made any change since. */
  private synced = { x: 0, y: 0, vx: 0, vy: 0 };
  private mostHealth = 0;

  constructor(
    private readonly host: HostState,
    readonly actor: HostedActor,
  ) {}

  /** A hero who has no sprite, or whose sprite is destroyed, is dead and stays where he last was. */
  get hasSprite(): boolean {
    return this.sprite !== undefined && !this.host.engine.isDestroyed?.(this.sprite);
  }

  get isInFight(): boolean {
    return this.hasSprite && !this.host.engine.isDisabled?.(this.sprite);
  }

  get health(): number {
    return this.hasSprite ? this.healthOf(this.sprite, `${this.host.place} › hero`) : 0;
  }

  /** Throws if a sprite cannot be a hero. */
  check(sprite: Sprite, place: string): void {
    this.host.engine.checkSprite?.(sprite, place);
    if (sprite === undefined || sprite === null) inArgument.wrong(sprite, place, 'a sprite');
    this.healthOf(sprite, place);
    inArgument.number(Object(sprite).maxHealth ?? 1, `${place} › maxHealth`);
  }

  setSprite(sprite: Sprite): void {
    if (sprite === this.sprite && sprite !== undefined) return;
    this.sprite = sprite;
    this.mostHealth = 0;
    // A new sprite must not be dragged to a foe that held the old one, or carried off by its throw.
    freeFromGrab(this.actor);
    this.actor.knockbackX = 0;
    if (this.actor.extras) this.actor.extras.knockbackY = 0;
    this.placeAtSprite();
  }

  /** Puts the actor where the sprite is. This does not count as a move. */
  placeAtSprite(): void {
    if (this.hasSprite) this.placeAt(this.readBox());
    this.read(0);
  }

  /**
   * Copies in all but the hero's move, which comes after the foes have thought, as it does in any world.
   *
   * @param elapsed The seconds for which the game has run since the last move was copied. It is 0 between steps.
   */
  read(elapsed: number): void {
    const { actor, host } = this;
    this.write();
    const { health } = this;
    const to = this.hasSprite ? this.readBox(health) : actor;
    setHealth(actor, health);

    const given = this.hasSprite ? velocityOfSprite(host, this.sprite) : { x: 0, y: 0 };
    const [dx, dy] = [to.x - actor.x, to.y - actor.y];
    const speed = Math.max(hypot(actor.vx, actor.vy), given ? hypot(given.x, given.y) : 0);
    const isTeleport = hypot(dx, dy) > TELEPORT_MARGIN + speed * Math.max(elapsed, host.world.stepSeconds);
    if (isTeleport && actor.heldBy === undefined) this.placeAt(to);
    const measured = elapsed > 0 && !isTeleport ? { x: dx / elapsed, y: dy / elapsed } : undefined;
    const { x: vx, y: vy } = given ?? measured ?? { x: actor.vx, y: actor.vy };

    // An engine may have added a step of gravity that its floor has yet to cancel. A pinned hero gathers no speed either.
    const { hasGravity } = host.world.motion;
    const isHeldUp = hasGravity && isPinned(actor);
    setVelocity(actor, vx, isHeldUp ? actor.vy : hasGravity && actor.onFloor ? Math.min(vy, 0) : vy);
    Object.assign(this.synced, { vx, vy: isHeldUp ? vy : actor.vy });
  }

  /** @param share How much of the way to the sprite the actor goes. It is below 1 if more steps follow in this frame. */
  move(share: number): void {
    if (!this.hasSprite) return;
    const { actor, host, sprite } = this;
    const goal = this.readBox();
    const isWhole = share === 1 || isPinned(actor);
    const to = isWhole ? goal : { x: actor.x + (goal.x - actor.x) * share, y: actor.y + (goal.y - actor.y) * share };
    const velocity = velocityOfSprite(host, sprite);
    // The engine's colliders may have stopped him since he was read.
    if (velocity && !isPinned(actor)) {
      setVelocity(actor, velocity.x, velocity.y);
      Object.assign(this.synced, { vx: velocity.x, vy: velocity.y });
    }
    movePuppet(actor, to);
    actor.onFloor ||= host.engine.isOnFloor?.(sprite) ?? false;
    Object.assign(this.synced, to);
  }

  /** Copies out whatever the world has done to the hero, as by a grab, a throw or a teleport. */
  write(): void {
    const { actor, synced, sprite } = this;
    const { engine, walls } = this.host;
    const { x, y, vx, vy } = actor;
    const { tileWidth, tileHeight } = walls.layout;
    if (this.hasSprite) {
      if (x !== synced.x || y !== synced.y)
        engine.moveBy(sprite, (x - synced.x) * tileWidth, (y - synced.y) * tileHeight);
      if (vx !== synced.vx || vy !== synced.vy) engine.setVelocity?.(sprite, vx * tileWidth, vy * tileHeight);
    }
    this.synced = { x, y, vx, vy };
  }

  /** Gives the actor the size of the sprite's box, and returns the position at which it would fill that box. */
  private readBox(health = this.actor.health): Point {
    const { host, sprite } = this;
    const box = boxOfSprite(host, sprite);
    if (this.isInFight) host.walls.makeRoomFor(box);
    this.mostHealth = Math.max(this.mostHealth, health, 1);
    const maxHealth = Math.max(Number(Object(sprite).maxHealth) || this.mostHealth, health);
    resize(this.actor, sizeIn(host, box, HEIGHT_FROM_ABOVE), maxHealth);
    return positionIn(host, box);
  }

  private placeAt({ x, y }: Point): void {
    place(this.actor, x, y);
    Object.assign(this.synced, { x, y });
  }

  private healthOf(sprite: Sprite, place: string): number {
    const { healthOf } = this.host.options;
    return Math.max(
      inArgument.number(healthOf ? healthOf(sprite) : (Object(sprite).health ?? 1), `${place} › health`),
      0,
    );
  }
}
