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
export type { Setup } from './scenes/setup.js';
export { asPlayed, startWorld } from './scenes/start.js';
export { nameOf, stillValid, succeed } from './scenes/succession.js';
export type { Simulation } from './simulation.js';
export { withDrawnBoxes } from './step/clip-hitboxes.js';
export { prepareEdits } from './step/edits.js';
export { isInPlay } from './step/spotlight.js';
export { removeExpired } from './step/tick.js';
export { loadStrike, saveStrike, withDefaults } from './stored/actor-store.js';
export { projectReplay } from './stored/playback.js';
export {
  beginReplay,
  CHECKPOINT_TICKS,
  type Checkpoint,
  checkpointOf,
  REPLAY_FORMAT,
  REPLAY_VERSION,
  type Step,
} from './stored/replay-file.js';
export { changed } from './surroundings.js';
export { viewOfActor } from './view.js';
export type { TraceDetail } from './world.js';
