import type { Dungeon } from './generate.js';
import { middleTile, type Room } from './rect.js';

/** A part of a dungeon that a map editor should show. */
type DungeonObject = Room & {
  readonly type: 'room' | 'door' | 'start' | 'exit';
  readonly name?: string;
};

/** Its rooms, its door tiles, and the middle tiles of its start and exit, as `objects` for `toTiledMap`. */
export function dungeonObjects({ rooms, doors, start, exit }: Dungeon): DungeonObject[] {
  const tile = { width: 1, height: 1 };
  return [
    ...rooms.map((room, i): DungeonObject => ({ type: 'room', name: `room ${i}`, ...room })),
    ...doors.map((door): DungeonObject => ({ type: 'door', ...door, ...tile })),
    { type: 'start', name: 'start', ...middleTile(rooms[start]), ...tile },
    { type: 'exit', name: 'exit', ...middleTile(rooms[exit]), ...tile },
  ];
}
