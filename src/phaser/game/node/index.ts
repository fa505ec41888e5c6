// `foekit/phaser/game` in Node. Importing it makes the page that Phaser needs, so it must come before Phaser's import.
import { definePhaserGame } from '../define.js';
import type * as entry from '../index.js';
import { beginImporting } from '../listeners.js';
import { nodeHost } from './host.js';
import { installPage } from './page.js';

installPage();
// In Node the page belongs to the game alone, so `endImporting` is never called.
beginImporting();

export const phaserGame: typeof entry.phaserGame = (config) => definePhaserGame(config, nodeHost);
