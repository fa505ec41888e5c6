export { hero } from './hero/kind.js';
export { barbBrain } from './huntress/barb.js';
export { huntressBrain } from './huntress/brain.js';
export { huntress } from './huntress/kind.js';
export type { HuntressBody } from './huntress/kit.js';
