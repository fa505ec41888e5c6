// Ready-made goals for a world's creatures. They share one memory, so any set of them can run in one goal selector.

export { meleeGoal, rangedGoal } from './attacks.js';
export { goalGizmos } from './movement.js';
export { avoidGoal, fleeAttackerGoal, keepToShadeGoal, lookGoal, shadeGoal, strollGoal } from './roaming.js';
export { type GoalContext, goalMemory, type SharedGoal, untilSlain } from './shared.js';
export { nearestTargetGoal, retaliateGoal } from './targets.js';
