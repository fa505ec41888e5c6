// What a brain may ask of a body, and helpers that work on any body: senses, steering, aiming and ready-made hooks.

export { type AimOptions, aimAhead, type SpreadOptions, spread } from './aim.js';
export type {
  Alert,
  Attacking,
  Cooperating,
  Defending,
  Facing,
  FiringPatterns,
  Living,
  Moving,
  Sensing,
  Shot,
  Showing,
  SoundOptions,
  Summoning,
  Warning,
  Watching,
} from './capabilities.js';
export { angleTo, distanceBetween, isNear, middleOf } from './geometry.js';
export {
  defence,
  detached,
  dropping,
  faceHero,
  floating,
  halt,
  hitbox,
  looping,
  moveToward,
  onFloor,
  pattern,
  sideOf,
  slain,
  token,
  tokenFree,
  turnGaze,
  turnRound,
  warning,
} from './hooks.js';
export {
  canClimb,
  canSee,
  endOfSight,
  groundAhead,
  hear,
  type Noise,
  outlineOfSight,
  recall,
  type Sight,
  type Sighting,
  seesAhead,
  wallAhead,
} from './senses.js';
export { type SpatialIndex, spatialIndex } from './spatial-index.js';
export { type Steering, steer } from './steering.js';
