export { type DistanceField, distanceField } from './field.js';
export { followPath, type Walker } from './follow.js';
export type { Agent } from './ground.js';
export { findNearest, findPath, isWayClear, type Path, type PathOptions } from './path.js';
