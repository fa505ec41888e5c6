export { type Dungeon, generateDungeon } from './generate.js';
export type { Link } from './links.js';
export { dungeonObjects } from './objects.js';
export type { DungeonOptions } from './options.js';
export type { Room } from './rect.js';
export { type RoomRoute, routeBetween } from './routes.js';
export type { Scatter } from './scatter.js';
export { dungeonSvg } from './svg.js';
