export type { Attacking, Facing, Living, Moving, Point, Sensing, Shot, Showing } from './capabilities.js';
export { dropping, faceHero, floating, halt, hitbox, looping, moveToward, onFloor, sideOf, slain } from './verbs.js';
