export { meleeGoal, rangedGoal } from './attacks.js';
export { type GoalContext, goalMemory, type SharedGoal } from './context.js';
export { lookGoal } from './look.js';
export { untilSlain } from './mortal.js';
export { avoidGoal, keepToShadeGoal, shadeGoal, strollGoal } from './roaming.js';
export { nearestTargetGoal, retaliateGoal } from './targets.js';
export { goalGizmos } from './travel.js';
