// Reads and moves the actors that are given as Phaser's game objects.
import type Phaser from 'phaser';
import type { ActorKey, ActorReport, Perspective } from '../../game/index.js';
import type { Point } from '../../level/index.js';
import type { SpriteReport } from './config.js';

type Body = Phaser.Physics.Arcade.Body;
type Sprite = Phaser.GameObjects.GameObject & Point;

/** How far down its body an actor's `y` is: its feet in side view, and its middle from above. */
const ANCHORS: Readonly<Record<Perspective, number>> = { side: 1, 'top-down': 0.5 };

/** Whatever is not a `SpriteReport` is passed on, so that `defineGame` can say what is wrong with it. */
export function reportsOf(listed: readonly (ActorReport | SpriteReport)[], perspective: Perspective): ActorReport[] {
  if (!Array.isArray(listed)) return listed as ActorReport[];
  const reports: ActorReport[] = [];
  for (const actor of listed) {
    if (typeof actor !== 'object' || actor === null || !('sprite' in actor)) reports.push(actor);
    else if (actor.sprite?.body) {
      const { x, y, width, height } = actor.sprite.body as Body;
      reports.push({
        id: actor.sprite,
        x: x + width / 2,
        y: y + height * ANCHORS[perspective],
        width,
        height,
        ...actor,
      });
    }
  }
  return reports;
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
  // Phaser's reset leaves out the body's offset, and would then take the difference for a move.
  body.updateFromGameObject();
  body.prev?.copy(body.position);
  body.prevFrame?.copy(body.position);
}
