export type { Strike } from './actor-state.js';
export { loadStrike, saveStrike, withDefaults } from './actor-store.js';
export { withDrawnBoxes } from './clip-hitboxes.js';
export { prepareEdits } from './edits.js';
export { boxAround, freeSpotNear } from './footprint.js';
export { type Build, buildKind, FACINGS, type KindSpec, rebuilt, specOf } from './kind-spec.js';
export type { LiveActor } from './live-actor.js';
export { projectReplay } from './playback.js';
export type { Attachment, Plugin } from './plugin.js';
export {
  beginReplay,
  CHECKPOINT_TICKS,
  type Checkpoint,
  checkpointOf,
  REPLAY_FORMAT,
  REPLAY_VERSION,
  type Step,
} from './replay-file.js';
export {
  DEADLY_DEPTH,
  DROP_NUDGE,
  GRAVITY,
  GRAVITY_SCALES,
  IDS,
  KNOCKBACK_DRAG,
  POSITIONS,
  SPEEDS,
  TICK,
} from './rules.js';
export type { SceneSpec } from './scene-spec.js';
export type { Setup } from './setup.js';
export type { Simulation } from './simulation.js';
export { isInPlay } from './spotlight.js';
export { asPlayed, startWorld } from './start.js';
export { phaseAt, type Stats } from './stats.js';
export { nameOf, stillValid, succeed } from './succession.js';
export { changed, checkedPoint } from './surroundings.js';
export { removeExpired } from './tick.js';
export { viewOfActor } from './view.js';
export type { TraceDetail } from './world.js';
