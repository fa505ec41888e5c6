import type { Scene, World } from 'foekit/world';
import { readStored, store } from './storage.js';

/** A world, and what the page knows beside it. */
export interface SavedGame {
  readonly world: World;
  readonly explored: string;
}

/** The browser's one saved game of a scene. */
export class SaveSlot {
  isFilled: boolean;
  private readonly key: string;

  constructor(readonly scene: Scene) {
    this.key = `save.${scene.name}`;
    this.isFilled = readStored(this.key) !== undefined;
  }

  write(game: SavedGame): void {
    if (!store(this.key, JSON.stringify({ ...game, world: game.world.save() })))
      throw new Error('The browser would not store the game. Its storage is full, or blocked.');
    this.isFilled = true;
  }

  async read(): Promise<SavedGame> {
    try {
      const { world, explored } = JSON.parse(readStored(this.key) ?? '');
      return { world: await this.scene.restore(world), explored: String(explored) };
    } catch (error) {
      throw new Error(`The saved game does not open: ${(error as Error).message}`, { cause: error });
    }
  }
}
