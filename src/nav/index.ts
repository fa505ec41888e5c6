// Navigation: top-down paths and distance fields, side-view paths with jumps, and travelling along either.

export { type DistanceField, distanceField } from './distance-field.js';
export type { Agent } from './grid.js';
export { findNearest, findPath, findReachable, isWayClear, type Path, type PathOptions } from './path.js';
export { findPlatformPath, type PlatformPath, type PlatformPathOptions } from './platforms/path.js';
export { followPath } from './top-down-travel.js';
export { pointsAhead, travel, travelling } from './travel.js';
export type { TravelOptions, Trip } from './trip.js';
