// Steps a host within each of Arcade's steps. Arcade moves its bodies, runs the game's colliders, and then says that the step
// is over. Foes think and move just before those colliders, which can therefore stop or push them, and hits are found after.
import type * as Phaser from 'phaser';
import type { Host } from '../host/index.js';
import { Blocked } from '../level/index.js';
import type { ActorState } from '../world/internal.js';
import type { ArcadeSprite } from './api.js';
import { bodyOf, moveSprite, syncBodyToSprite } from './engine.js';
import type { LayerTiles } from './tiles.js';

type Collider = Phaser.Physics.Arcade.Collider;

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
    for (const sprite of this.activeSprites()) {
      const body = bodyOf(sprite);
      if (body.moves) moveSpriteToBody(sprite, body.prev);
      else syncBodyToSprite(body);
      body.allowGravity = false;
    }
    host.startStep(world.fixedStep ? 1 / world.fps : this.frameSeconds);
    for (const sprite of this.activeSprites()) showMoveToArcade(sprite, host.of(sprite)?.body as unknown as ActorState);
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
function showMoveToArcade(sprite: ArcadeSprite, { blockedSides }: ActorState): void {
  const body = bodyOf(sprite);
  Object.assign(body, { _dx: body.x - body.prev.x, _dy: body.y - body.prev.y });
  for (const side of SIDES)
    if (blockedSides & Blocked[side]) Object.assign(body.blocked, { none: false, [side]: true });
  const { blocked, collideWorldBounds, onWorldBounds, world } = body;
  if (collideWorldBounds && body.checkWorldBounds() && onWorldBounds)
    world.emit('worldbounds', body, blocked.up, blocked.down, blocked.left, blocked.right);
}
