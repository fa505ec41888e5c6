// Cuts one room out of a level, by a rectangle of tiles or by the name of a rectangle object.

import { refuse, show, unknownName } from '../core/index.js';
import type { Level, Point, Spawn } from '../level/index.js';
import { codeAt, isGround, lettersIn, NoteList, normalizeName } from '../level/internal.js';
import type { MapFacts } from './assemble.js';
import type { Area, Draft, DraftObject } from './draft.js';

/** A rectangle object that can be chosen as a room, in the level's tiles. */
export interface Room extends Area {
  readonly name: string;
  readonly where: string;
}

/** A smaller rectangle is not offered as a room. */
const MIN_ROOM_SIDE = 3;
const TILES = /^\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*$/;
const HOW_TO_GIVE_TILES = 'A room can also be given in tiles, as COLUMN,ROW,WIDTH,HEIGHT.';

/** Lists a draft's possible rooms. Rectangles that share a name are numbered in the order of the file. */
export function roomsIn({ objects, tileSize, bounds }: Draft): Room[] {
  const rooms = objects.flatMap((object): Room[] => {
    const [left, right] = [object.x, object.x + object.width].map((x) => Math.round(x / tileSize.width) - bounds.x);
    const [top, bottom] = [object.y, object.y + object.height].map((y) => Math.round(y / tileSize.height) - bounds.y);
    const area = { x: left, y: top, width: right - left, height: bottom - top };
    const name = nameOf(object);
    const isRoom = object.form === 'box' && name !== '' && Math.min(area.width, area.height) >= MIN_ROOM_SIDE;
    return isRoom ? [{ ...area, name, where: object.where }] : [];
  });
  const [totals, counts] = [new Map<string, number>(), new Map<string, number>()];
  const count = (tally: Map<string, number>, { name }: Room): number =>
    tally.set(normalizeName(name), (tally.get(normalizeName(name)) ?? 0) + 1).get(normalizeName(name)) as number;
  for (const room of rooms) count(totals, room);
  return rooms.map((room) =>
    totals.get(normalizeName(room.name)) === 1 ? room : { ...room, name: `${room.name} ${count(counts, room)}` },
  );
}

/** An LDtk entity has no name of its own, so a field may hold one. */
function nameOf({ name, type, properties, layer }: DraftObject): string {
  const key = Object.keys(properties).find((each) => /^(room)?(name|id|title|label)$/.test(lettersIn(each)));
  const field = key !== undefined && typeof properties[key] === 'string' ? properties[key] : '';
  return name || field || type || (/room|zone|area|camera|screen/i.test(layer.name) ? layer.name : '');
}

/** Returns the part of a level that is in a room. Its `origin` moves with its top left corner. */
export function croppedToRoom<L extends Level & MapFacts>(level: L, wanted: string, rooms: readonly Room[]): L {
  const [, ...numbers] = TILES.exec(wanted)?.map(Number) ?? [];
  const room = numbers.length > 0 ? undefined : findRoom(wanted, rooms, level.name);
  const asked = room ?? { x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3] };
  const [x, y] = [Math.max(asked.x, 0), Math.max(asked.y, 0)];
  const width = Math.min(asked.x + asked.width, level.width) - x;
  let height = Math.min(asked.y + asked.height, level.height) - y;
  if (width <= 0 || height <= 0) {
    const size = `${level.width} by ${level.height} tiles`;
    refuse(
      'level',
      level.name,
      `the room ${show(wanted)} has no tile of the level, which is ${size}. ${HOW_TO_GIVE_TILES}`,
    );
  }

  const notes = new NoteList();
  if (!room && (width < asked.width || height < asked.height))
    notes.add('level', '', `the room reaches past its edge, so the room was cut to ${width} by ${height} tiles.`);
  const groundIn = (row: number): number =>
    Array.from({ length: width }).filter((_, i) => isGround(codeAt(level, x + i, row))).length;
  // A room is often drawn inside its walls. Without its floor, everyone would fall out of a side view.
  if (room && groundIn(y + height - 1) < width / 2 && groundIn(y + height) >= width / 2) {
    height++;
    notes.add('level', '', `the row below the room ${show(room.name)} was kept as its floor.`);
  }

  const tiles = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * level.width + x;
    tiles.set(level.tiles.subarray(start, start + width), row * width);
  }
  const shifted = (point: Point): Point => ({ x: point.x - x, y: point.y - y });
  const holds = ({ x, y }: Point): boolean => x >= 0 && x < width && y >= 0 && y <= height;
  const spawns = level.spawns
    .filter((spawn) => holds(shifted({ x: spawn.x, y: spawn.y - (spawn.height ?? 1) / 2 })))
    .filter(({ where }) => !room || where !== room.where)
    .map(({ route, ...spawn }): Spawn => {
      return { ...spawn, ...shifted(spawn), ...(route && { route: { ...route, points: route.points.map(shifted) } }) };
    });
  const platforms = level.platforms?.map((each) => ({ ...each, left: each.left - x, top: each.top - y }));
  const visits = platforms?.map(({ left, top, width, moves }) =>
    [{ x: 0, y: 0 }, ...moves].some((move) => holds({ x: left + width / 2 + (move.x ?? 0), y: top + (move.y ?? 0) })),
  );
  const { origin, tileSize } = level;
  return {
    ...{ ...level, width, height, tiles, spawns },
    origin: { x: origin.x + x * tileSize.width, y: origin.y + y * tileSize.height },
    ...(platforms && {
      platforms: platforms.filter((_, i) => visits?.[i]),
      platformObjects: level.platformObjects?.filter((_, i) => visits?.[i]),
    }),
    ...(level.notes && { notes: [...level.notes, ...notes.list()] }),
  };
}

function findRoom(wanted: string, rooms: readonly Room[], place: string): Room {
  const room = rooms.find(({ name }) => normalizeName(name) === normalizeName(wanted));
  if (room) return room;
  const names = rooms.map(({ name }) => name);
  const numbered = names.filter((name) => normalizeName(name.replace(/ \d+$/, '')) === normalizeName(wanted));
  const problem =
    numbered.length > 1
      ? `several rooms have that name. Choose from ${show(numbered[0])} to ${show(numbered.at(-1))}.`
      : unknownName('room', wanted, names);
  return refuse('level', place, `${problem} ${HOW_TO_GIVE_TILES}`);
}
