// Finds the files that belong to a game of the user's own: its assets, and its page.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { findPathIgnoringCase, type GameSpec } from '../game/internal.js';

/**
 * Finds the nearest file or folder with a name, searching from the game's own folder up to the folder of its
 * package.json.
 */
export function findNear(gameFile: string, name: string): string | undefined {
  const start = dirname(resolve(gameFile));
  const folders = [start];
  for (let folder = start; !existsSync(join(folder, 'package.json')); folders.push(folder)) {
    // A game outside any project has only its own folder.
    if (folder === dirname(folder)) return [join(start, name)].find(existsSync);
    folder = dirname(folder);
  }
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** The folder that a Phaser game reads its assets from, and for any other game the nearest folder named `public`. */
export function assetsOf(game: GameSpec, gameFile: string): string | undefined {
  return (game as { assets?: string }).assets ?? findNear(gameFile, 'public');
}

/**
 * Finds the file in a folder that a URL's path names. It never returns a file outside the folder, even through a link.
 * Nor does it return a hidden file such as `.env`, because the folder can be the whole project.
 */
export function assetAt(folder: string, path: string): string | undefined {
  try {
    const root = realpathSync(folder);
    const file = realpathSync(findPathIgnoringCase(join(root, decodeURIComponent(path)), { existsSync, readdirSync }));
    const inside = relative(root, file);
    const isAllowed = !isAbsolute(inside) && !inside.split(/[\\/]/).some((part) => part.startsWith('.'));
    return isAllowed && statSync(file).isFile() ? file : undefined;
  } catch {
    // The path is malformed, or there is no such file.
    return undefined;
  }
}
