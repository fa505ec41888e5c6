import Phaser from 'phaser';
import { Crypt } from './crypt.js';
import { Loading } from './loading.js';

export const config: Phaser.Types.Core.GameConfig = {
  type: Phaser.AUTO,
  parent: 'game',
  pixelArt: true,
  backgroundColor: '#0a0c18',
  scale: { width: 320, height: 224, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  physics: { default: 'arcade' },
  scene: [Loading, Crypt],
};
