import type { Runner } from '../../lab/internal.js';
import type { Level } from '../../level/index.js';
import type { LoadedScene } from '../load-scene.js';

/** What a runner plays. */
export interface SceneWithLevel extends LoadedScene {
  readonly level: Level | undefined;
}

/** A runner that holds threads or connections. */
export interface OpenRunner extends Runner {
  /** How many batches it plays at once, if it knows. */
  readonly threads?: number;
  /** Drops whatever it is still playing. */
  close(): Promise<void>;
}
