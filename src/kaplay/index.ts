// `foekit/kaplay` runs foekit's kinds of creature and projectile on the game objects of a Kaplay scene.
export { type KaplayFoesOptions, kaplayFoes } from './foes.js';
export type { BulletLook } from './graphics.js';
