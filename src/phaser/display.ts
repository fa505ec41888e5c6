// Shows what the foes of a scene are doing, once in each frame: the frames of their animations, and their bullets.
import type * as Phaser from 'phaser';
import type { Host } from '../host/index.js';
import type { HostedFoe } from '../host/internal.js';
import { showAnimation } from './animations.js';
import type { ArcadeSprite } from './api.js';
import { addBullets, type BulletLooks } from './bullets.js';

/** How far above the topmost hero or foe the bullets are drawn. */
const BULLET_DEPTH = 0.001;

export class FoesDisplay {
  /** This is made for the first bullet, so a game that has no patterns gains no game object. */
  private batch: Phaser.GameObjects.Image | undefined = undefined;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly host: Host<ArcadeSprite>,
    private readonly looks: BulletLooks | false,
  ) {
    // This comes after the scene's `update`, so a hit that the game deals there is shown in the same frame.
    scene.sys.events.on('postupdate', this.update, this);
    scene.sys.events.once('shutdown', this.stop, this).once('destroy', this.stop, this);
  }

  private update(): void {
    for (const foe of this.host.all) animate(foe as HostedFoe);
    if (this.looks) this.updateBullets(this.looks);
  }

  private updateBullets(looks: BulletLooks): void {
    const { host } = this;
    if (!this.batch?.scene) {
      if (host.bullets().count === 0) return;
      this.batch = addBullets(this.scene, () => host.bullets(), looks);
    }
    // Bullets go over all the fighters, but under whatever the game has put over those, such as roofs and health bars.
    const fighters = [host.hero, ...host.otherHeroes, ...host.all.map(({ sprite }) => sprite)];
    const depth = fighters.reduce((top, sprite) => Math.max(top, sprite ? depthOf(sprite) : top), -Infinity);
    if (this.batch.depth !== depth + BULLET_DEPTH) this.batch.setDepth(depth + BULLET_DEPTH);
  }

  private stop(): void {
    const { events } = this.scene.sys;
    events.off('postupdate', this.update, this).off('shutdown', this.stop, this).off('destroy', this.stop, this);
  }
}

/** While a foe's body is switched off, its sprite is left to the game. */
function animate(foe: HostedFoe): void {
  const animation = foe.isInFight && foe.animation;
  if (!animation) return;
  const sprite = foe.sprite as Phaser.GameObjects.Sprite;
  const { width, height, originX, originY } = sprite;
  showAnimation(sprite, animation);
  if (sprite.width === width && sprite.height === height && sprite.originX === originX && sprite.originY === originY)
    return;
  // A frame of another size, or with another pivot, must be lined up with the foe's body again before it is drawn.
  foe.read();
  foe.write();
}

/** Returns the depth in the scene of a sprite, or else of the outermost container or layer that it is in. */
function depthOf(object: object): number {
  const { parentContainer, displayList, depth = 0 } = object as Partial<Phaser.GameObjects.Sprite>;
  const parent = parentContainer ?? displayList;
  return parent && 'depth' in parent ? depthOf(parent) : depth;
}
