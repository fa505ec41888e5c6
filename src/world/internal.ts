// What the physics plug-in, the host and the command use of the world. It is not published.
export * from './constants.js';
export { DEFENCE_RESULTS } from './definitions/defences.js';
export { checkedLoad } from './definitions/items.js';
export {
  type KindSpec,
  ownOverrides,
  specOf,
  type TunedKind,
  withDependencies,
  withOwnSettings,
} from './definitions/kind.js';
export type { SceneSpec } from './definitions/scene.js';
export { type HostedActor, HostedWorld, type HostedWorldHost } from './facades/hosted-world.js';
export { asPlayed } from './facades/start.js';
export { viewOfActor, viewOfClips } from './facades/view.js';
export type { Simulation } from './facades/world.js';
export { viewOfBullets } from './features/bullets/view.js';
export { tokensOf } from './features/tokens.js';
export type {
  ActorState,
  PhysicsPlugin,
  PhysicsState,
  PuppetAnswer,
  PuppetHit,
  WorldState,
} from './state/state.js';
export { prepareActorReload } from './storage/actor-reload.js';
export { expectHeroCount, readHostedWorld, saveHostedWorld } from './storage/hosted-save.js';
export { withCurrentBodyNames } from './storage/migration.js';
export { REPLAY_FORMAT, REPLAY_VERSION } from './storage/recording.js';
export { ReplayStream } from './storage/replay-stream.js';
export { loadActor, saveActor } from './storage/save.js';
export { hurt, strikeArea } from './systems/combat.js';
export { connectBrainTrace, emitEffect } from './systems/events.js';
export { freeFromGrab } from './systems/grabs.js';
export { expireIn, removeExpired, setHealth } from './systems/health.js';
export { deferError, runKindRule, throwDeferredError } from './systems/hooks.js';
export { spawnStream } from './systems/levels.js';
export { boxAround, limitSpeed, place, setVelocity } from './systems/motion.js';
export { correctMove, isPinned, movePuppet, resize } from './systems/puppets.js';
export { middleOfActor } from './systems/shapes.js';
export { SIDE_VIEW } from './systems/side-view.js';
export { fitToKind, spawn } from './systems/spawning.js';
