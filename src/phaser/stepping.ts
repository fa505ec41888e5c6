// Steps a host within each of Arcade's steps. Arcade moves its bodies, runs the game's colliders, and then says that the step
// is over. Foes think and move just before those colliders, which can therefore stop or push them, and hits are found after.
import type * as Phaser from 'phaser';
import type { Host } from '../host/index.js';
import { Blocked, type Point } from '../level/index.js';
import type { ActorState } from '../world/internal.js';
import type { ArcadeSprite } from './api.js';
import { bodyOf, moveSprite, syncBodyToSprite } from './engine.js';
import { pressIntoTiles } from './tile-contacts.js';
import type { LayerTiles } from './tiles.js';

type Body = Phaser.Physics.Arcade.Body;
type Collider = Phaser.Physics.Arcade.Collider;

const AXES = ['x', 'y'] as const;
const SIDES = ['left', 'right', 'up', 'down'] as const;
/** The values of Arcade's `FACING_` constants. */
const FACINGS = { up: 11, down: 12, left: 13, right: 14 };

export class ArcadeStepper {
  private readonly world: Phaser.Physics.Arcade.World;
  /** Arcade has no event before its colliders, so this takes the first place in their list. It collides nothing. */
  private readonly firstCollider: Collider;
  private frameSeconds = 0;
  private hasStartedStep = false;
  private hasStopped = false;
  /**
   * How far the foes' time is behind Arcade's. Arcade says how long a step was only when it is over, and a game that steps
   * Arcade itself may choose any length. So the next step makes up the difference.
   */
  private secondsOwed = 0;
  /** These take back the presses into tiles that the game's colliders have been shown in this step. */
  private presses: (() => void)[] = [];

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly host: Host<ArcadeSprite>,
    private readonly tiles: LayerTiles | undefined,
  ) {
    this.world = scene.physics.world;
    this.firstCollider = lastingCollider(() => this.startStep());
    this.takeFirstPlace();
    // Arcade's steps stop when the scene or its physics is paused, and so the foes do too.
    this.world.on('worldstep', this.finishStep, this);
    scene.sys.events.on('preupdate', this.startFrame, this);
    scene.sys.events.once('shutdown', this.stop, this).once('destroy', this.stop, this);
  }

  private startFrame(_time: number, milliseconds: number): void {
    this.frameSeconds = milliseconds * 0.001;
    this.takeFirstPlace();
  }

  /** A game may remove all its colliders at once, and this one with them. */
  private takeFirstPlace(): void {
    const colliders = this.world.colliders.getActive();
    if (!colliders.includes(this.firstCollider)) colliders.unshift(this.firstCollider);
  }

  private startStep(): void {
    const { host, world, tiles } = this;
    if (this.hasStopped) return;
    this.hasStartedStep = true;
    tiles?.update();
    const seconds = Math.max(this.usualSeconds + this.secondsOwed, 0);
    this.secondsOwed = this.usualSeconds + this.secondsOwed - seconds;
    // Arcade has just moved each body by its velocity. The world makes that move itself, so Arcade's is taken back.
    const reportedAtBounds = new Set<ArcadeSprite>();
    const velocitiesBefore = new Map<ArcadeSprite, Point>();
    for (const sprite of this.activeSprites()) {
      const body = bodyOf(sprite);
      if (takeBackBounce(body, seconds)) reportedAtBounds.add(sprite);
      if (body.moves) moveSpriteToBody(sprite, body.prev);
      else syncBodyToSprite(body);
      body.allowGravity = false;
      velocitiesBefore.set(sprite, { x: body.velocity.x, y: body.velocity.y });
    }
    host.startStep(seconds);
    for (const sprite of this.activeSprites()) {
      const [body, foe] = [bodyOf(sprite), host.of(sprite)];
      // A listener to `worldbounds` may have destroyed or released a later sprite.
      if (!body || !foe) continue;
      const actor = foe.body as unknown as ActorState;
      showMoveToArcade(body, actor.blockedSides);
      const { blocked, collideWorldBounds, onWorldBounds } = body;
      if (collideWorldBounds && body.checkWorldBounds() && onWorldBounds && !reportedAtBounds.has(sprite))
        world.emit('worldbounds', body, blocked.up, blocked.down, blocked.left, blocked.right);
      if (tiles && body.moves) this.presses.push(...pressIntoTiles(body, actor, velocitiesBefore.get(sprite), tiles));
    }
  }

  private get usualSeconds(): number {
    return this.world.fixedStep ? 1 / this.world.fps : this.frameSeconds;
  }

  private finishStep(seconds: number): void {
    if (!this.hasStartedStep) this.startStep();
    this.hasStartedStep = false;
    this.secondsOwed += seconds - this.usualSeconds;
    for (const takeBack of this.presses.splice(0)) takeBack();
    for (const sprite of this.activeSprites()) {
      const { moves, position, prev } = bodyOf(sprite);
      // A body that Arcade may not move stays where it was.
      moveSpriteToBody(sprite, moves ? position : prev);
    }
    this.host.finishStep();
  }

  private activeSprites(): ArcadeSprite[] {
    return this.host.all.map(({ sprite }) => sprite).filter((sprite) => bodyOf(sprite)?.enable);
  }

  private stop(): void {
    const { world, scene } = this;
    world.off('worldstep', this.finishStep, this);
    scene.sys.events
      .off('preupdate', this.startFrame, this)
      .off('shutdown', this.stop, this)
      .off('destroy', this.stop, this);
    this.hasStopped = true;
    this.host.stop();
  }
}

