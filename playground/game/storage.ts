// Keeps settings and saved games in the browser's local storage.
import type { Scene, World } from 'foekit/world';

/** Returns undefined if the key is missing, or if the user has blocked storage. */
export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(`foekit.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the value was stored. Storing fails when storage is blocked or full. */
export function store(key: string, value: string): boolean {
  try {
    localStorage.setItem(`foekit.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** A world, and the tiles that the minimap has revealed. */
interface SavedGame {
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
