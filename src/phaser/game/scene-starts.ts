// Watches the scenes that the user's `start` starts. A game often goes to its fight by itself, and `start` would then
// run that scene's `create` a second time, which doubles each listener that the scene gives to the registry or the page.
import type Phaser from 'phaser';
import { refuse, unknownName } from '../../core/index.js';

type Manager = Phaser.Scenes.SceneManager;

export class SceneStarts {
  /** The keys of the scenes that the game must leave for `start` to start. */
  private heldBack: readonly string[] = [];
  /** Whether this boot repeats one that held back the wrong scenes. The third boot is kept, whatever it does. */
  private repeats = 0;

  constructor(private readonly name: string) {}

  /**
   * Holds back scenes in a game that has yet to boot. Returns a function that runs `start`, and then says whether the
   * right scenes were held back. If they were not, the game should be booted again.
   */
  watch(manager: Manager): (runStart: () => unknown) => Promise<boolean> {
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
        if (!manager.getScene(key)) this.refuseScene(key, manager);
        started.add(key);
        return original.call(manager, scene, data);
      };
      await runStart();
      Reflect.deleteProperty(manager, 'start');

      const needed = running.filter((key) => started.has(key));
      const isRight = this.repeats === 2 || (needed.length === skipped.size && needed.every((key) => skipped.has(key)));
      this.repeats = isRight ? 0 : this.repeats + 1;
      if (!isRight) this.heldBack = needed;
      return isRight;
    };
  }

  /** Phaser would only print a warning, and the fight would go on without its tuning. */
  private refuseScene(key: string, manager: Manager): never {
    const problem = unknownName('scene', String(key), Object.keys(manager.keys));
    return refuse('definition', `${this.name} › start`, `${problem} Give the key of a scene that is in "config".`);
  }
}