/** A game may go through all its colliders, to rename, switch off or destroy them. This one takes such calls, and runs on. */
function lastingCollider(update: () => void): Collider {
  const collider = { name: 'foekit', update, destroy() {}, setName: (): unknown => collider };
  return Object.defineProperty(collider, 'active', { get: () => true, set() {} }) as unknown as Collider;
}

/** Arcade moves a sprite only at the end of a frame. This moves it now, so that its body is at `corner`. */
function moveSpriteToBody(sprite: ArcadeSprite, corner: Phaser.Math.Vector2): void {
  const body = bodyOf(sprite);
  const [dx, dy] = [corner.x - body.prevFrame.x, corner.y - body.prevFrame.y];
  if (dx !== 0 || dy !== 0) moveSprite(sprite, dx, dy);
  body.position.copy(corner);
  body.prevFrame.copy(corner);
  body.updateCenter();
}

/** Gives a body the deltas and flags that it would have if Arcade had made the foe's move, for the game's colliders to read. */
function showMoveToArcade(body: Body, blockedSides: number): void {
  const [dx, dy] = [body.x - body.prev.x, body.y - body.prev.y];
  Object.assign(body, { _dx: dx, _dy: dy });
  if (dy !== 0) body.facing = dy < 0 ? FACINGS.up : FACINGS.down;
  else if (dx !== 0) body.facing = dx < 0 ? FACINGS.left : FACINGS.right;
  for (const side of SIDES)
    if (blockedSides & Blocked[side]) Object.assign(body.blocked, { none: false, [side]: true });
}

/**
 * If Arcade's own move has met the scene's bounds, this gives the body back the velocity that it had, unless a listener has
 * since set another. Returns whether the move met the bounds.
 */
function takeBackBounce(body: Body, seconds: number): boolean {
  const { collideWorldBounds, moves, position, prev, newVelocity, velocity } = body;
  if (!collideWorldBounds || !moves || seconds === 0) return false;
  const stopped = AXES.filter((axis) => position[axis] !== prev[axis] + newVelocity[axis]);
  for (const axis of stopped) {
    const before = newVelocity[axis] / seconds;
    if (Math.abs(velocity[axis] + before * (body.worldBounce ?? body.bounce)[axis]) < 1e-6) velocity[axis] = before;
  }
  return stopped.length > 0;
}
