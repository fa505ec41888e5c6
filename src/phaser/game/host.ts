// What differs between running a Phaser game in a browser and running it in Node.
import type Phaser from 'phaser';

/** The Phaser module. */
export type Engine = typeof Phaser;

export interface Host {
  /** The folder that assets are read from, if they are read from the disk. */
  readonly assets: string | undefined;
  /** Whether the game can be seen and heard. */
  readonly isShown: boolean;
  /** Changes the settings of a new game, which has not yet made its renderer. */
  prepare(game: Phaser.Game, engine: Engine): void;
  /** Hands over the files that have been asked for, where the host reads them itself. Returns whether there were any. */
  deliverFiles(): boolean;
  /** Says why a file could not be loaded, and how to mend that. */
  explainFailure(address: string): string;
}

export const browserHost: Host = {
  assets: undefined,
  isShown: true,
  prepare: () => {},
  deliverFiles: () => false,
  explainFailure: () => 'Check that the server has that address. "foekit play" serves the folder given as "assets".',
};

/** The user's own copy of Phaser. Most of its builds set a global, and otherwise it is the one installed beside foekit. */
export async function findEngine(): Promise<Engine> {
  return (globalThis as { Phaser?: Engine }).Phaser ?? (await import('phaser')).default;
}
