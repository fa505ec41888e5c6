// `foekit/world` is a small, deterministic 2D world in which brains control creatures and projectiles.
export type { Divergence, ReplayResult } from '../game/index.js';
export { GRAVITY, MAX_BULLETS, TICKS_PER_SECOND } from './constants.js';
export { creature, projectile } from './definitions/kind.js';
export type { SceneConfig, SceneContext } from './definitions/scene.js';
export { playReplay, scene } from './facades/scene.js';
export { inspectPattern } from './features/bullets/inspection.js';
export type {
  Bullet,
  BulletCurve,
  BulletStyle,
  BulletsView,
  InspectPatternOptions,
  Pattern,
  PatternInspection,
  PatternOptions,
} from './pattern-types.js';
export { record } from './storage/recording.js';
export type {
  Actor,
  ActorView,
  Blow,
  ClipView,
  CombatEvents,
  CreatureConfig,
  DefenceConfig,
  Drop,
  Edit,
  Effect,
  Gizmo,
  Hit,
  HitboxConfig,
  HitboxView,
  HurtboxConfig,
  HurtboxView,
  IncomingHit,
  Input,
  Item,
  Kind,
  KindContext,
  Launch,
  Outcome,
  Outline,
  Perspective,
  Physics,
  ProjectileConfig,
  PropMode,
  PropView,
  Recorder,
  Rect,
  Replay,
  SaveData,
  SavedActor,
  Scene,
  Sky,
  StartOptions,
  Status,
  View,
  WarningView,
  World,
  WorldEvents,
  WorldSave,
  WorldTraceEntry,
} from './types.js';
