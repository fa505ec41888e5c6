export type { Foe, FoeHit, FoeOptions, Foes, FoesOptions, FoesSave } from './api.js';
export { arcadeFoes } from './foes.js';
