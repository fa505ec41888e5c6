// Draws a Phaser game in a browser, without changing its state.
import type Phaser from 'phaser';
import { type OwnSnapshot, ownSnapshot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { Controls } from './controls.js';
import type { Engine } from './host.js';

export class Screen {
  /** Whether the game has been rewound since it was last drawn. */
  private isStale = false;

  constructor(
    private readonly game: Phaser.Game,
    private readonly engine: Engine,
    private readonly controls: Controls,
  ) {}

  [ownSnapshot](): OwnSnapshot {
    const restore = (): void => {
      this.isStale = true;
    };
    return { restore, key: () => 0 };
  }

  /** The cameras have been moved and the sprites sorted by the step, so this does only the rest of Phaser's rendering. */
  draw(): void {
    const { renderer, scene: manager } = this.game;
    const { LOADING, SLEEPING } = this.engine.Scenes;
    renderer.preRender();
    for (const scene of manager.scenes) {
      const { settings, displayList, cameras } = scene.sys;
      if (!settings.visible || settings.status < LOADING || settings.status >= SLEEPING) continue;
      if (this.isStale) this.repaintTexts(displayList.getChildren());
      for (const camera of cameras.cameras) {
        if (!camera.visible || camera.alpha <= 0) continue;
        const { renderList } = camera;
        camera.renderList = [];
        renderer.render(scene, cameras.getVisibleChildren(displayList.getChildren(), camera), camera);
        camera.renderList = renderList;
      }
    }
    renderer.postRender();
    this.isStale = false;
  }

  /** The point of the game's world that lies under a mouse event's `clientX` and `clientY`. */
  pointAt(clientX: number, clientY: number): Point {
    const { left, top, width, height } = this.game.canvas.getBoundingClientRect();
    const { scale } = this.game;
    const [x, y] = [((clientX - left) / width) * scale.width, ((clientY - top) / height) * scale.height];
    const point = this.controls.camera()?.getWorldPoint(x, y) ?? { x, y };
    return { x: point.x, y: point.y };
  }

  /** A text is painted on a canvas of its own, which a snapshot does not copy. */
  private repaintTexts(children: readonly unknown[]): void {
    const { Text, Container, Layer } = this.engine.GameObjects;
    for (const child of children) {
      if (child instanceof Text) child.updateText();
      else if (child instanceof Container || child instanceof Layer) this.repaintTexts(child.list);
    }
  }
}
