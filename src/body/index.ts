export { type AimOptions, aimAhead } from './aim.js';
export { angleTo, distanceBetween, isNear, middleOf } from './bearing.js';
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
  SoundOptions,
  Watching,
} from './capabilities.js';
export { token, tokenFree } from './group.js';
export { endOfSight, groundAhead, seesAhead, wallAhead } from './probes.js';
export { canSee, hear, type Noise, outlineOfSight, recall, type Sight, type Sighting } from './senses.js';
export { type SpatialIndex, spatialIndex } from './spatial-index.js';
export { type SpreadOptions, spread } from './spread.js';
export { steer } from './steer.js';
export type { Steering } from './steering.js';
export {
  dropping,
  faceHero,
  floating,
  halt,
  hitbox,
  looping,
  moveToward,
  onFloor,
  sideOf,
  slain,
  turnGaze,
  turnRound,
} from './verbs.js';
