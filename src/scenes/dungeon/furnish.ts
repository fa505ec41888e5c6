import type { Random } from 'foekit';
import { type Dungeon, type Room, routeBetween } from 'foekit/dungeon';
import { type Level, type Point, type Spawn, Tile } from 'foekit/level';

type Climate = 'dark' | 'sunlit' | 'snowy';

export const STAIRS = '>';

/** How much of a room's floor there is for each prop, in tiles. */
const TILES_A_PROP = 22;
/** What each floor down adds to a skeleton's health. */
const HEALTH_A_FLOOR = 5;
/** The danger at which each of these may turn up in the dark. It runs from 0 to 1 over a floor, and each floor adds 0.5. */
const LURKERS = [
  { type: 'A', from: 0 },
  { type: 'S', from: 0.3 },
  { type: 'A', from: 0.6 },
  { type: 'B', from: 0.7 },
  { type: 'C', from: 1.6 },
];
const SKELETONS = ['A', 'Y'];

/** Fills a floor, counted from 1. Rooms are more dangerous the further they are from the start, and the deeper it is. */
export function furnish(dungeon: Dungeon, floor: number, random: Random): Level {
  const { level, rooms, start, exit } = dungeon;
  const ground = new Map<number, string>();
  level.tiles.forEach((tile, i) => {
    if (tile === Tile.empty) ground.set(i, ':');
  });
  const indexOf = ({ x, y }: Point): number => y * level.width + x;
  const spawns: Spawn[] = [];
  const put = (type: string, { x, y }: Point): void => {
    const set = SKELETONS.includes(type) && floor > 1 ? { health: 20 + HEALTH_A_FLOOR * (floor - 1) } : undefined;
    spawns.push({ type, x: x + 0.5, y: y + 1, set });
  };

  const longest = routeBetween(dungeon, start, exit).length;
  const climates = climatesOf(dungeon, random);
  rooms.forEach((room, i) => {
    const middle = { x: room.x + Math.floor(room.width / 2), y: room.y + Math.floor(room.height / 2) };
    // Sun and snow keep off the walls, so that there is a way round the one for archers, and the other for the hero.
    for (const tile of tilesOf(room, 1, 1)) {
      if (climates[i] === 'sunlit') ground.delete(indexOf(tile));
      else if (climates[i] === 'snowy') ground.set(indexOf(tile), '*');
    }
    if (i === start) put('@', middle);
    if (i === exit) ground.set(indexOf(middle), STAIRS);

    const danger = routeBetween(dungeon, start, i).length / longest + (floor - 1) / 2;
    const props = Array.from({ length: Math.round((room.width * room.height) / TILES_A_PROP) }, () =>
      random.pick(['c', 'c', 'X']),
    );
    // Spots two apart leave a way between any two things, and every door is clear.
    const spots = tilesOf(room, 1, 2).filter(
      ({ x, y }) => (i !== start && i !== exit) || Math.abs(x - middle.x) > 1 || Math.abs(y - middle.y) > 1,
    );
    for (const type of [...(i === start ? [] : dwellersOf(climates[i], danger, random)), ...props])
      if (spots.length > 0) put(type, spots.splice(random.integer(0, spots.length - 1), 1)[0]);
  });
  for (const [i, type] of ground) put(type, { x: i % level.width, y: Math.floor(i / level.width) });
  return { ...level, name: `floor ${floor}`, spawns };
}

/** A fifth of the rooms between start and exit are sunlit, and as many are snowy. */
function climatesOf({ rooms, start, exit }: Dungeon, random: Random): Climate[] {
  const climates = rooms.map((): Climate => 'dark');
  const left = [...rooms.keys()].filter((i) => i !== start && i !== exit);
  const count = Math.ceil(left.length / 5);
  for (let i = 0; i < 2 * count && left.length > 0; i++)
    climates[left.splice(random.integer(0, left.length - 1), 1)[0]] = i % 2 === 0 ? 'sunlit' : 'snowy';
  return climates;
}

function dwellersOf(climate: Climate, danger: number, random: Random): string[] {
  if (climate === 'sunlit') return random.pick([['W'], ['G'], ['T', 't']]);
  const choices = climate === 'snowy' ? ['Y'] : LURKERS.filter(({ from }) => danger >= from).map(({ type }) => type);
  return Array.from({ length: 1 + Math.floor(danger * 1.2) }, () => random.pick(choices));
}

function tilesOf({ x, y, width, height }: Room, margin: number, stride: number): Point[] {
  const tiles: Point[] = [];
  for (let row = y + margin; row < y + height - margin; row += stride)
    for (let column = x + margin; column < x + width - margin; column += stride) tiles.push({ x: column, y: row });
  return tiles;
}
