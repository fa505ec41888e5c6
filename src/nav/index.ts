export { type DistanceField, distanceField } from './field.js';
export { followPath } from './follow.js';
export type { Agent } from './ground.js';
export { findNearest, findPath, findReachable, isWayClear, type Path, type PathOptions } from './path.js';
export { findPlatformPath, type PlatformPath, type PlatformPathOptions } from './platforms/path.js';
export { pointsAhead, travel, travelling } from './travel.js';
export type { TravelOptions, Trip } from './trip.js';
