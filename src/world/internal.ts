export { IDS } from './actor-store.js';
export { boxAround, freeSpotNear } from './footprint.js';
export type { KindSpec } from './kind-spec.js';
export type { LiveActor } from './live-actor.js';
export type { Attachment, Plugin } from './plugin.js';
export { DEADLY_DEPTH, GRAVITY, TICK } from './rules.js';
export type { SceneSpec } from './scene-spec.js';
export type { Simulation } from './simulation.js';
