// Watches the scenes that the user's `start` starts. A game often goes to its fight by itself, and `start` would then
// run that scene's `create` a second time, which doubles each listener that the scene gives to the registry or the
// page.
import type Phaser from 'phaser';
import { refuse, unknownName } from '../../core/index.js';

export class SceneStarts {
  /** The keys of the scenes that the game is stopped from starting by itself, because `start` starts them. */
  private heldBack: readonly string[] = [];
  /**
   * How many times in a row the game has been booted again because the wrong scenes were held back. The third boot is
   * kept, whatever it does.
   */
  private reboots = 0;

  constructor(private readonly name: string) {}

  /**
   * Holds back scenes in a game that has yet to boot. Returns a function that runs `start`, and then says whether the
   * right scenes were held back. If they were not, the game should be booted again.
   */
  watch(manager: Phaser.Scenes.SceneManager): (runStart: () => unknown) => Promise<boolean> {
    const { heldBack } = this;
    const original = manager.start;
    const keyOf = (scene: string | Phaser.Scene): string =>
      typeof scene === 'string' ? scene : scene?.sys.settings.key;
    const skipped = new Set<string>();
    manager.start = (scene, data) => {
      if (!manager.isBooted || !heldBack.includes(keyOf(scene))) return original.call(manager, scene, data);
      skipped.add(keyOf(scene));
      return manager;
    };

    return async (runStart) => {
      const running = [...skipped, ...manager.getScenes(true).map(keyOf)];
      const started = new Set<string>();
      manager.start = (scene, data) => {
        const key = keyOf(scene);
        if (!manager.getScene(key)) this.refuseUnknownScene(key, manager);
        started.add(key);
        return original.call(manager, scene, data);
      };
      await runStart();
      Reflect.deleteProperty(manager, 'start');

      const needed = running.filter((key) => started.has(key));
      const isRight = this.reboots === 2 || (needed.length === skipped.size && needed.every((key) => skipped.has(key)));
      this.reboots = isRight ? 0 : this.reboots + 1;
      if (!isRight) this.heldBack = needed;
      return isRight;
    };
  }

  /** Phaser would only print a warning, and the fight would go on without its tuning. */
  private refuseUnknownScene(key: string, manager: Phaser.Scenes.SceneManager): never {
    const problem = unknownName('scene', String(key), Object.keys(manager.keys));
    return refuse('definition', `${this.name} › start`, `${problem} Give the key of a scene that is in "config".`);
  }
}
