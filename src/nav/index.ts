export { type DistanceField, distanceField } from './field.js';
export { followPath } from './follow.js';
export type { Agent } from './ground.js';
export { findNearest, findPath, isWayClear, type Path, type PathOptions } from './path.js';
export { findPlatformPath, type PlatformPath, type PlatformPathOptions } from './platforms/path.js';
export { pointsAhead, type TravelOptions, type Trip, travel } from './platforms/travel.js';
