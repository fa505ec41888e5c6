export type { Point } from '../level/index.js';
export { type Aim, type AimOptions, aimAhead } from './aim.js';
export type {
  Alert,
  Attacking,
  Cooperating,
  Facing,
  Living,
  Moving,
  Sensing,
  Shot,
  Showing,
  Sized,
  SoundOptions,
  Watching,
} from './capabilities.js';
export { token, tokenFree } from './group.js';
export {
  canSee,
  distanceBetween,
  endOfSight,
  groundAhead,
  hear,
  isNear,
  type Noise,
  recall,
  type Sight,
  type Sighting,
  seesAhead,
  wallAhead,
} from './senses.js';
export { type SpatialIndex, spatialIndex } from './spatial-index.js';
export { steer } from './steer.js';
export type { Agility, Steered, Steering } from './steering.js';
export { dropping, faceHero, floating, halt, hitbox, looping, moveToward, onFloor, sideOf, slain } from './verbs.js';
