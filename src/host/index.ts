// `foekit/host` runs foekit's kinds of creature and projectile inside any engine.
export type {
  AnimationNames,
  Engine,
  Foe,
  FoeAnimation,
  FoeHit,
  FoeOptions,
  Foes,
  FoesOptions,
  FoesSave,
  HeroAttack,
  HitAnswer,
  Host,
  HostOptions,
  Tiles,
  Wall,
} from './api.js';
export { hostFoes } from './host.js';
export type { PlainBulletLook } from './looks.js';
export { reloadFoes } from './reload.js';
export type { SceneFoes, SceneOptions } from './scene.js';
