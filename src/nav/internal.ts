export { HAZARD_COST } from './grid.js';
export { type PlatformGraph, platformGraphFor } from './platforms/graph.js';
export { type JumperStats, jumperStats } from './platforms/jumper.js';
export type { Leap } from './platforms/leaps.js';
export { findRoute, goalOf, type PlatformGoal } from './platforms/path.js';
export { isAboard, middleOf, spotAfter } from './platforms/rides.js';
export { clampTo, heightOn, type Place, type Spot, type Track } from './platforms/tracks.js';
