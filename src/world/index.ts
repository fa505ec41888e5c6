export type { Divergence, ReplayResult } from '../game/index.js';
export type { Actor, Blow, Hit, Launch, WorldEvents } from './actor.js';
export {
  type CreatureConfig,
  creature,
  type HitboxConfig,
  type Kind,
  type KindContext,
  type ProjectileConfig,
  projectile,
} from './kinds/kind.js';
export type { Perspective } from './perspective.js';
export type { Physics } from './plugin.js';
export { GRAVITY, TICKS_PER_SECOND } from './rules.js';
export { type Scene, type SceneConfig, type SceneContext, type StartOptions, scene } from './scenes/scene.js';
export { playReplay } from './stored/playback.js';
export { type Recorder, record } from './stored/recorder.js';
export type { Replay } from './stored/replay-file.js';
export type { Drop, Item, Sky, Status } from './things.js';
export type { ActorView, ClipView, Gizmo, HitboxView, PropMode, PropView, Rect, View } from './view.js';
export type { Edit, Effect, Input, Outcome, World, WorldSave, WorldTraceEntry } from './world.js';
