// The dungeon generator, which makes seeded floors of rooms and corridors, and the ways to draw and export them.

export { type Dungeon, generateDungeon } from './generate.js';
export type { Link } from './graph.js';
export { type RoomRoute, routeBetween } from './graph.js';
export type { DungeonOptions } from './options.js';
export { dungeonObjects, dungeonSvg } from './output.js';
export type { Room } from './rect.js';
export type { Scatter } from './scatter.js';
