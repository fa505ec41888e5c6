// `foekit/phaser/game` in a browser. Node loads node/index.ts in its place.
import type { TuningSpec } from '../../core/index.js';
import type { PhaserGame, PhaserGameConfig } from './config.js';
import { definePhaserGame } from './define.js';
import { browserHost } from './host.js';
import { beginImporting, endImporting } from './listeners.js';

export type { PhaserGame, PhaserGameConfig, SpriteReport } from './config.js';

// The game's own files are imported between now and the call of `phaserGame`. A worker has no page.
if ('document' in globalThis) beginImporting();

/**
 * Describes a Phaser game of your own, so that the lab can test it and the inspector can rewind it. In Node the game
 * runs with no screen or sound, and reads its assets from the disk.
 */
export function phaserGame<const Control extends string, Tunables extends TuningSpec = Record<never, never>>(
  config: PhaserGameConfig<Control, Tunables>,
): PhaserGame {
  endImporting();
  return definePhaserGame(config, () => browserHost);
}
