// Writes a dungeon out as rows of text, as objects for a map editor, or as an SVG picture.

import { inArgument } from '../core/index.js';
import type { Dungeon } from './generate.js';
import { boundsOf, centreOf, fillRect, middleTile, type Room } from './rect.js';

/** Draws a dungeon as text: `#` is wall, a space is the rock behind it, `.` floor, `+` door, `@` start and `>` exit. */
export function dungeonRows({ level: { width, height }, rooms, doors, start, exit, steps }: Dungeon): string[] {
  const code = (letter: string): number => letter.charCodeAt(0);
  const letters = new Uint8Array(width * height).fill(code(' '));
  const floor = [...rooms, ...steps.corridors.flat()];
  for (const rect of floor) fillRect(letters, width, boundsOf([rect], 1), code('#'));
  for (const rect of floor) fillRect(letters, width, rect, code('.'));
  const marks = { '+': doors, '>': [middleTile(rooms[exit])], '@': [middleTile(rooms[start])] };
  for (const [letter, tiles] of Object.entries(marks))
    for (const { x, y } of tiles) letters[y * width + x] = code(letter);
  return Array.from({ length: height }, (_, row) =>
    String.fromCharCode(...letters.subarray(row * width, (row + 1) * width)),
  );
}

/** A part of a dungeon that a map editor should show. */
type DungeonObject = Room & {
  readonly type: 'room' | 'door' | 'start' | 'exit';
  readonly name?: string;
};

/**
 * Lists a dungeon's rooms, door tiles, start and exit, as `objects` for `toTiledMap`. The start and the exit are the
 * middle tiles of their rooms.
 */
export function dungeonObjects({ rooms, doors, start, exit }: Dungeon): DungeonObject[] {
  const tile = { width: 1, height: 1 };
  return [
    ...rooms.map((room, i): DungeonObject => ({ type: 'room', name: `room ${i}`, ...room })),
    ...doors.map((door): DungeonObject => ({ type: 'door', ...door, ...tile })),
    { type: 'start', name: 'start', ...middleTile(rooms[start]), ...tile },
    { type: 'exit', name: 'exit', ...middleTile(rooms[exit]), ...tile },
  ];
}

const TILE_PIXELS = 12;
/** A large map gets fewer pixels for each tile, so that viewers can still open the picture. */
const MAX_PIXELS = 8192;
const COLOURS = {
  rock: '#0d1020',
  wall: '#3a4276',
  corridor: '#8d90a3',
  room: '#d8d3c3',
  door: '#a8703f',
  start: '#12a08c',
  exit: '#7d55cf',
};

/** Draws a dungeon, and returns the text of an SVG file in which one unit is a tile. */
export function dungeonSvg(dungeon: Dungeon): string {
  inArgument.record(dungeon, 'dungeonSvg › dungeon');
  const { seed, level, rooms, doors, start, exit, steps } = dungeon;
  const { width, height } = level;
  const scale = Math.min(TILE_PIXELS, Math.floor(MAX_PIXELS / Math.max(width, height)));
  const corridors = steps.corridors.flat();
  const walls = [...rooms, ...corridors].map((rect) => boundsOf([rect], 1));
  const doorTiles = doors.map((door) => ({ ...door, width: 1, height: 1 }));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width * scale}" height="${height * scale}">`,
    `<title>Dungeon ${Number(seed)}</title>`,
    layer('rock', [{ x: 0, y: 0, width, height }]),
    layer('wall', walls),
    layer('corridor', corridors),
    layer('room', rooms),
    layer('door', doorTiles),
    marker('exit', rooms[exit]),
    marker('start', rooms[start]),
    '</svg>\n',
  ].join('\n');
}

function layer(name: keyof typeof COLOURS, rects: readonly Room[]): string {
  const outline = rects.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join('');
  return `<path class="${name}" fill="${COLOURS[name]}" shape-rendering="crispEdges" d="${outline}"/>`;
}

function marker(name: 'start' | 'exit', room: Room): string {
  const { x, y } = centreOf(room);
  const radius = Math.min(room.width, room.height, 4) * 0.375;
  const font = `font-family="sans-serif" font-weight="bold" font-size="${radius * 1.25}" text-anchor="middle"`;
  return (
    `<g class="${name}"><title>${name}</title><circle cx="${x}" cy="${y}" r="${radius}" fill="${COLOURS[name]}"/>` +
    `<text x="${x}" y="${y}" dy="0.36em" fill="#fff" ${font}>${name[0].toUpperCase()}</text></g>`
  );
}
