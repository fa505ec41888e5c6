import { Color, DisplayMode, Engine } from 'excalibur';
import { TILE } from './art.js';
import { Shrine } from './shrine.js';

const game = new Engine({
  canvasElementId: 'game',
  width: 30 * TILE,
  height: 17 * TILE,
  displayMode: DisplayMode.FitContainer,
  backgroundColor: Color.fromHex('#0a0c18'),
  suppressConsoleBootMessage: true,
  scenes: { shrine: Shrine },
});
game.start('shrine');

// For a look round from the browser's console.
Object.assign(window, { game });
