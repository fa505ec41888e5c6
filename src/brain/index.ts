export type {
  Changes,
  Clock,
  ClockOptions,
  ErrorKind,
  FoekitError,
  Limited,
  Random,
  Settings,
  Slot,
  Snapshot,
  Tunable,
  TunableValue,
} from '../core/index.js';
export { atan2, cos, fixedClock, hypot, isFoekitError, sin, slot, tunable } from '../core/index.js';
export type { Brain, BrainDefinition, BrainSave, ClipPosition, SpawnOptions } from './brain.js';
export type { Context, During, Hook } from './context.js';
export type {
  BehaviourDescription,
  BranchDescription,
  Description,
  GoalDescription,
  GoalSelectorDescription,
  NodeDescription,
  Span,
  StateDescription,
  TransitionDescription,
} from './description.js';
export { type Duration, type Figure, readFigure, type Tuned, type TunedTree } from './figures.js';
export type { GoalConfig, GoalSelectorConfig } from './goals/config.js';
export type { GoalSelector } from './goals/selector.js';
export { type Guard, guard } from './guard.js';
export { brainsFor, type ContextOf, type Kit } from './kit.js';
export type { MachineConfig, StateConfig } from './machine/config.js';
export type { Machine } from './machine/machine.js';
export type { Cause, TraceEntry } from './trace.js';
export type { NodeConfig, TreeConfig, UtilityConfig } from './tree/config.js';
export type { Tree } from './tree/tree.js';
