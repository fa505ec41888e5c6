export type { ArcadeSprite, Foe, FoeHit, FoeOptions, Foes, FoesConfig, HeroSprite, TileLayer } from './api.js';
export { arcadeFoes } from './foes.js';
