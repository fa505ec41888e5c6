export type { Strike } from './actors/actor-state.js';
export { boxAround, freeSpotNear } from './actors/footprint.js';
export type { LiveActor } from './actors/live-actor.js';
export { type Build, buildKind, FACINGS, type KindSpec, rebuilt, specOf } from './kinds/kind-spec.js';
export { phaseAt, type Stats } from './kinds/stats.js';
export type { Attachment, Plugin } from './plugin.js';
export {
  DEADLY_DEPTH,
  DROP_NUDGE,
  GRAVITY,
  GRAVITY_SCALES,
  IDS,
  KNOCKBACK_DRAG,
  SPEEDS,
  TICK,
} from './rules.js';
export type { SceneSpec } from './scenes/scene-spec.js';
export { asPlayed } from './scenes/start.js';
export type { Simulation } from './simulation.js';
export { withDrawnBoxes } from './step/clip-hitboxes.js';
export { isInPlay } from './step/spotlight.js';
export { removeExpired } from './step/tick.js';
export { loadStrike, saveStrike, withDefaults } from './stored/actor-store.js';
export { REPLAY_FORMAT, REPLAY_VERSION } from './stored/replay-file.js';
export { changed } from './surroundings.js';
