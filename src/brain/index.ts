// The `foekit` entry point: state machines, goal selectors, behaviour trees and utility selectors. A brain knows
// nothing of the world, and drives a body of any type.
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
export type { Brain, BrainDefinition, BrainSave, ClipPosition, Context, During, Hook, SpawnOptions } from './brain.js';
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
export type { GoalConfig, GoalSelector, GoalSelectorConfig } from './goals/config.js';
export { type Guard, guard } from './guard.js';
export { brainsFor, type ContextOf, type Kit } from './kit.js';
export type { Machine, MachineConfig, StateConfig } from './machine/config.js';
export { reloadBrain } from './reload-brain.js';
export type { Cause, TraceEntry } from './trace.js';
export type { NodeConfig, Tree, TreeConfig, UtilityConfig } from './tree/config.js';
export { type Duration, type Figure, readFigure, type Tuned, type TunedTree } from './value.js';
