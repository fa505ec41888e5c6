// Serves the user's own page with their game under the inspector, at the address `/?inspect`.
import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { refuse } from '../core/index.js';
import { CLIENT_FOLDER } from './transform.js';

export const INSPECT_ENTRY = `${CLIENT_FOLDER}inspect.js`;

const USUAL_FILES = ['connect.ts', 'connect.js', 'src/connect.ts', 'src/connect.js'];
const MODULE_SCRIPT = /<script\b[^>]*\btype\s*=\s*["']?module\b[^>]*>[\s\S]*?<\/script\s*>/gi;

export function wantsInspector(url: string | undefined): boolean {
  return new URLSearchParams(url?.split('?')[1]).has('inspect');
}

/** The page's own modules would start a second copy of the game. */
export function withoutModuleScripts(html: string): string {
  return html.replace(MODULE_SCRIPT, '');
}

/** Returns the file that connects the game, or undefined if the user has named none and has none of the usual ones. */
export function findGameFile(root: string, given: string | undefined): string | undefined {
  const file = (given === undefined ? USUAL_FILES : [given]).map((name) => resolve(root, name)).find(existsSync);
  if (given !== undefined && !file)
    refuse('argument', 'foekit/vite › game', `there is no file ${resolve(root, given)}.`);
  return file?.replaceAll('\\', '/');
}

/** The module that starts the game under the inspector. */
export function inspectEntry(root: string, gameFile: string): string {
  // That entry point must see the key listeners that the game's files add, and those files may use the global `Phaser`.
  const isPhaser = readFileSync(gameFile, 'utf8').includes('foekit/phaser/game');
  return `${isPhaser ? "import 'foekit/phaser/game'; import 'phaser';" : ''}
import { inspectGame } from 'foekit/inspector';
import game from ${JSON.stringify(gameFile)};

const query = new URLSearchParams(location.search);
inspectGame(game, {
  seed: query.has('seed') ? Number(query.get('seed')) : undefined,
  bot: query.get('bot') ?? undefined,
  source: ${JSON.stringify(relative(root, gameFile).replaceAll('\\', '/'))},
}).catch((error) => {
  document.body.textContent = error.message;
  throw error;
});
`;
}
