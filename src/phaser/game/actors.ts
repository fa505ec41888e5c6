// Reads and moves the actors that are given as Phaser's game objects.
import type Phaser from 'phaser';
import type { ActorKey, ActorReport, Perspective } from '../../game/index.js';
import type { Point } from '../../level/index.js';
import type { SpriteReport } from './config.js';

type Body = Phaser.Physics.Arcade.Body;
type Sprite = Phaser.GameObjects.GameObject & Point;

/**
 * Where an actor's `y` is, as a share of its body's height: at its feet in a side view, and at its middle in a top-down
 * view.
 */
const ANCHORS: Readonly<Record<Perspective, number>> = { side: 1, 'top-down': 0.5 };

/**
 * Turns each `SpriteReport` into an `ActorReport`. Anything else is passed on unchanged, so that `defineGame` can check
 * it.
 */
export function reportsOf(listed: readonly (ActorReport | SpriteReport)[], perspective: Perspective): ActorReport[] {
  if (!Array.isArray(listed)) return listed as ActorReport[];
  return listed.flatMap((actor) => {
    if (typeof actor !== 'object' || actor === null || !('sprite' in actor)) return [actor];
    if (!actor.sprite?.body) return [];
    const { x, y, width, height } = actor.sprite.body as Body;
    return [{ id: actor.sprite, x: x + width / 2, y: y + height * ANCHORS[perspective], width, height, ...actor }];
  });
}

export function heroIn(reports: readonly ActorReport[]): ActorReport | undefined {
  return Array.isArray(reports) ? reports.find((actor) => actor?.team === 'hero' && !actor.projectile) : undefined;
}

/** Moves a game object so that its body is at a point, and stops the body. */
export function moveActor(id: ActorKey, at: Point, perspective: Perspective): void {
  const sprite = id as Sprite;
  const body = sprite.body as Body | undefined;
  if (!body) return;
  body.updateFromGameObject();
  const [dx, dy] = [at.x - body.x - body.width / 2, at.y - body.y - body.height * ANCHORS[perspective]];
  body.reset(sprite.x + dx, sprite.y + dy);
  // Phaser's `reset` ignores the body's offset, and Arcade would then mistake the difference for a move.
  body.updateFromGameObject();
  body.prev?.copy(body.position);
  body.prevFrame?.copy(body.position);
}
