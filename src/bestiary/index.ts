// Ready-made creatures and heroes, and the goals that they are built from. They import foekit as a user's code does.

export { shootBow } from './archer/bow.js';
export { archerBrain, archerGoals } from './archer/brain.js';
export { items } from './archer/items.js';
export { archer } from './archer/kind.js';
export { bat } from './bat.js';
export { chaser } from './chaser.js';
export { duellist } from './duellist/duellist.js';
export { fencer } from './duellist/fencer.js';
export { field } from './field/index.js';
export {
  avoidGoal,
  type GoalContext,
  goalGizmos,
  goalMemory,
  lookGoal,
  meleeGoal,
  nearestTargetGoal,
  rangedGoal,
  retaliateGoal,
  type SharedGoal,
  strollGoal,
  untilSlain,
} from './goals/index.js';
export { hero } from './hero/side-view.js';
export { topDownHero } from './hero/top-down.js';
export { twoViewHero } from './hero/two-views.js';
export { barbBrain } from './huntress/barb.js';
export { huntressBrain } from './huntress/brain.js';
export { huntress } from './huntress/kind.js';
export type { HuntressBody } from './huntress/tuning.js';
export { leader } from './leader.js';
export { orrery } from './orrery/kind.js';
export { type PatrollerBody, patrollerBrain } from './patroller/brain.js';
export { patroller, patrollerClips } from './patroller/kind.js';
export { pilot } from './pilot.js';
export { stalker } from './stalker.js';
