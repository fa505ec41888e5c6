export { type MeleeOptions, meleeGoal, type RangedOptions, rangedGoal } from './attacks.js';
export { type GoalContext, goalMemory, type SharedGoal } from './context.js';
export { untilSlain } from './mortal.js';
export {
  type AvoidOptions,
  avoidGoal,
  keepToShadeGoal,
  type LookOptions,
  lookGoal,
  type StrollOptions,
  shadeGoal,
  strollGoal,
} from './roaming.js';
export { nearestTargetGoal, retaliateGoal, type TargetOptions } from './targets.js';
export { goalGizmos, goTo } from './travel.js';
