export type { Foe, FoeHit, FoeOptions, Foes, FoesOptions } from './api.js';
export { arcadeFoes } from './foes.js';
