// What the physics plug-in, the Phaser adapter and the command use of the world. It is not published.
export * from './constants.js';
export {
  type KindSpec,
  ownOverrides,
  specOf,
  type TunedKind,
  tuneKind,
  withOwnSettings,
  withProgram,
} from './definitions/kind.js';
export type { SceneSpec } from './definitions/scene.js';
export { healthAfterTuning, phaseAt, type Stats } from './definitions/stats.js';
export { asPlayed } from './facades/start.js';
export type { Simulation } from './facades/world.js';
export { loadHitbox, type OpenHitbox, saveHitbox } from './state/fields.js';
export type { ActorState, MotionStrategy, PhysicsPlugin, PhysicsState, WorldState } from './state/state.js';
export { withCurrentBodyNames } from './storage/migration.js';
export { REPLAY_FORMAT, REPLAY_VERSION } from './storage/recording.js';
export { ReplayStream } from './storage/replay-stream.js';
export { hurt } from './systems/combat.js';
export { emitEffect } from './systems/events.js';
export { withClipHitboxes } from './systems/hitboxes.js';
export { boxAround, hasLeftLevel } from './systems/motion.js';
export { SIDE_VIEW } from './systems/side-view.js';
