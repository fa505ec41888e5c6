export { type DistanceField, distanceField } from './field.js';
export { followPath, type Walker } from './follow.js';
export type { Agent } from './ground.js';
export { findNearest, findPath, isWayClear, type Path, type PathOptions } from './path.js';
export type { Link } from './platforms/flight.js';
export type { Jumper } from './platforms/jumper.js';
export { findPlatformPath, type PlatformOptions, type PlatformPath } from './platforms/path.js';
export { pointsAhead, type Traveller, type TravelOptions, type Trip, travel } from './platforms/travel.js';
