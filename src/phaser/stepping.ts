// Steps a host within each of Arcade's steps. Arcade moves its bodies, runs the game's colliders, and then says that the step
// is over. Foes think and move just before those colliders, which can therefore stop or push them, and hits are found after.
import type * as Phaser from 'phaser';
import type { Host } from '../host/index.js';
import { Blocked } from '../level/index.js';
import type { ActorState } from '../world/internal.js';
import type { ArcadeSprite } from './api.js';
import { bodyOf, moveSprite, syncBodyToSprite } from './engine.js';
import type { LayerTiles } from './tiles.js';

type Body = Phaser.Physics.Arcade.Body;
type Collider = Phaser.Physics.Arcade.Collider;

const AXES = ['x', 'y'] as const;
const SIDES = ['left', 'right', 'up', 'down'] as const;

export class ArcadeStepper {
  private readonly world: Phaser.Physics.Arcade.World;
  /** Arcade has no event before its colliders, so this takes the first place in their list. It collides nothing. */
  private readonly firstCollider: Collider;
  private frameSeconds = 0;
  private hasStartedStep = false;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly host: Host<ArcadeSprite>,
    private readonly tiles: LayerTiles | undefined,
  ) {
    this.world = scene.physics.world;
    const collider = { name: 'foekit', active: true, update: () => this.startStep(), destroy() {} };
    this.firstCollider = collider as Partial<Collider> as Collider;
    this.takeFirstPlace();
    // Arcade's steps stop when the scene or its physics is paused, and so the foes do too.
    this.world.on('worldstep', this.finishStep, this);
    scene.sys.events.on('preupdate', this.startFrame, this);
    scene.sys.events.once('shutdown', this.stop, this).once('destroy', this.stop, this);
  }

  private startFrame(_time: number, milliseconds: number): void {
    this.frameSeconds = milliseconds / 1000;
    this.takeFirstPlace();
  }

  /** A game may remove all its colliders at once, and this one with them. */
  private takeFirstPlace(): void {
    const colliders = this.world.colliders.getActive();
    if (!colliders.includes(this.firstCollider)) colliders.unshift(this.firstCollider);
  }

  private startStep(): void {
    const { host, world } = this;
    this.hasStartedStep = true;
    this.tiles?.update();
    // Arcade has just moved each body by its velocity. The world makes that move itself, so Arcade's is taken back.
    const seconds = world.fixedStep ? 1 / world.fps : this.frameSeconds;
    const reportedAtBounds = new Set<ArcadeSprite>();
    for (const sprite of this.activeSprites()) {
      const body = bodyOf(sprite);
      if (takeBackBounce(body, seconds)) reportedAtBounds.add(sprite);
      if (body.moves) moveSpriteToBody(sprite, body.prev);
      else syncBodyToSprite(body);
      body.allowGravity = false;
    }
    host.startStep(seconds);
    for (const sprite of this.activeSprites()) {
      const [body, foe] = [bodyOf(sprite), host.of(sprite)];
      // A listener to `worldbounds` may have destroyed or released a later sprite.
      if (!body || !foe) continue;
      showMoveToArcade(body, (foe.body as unknown as ActorState).blockedSides);
      const { blocked, collideWorldBounds, onWorldBounds } = body;
      if (collideWorldBounds && body.checkWorldBounds() && onWorldBounds && !reportedAtBounds.has(sprite))
        world.emit('worldbounds', body, blocked.up, blocked.down, blocked.left, blocked.right);
    }
  }

  private finishStep(): void {
    if (!this.hasStartedStep) this.startStep();
    this.hasStartedStep = false;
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
    this.firstCollider.active = false;
    this.host.stop();
  }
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
  Object.assign(body, { _dx: body.x - body.prev.x, _dy: body.y - body.prev.y });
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
