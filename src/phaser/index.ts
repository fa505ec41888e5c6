// `foekit/phaser` runs foekit's kinds of creature and projectile on the Arcade sprites of a Phaser game.

export { type AnimationTiming, animationClip } from './animations.js';
export type { Foe, FoeHit, FoeOptions, Foes, FoesOptions, FoesSave } from './api.js';
export { addBullets, type BulletLook } from './bullets.js';
export { arcadeFoes } from './foes.js';
