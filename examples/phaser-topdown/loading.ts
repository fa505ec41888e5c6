import Phaser from 'phaser';

/** Loads the art, and then starts the fight. */
export class Loading extends Phaser.Scene {
  constructor() {
    super('loading');
  }

  preload(): void {
    this.load.image('tiles', 'tiles.png');
    this.load.image('ember', 'ember.png');
    this.load.spritesheet('knight', 'knight.png', { frameWidth: 16, frameHeight: 16 });
    this.load.spritesheet('golem', 'golem.png', { frameWidth: 32, frameHeight: 32 });
  }

  create(): void {
    for (const key of ['knight', 'golem'])
      this.anims.create({ key: `${key}-walk`, frames: this.anims.generateFrameNumbers(key), frameRate: 6, repeat: -1 });
    this.scene.start('crypt');
  }
}
