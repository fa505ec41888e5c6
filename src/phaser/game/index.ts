// `foekit/phaser/game` connects a whole Phaser game to the lab and the inspector. This is the entry point in a browser,
// and Node loads node/index.ts in its place.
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
 *
 * @example
 * ```ts
 * import { phaserGame } from 'foekit/phaser/game';
 * import type Phaser from 'phaser';
 *
 * type Fighter = Phaser.Physics.Arcade.Sprite & { health: number };
 * declare const config: Phaser.Types.Core.GameConfig;
 *
 * export default phaserGame({
 *   name: 'mine',
 *   config,
 *   keys: { left: 'A', right: 'D', slash: 'SPACE' },
 *   actors(game) {
 *     const { player, boss } = game.scene.getScene<Phaser.Scene & { player: Fighter; boss: Fighter }>('arena');
 *     return [
 *       { sprite: player, kind: 'player', team: 'hero', health: player.health },
 *       { sprite: boss, kind: 'ogre', team: 'foe', health: boss.health },
 *     ];
 *   },
 * });
 * ```
 */
export function phaserGame<const Control extends string, Tunables extends TuningSpec = Record<never, never>>(
  config: PhaserGameConfig<Control, Tunables>,
): PhaserGame {
  endImporting();
  return definePhaserGame(config, () => browserHost);
}
