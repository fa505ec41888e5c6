// What differs between running a Phaser game in a browser and running it in Node.
import type Phaser from 'phaser';
import { checkPhaserVersion } from '../version.js';

/** The `Phaser` namespace, as the user's game has loaded it. */
export type PhaserModule = typeof Phaser;

/** The place where a game runs: a browser, or Node. */
export interface PhaserHost {
  /** The folder that assets are read from, if they are read from the disk. */
  readonly assets: string | undefined;
  /** Whether the game can be seen and heard. */
  readonly isShown: boolean;
  /** Changes the settings of a new game, which has not yet made its renderer. */
  prepare(game: Phaser.Game, phaser: PhaserModule): void;
  /**
   * If the host reads files itself, this hands over the files that the game has asked for. Returns whether there were
   * any.
   */
  deliverFiles(): boolean;
  /** Says why a file could not be loaded, and how to fix that. */
  explainFailure(address: string): string;
}

export const browserHost: PhaserHost = {
  assets: undefined,
  isShown: true,
  prepare: () => {},
  deliverFiles: () => false,
  explainFailure: () => 'Check that the server has that address. "foekit play" serves the folder given as "assets".',
};

/**
 * Finds the user's own copy of Phaser. Most of Phaser's builds set a global. Otherwise this imports the copy that is
 * installed beside foekit.
 */
export async function findPhaser(): Promise<PhaserModule> {
  const phaser = (globalThis as { Phaser?: PhaserModule }).Phaser ?? (await import('phaser')).default;
  checkPhaserVersion('phaserGame');
  return phaser;
}
