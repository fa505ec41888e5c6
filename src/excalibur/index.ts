// `foekit/excalibur` runs foekit's kinds of creature and projectile on the actors of an Excalibur scene.
export { type ExcaliburFoesOptions, excaliburFoes } from './foes.js';
export type { BulletLook } from './graphics.js';
