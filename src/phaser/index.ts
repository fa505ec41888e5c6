// `foekit/phaser` runs foekit's kinds of creature and projectile on the Arcade sprites of a Phaser game.

export type { FoeOptions, FoesSave } from '../host/index.js';
export { type AnimationTiming, animationClip } from './animations.js';
export type { Foe, FoeHit, Foes, FoesOptions } from './api.js';
export { addBullets, type BulletLook } from './bullets.js';
export { arcadeFoes } from './foes.js';
