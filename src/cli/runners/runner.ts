// A runner plays a playtest's batches away from the main thread: on worker threads (threads.ts), or in other processes
// through Redis (queue.ts).
import type { Runner } from '../../lab/internal.js';
import type { Level } from '../../level/index.js';
import type { LoadedScene } from '../load-scene.js';

/** The scene that a runner plays, and the level that takes the place of its own. */
export interface SceneWithLevel extends LoadedScene {
  readonly level: Level | undefined;
}

/** A runner that holds threads or connections. */
export interface OpenRunner extends Runner {
  /** How many batches it plays at once, if it knows. */
  readonly threads?: number;
  /** Frees the threads or connections, and drops any batches that are still being played. */
  close(): Promise<void>;
}
