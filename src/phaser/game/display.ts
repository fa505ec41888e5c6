// Draws a Phaser game in a browser without changing its state, and mutes its sound.
import type Phaser from 'phaser';
import { type OwnSnapshot, ownSnapshot } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { PhaserModule } from './host.js';
import { fightCamera } from './input.js';

export class GameDisplay {
  /** Whether the game has been rewound since it was last drawn. */
  private isStale = false;

  constructor(
    private readonly game: Phaser.Game,
    private readonly phaser: PhaserModule,
  ) {}

  [ownSnapshot](): OwnSnapshot {
    const restore = (): void => {
      this.isStale = true;
    };
    return { restore, key: () => 0 };
  }

  /**
   * The step has already moved the cameras and sorted the sprites, so this does only the rest of Phaser's rendering.
   */
  draw(): void {
    const { renderer, scene: manager } = this.game;
    const { LOADING, SLEEPING } = this.phaser.Scenes;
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
    const { canvas, scale } = this.game;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [((clientX - left) / width) * scale.width, ((clientY - top) / height) * scale.height];
    const point = fightCamera(this.game)?.getWorldPoint(x, y) ?? { x, y };
    return { x: point.x, y: point.y };
  }

  /** A text is painted on a canvas of its own, which a snapshot does not copy. */
  private repaintTexts(children: readonly unknown[]): void {
    const { Text, Container, Layer } = this.phaser.GameObjects;
    for (const child of children) {
      if (child instanceof Text) child.updateText();
      else if (child instanceof Container || child instanceof Layer) this.repaintTexts(child.list);
    }
  }
}

type Sound = Phaser.Sound.BaseSound;

/**
 * Returns the game's `mute`, with which a tool silences the game while it rewinds or tries a future. A sound that is
 * played while the game is muted never starts, so it is not heard later.
 */
export function installMute({ sound: manager }: Phaser.Game): (isMuted: boolean) => void {
  let isSilent = false;
  // A rewind may bring back a scene that has destroyed one of its sounds, so such a sound is only stopped.
  const patch = (sound: Sound): Sound => {
    const play = sound.play.bind(sound);
    return Object.assign(sound, {
      play: (...given: Parameters<typeof play>) => !isSilent && play(...given),
      destroy: () => void sound.stop(),
    });
  };
  const add = manager.add.bind(manager) as (...given: unknown[]) => Sound;
  for (const sound of (manager as unknown as { sounds: Sound[] }).sounds) patch(sound);
  Object.assign(manager, { add: (...given: unknown[]) => patch(add(...given)) });
  // These two methods make a sound that the game never sees, and destroy it when it ends. So that sound is not patched.
  for (const method of ['play', 'playAudioSprite'] as const) {
    const play = manager[method] as (...given: unknown[]) => boolean;
    const unpatched = Object.assign(Object.create(manager), { add });
    Object.assign(manager, { [method]: (...given: unknown[]) => !isSilent && play.apply(unpatched, given) });
  }
  return (isMuted) => {
    isSilent = isMuted;
    manager.mute = isMuted;
  };
}
