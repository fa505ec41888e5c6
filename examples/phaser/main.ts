import Phaser from 'phaser';
import { TILE } from './art.js';
import { Keep } from './keep.js';

const game = new Phaser.Game({
  parent: 'game',
  banner: false,
  audio: { noAudio: true },
  scale: { width: 30 * TILE, height: 17 * TILE, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  // Both are for the player. Foes fall as they do in foekit's world, at 49 tiles a second, each second.
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 49 * TILE }, tileBias: TILE / 2 } },
  scene: Keep,
});

// For a look round from the browser's console.
Object.assign(window, { game });
