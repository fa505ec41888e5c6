// The `dungeon` scene. It generates each floor's rooms, and fills them with terrain, creatures and props.

import { type Random, slot, tunable } from 'foekit';
import { field, topDownHero } from 'foekit/bestiary';
import { type Dungeon, generateDungeon, type Room, routeBetween } from 'foekit/dungeon';
import { findTiles, type Level, type Point, type Spawn, Tile, tileAt } from 'foekit/level';
import { physics, physicsScatter, prop } from 'foekit/physics';
import { type Scene, scene, type World } from 'foekit/world';

const floorTuning = {
  rooms: tunable(15, { min: 2, max: 100, integer: true }),
  cull: tunable(0.4, { min: 0, max: 0.8 }),
  loops: tunable(0.15, { min: 0, max: 1 }),
  spread: tunable(0, { min: 0, max: 200, integer: true }),
  corridorWidth: tunable(2, { min: 1, max: 4, integer: true }),
  scatter: tunable('grid', { oneOf: ['grid', 'physics'] }),
};

/** The `dungeon` scene's tunables that shape its floors. */
interface FloorTuning {
  readonly rooms: number;
  readonly cull: number;
  readonly loops: number;
  readonly spread: number;
  readonly corridorWidth: number;
  readonly scatter: 'grid' | 'physics';
}

function pickFloorTuning({ rooms, cull, loops, spread, corridorWidth, scatter }: FloorTuning): FloorTuning {
  return { rooms, cull, loops, spread, corridorWidth, scatter };
}

/** Returns the first floor of a `dungeon` world with nothing placed in it, from the world's seed and present tuning. */
export function dungeonPlan({ seed, tuning }: Pick<World, 'seed' | 'tuning'>): Dungeon {
  return generateFloor(seed, tuning as unknown as FloorTuning);
}

function generateFloor(seed: number, tuning: FloorTuning): Dungeon {
  const scatter = tuning.scatter === 'physics' ? physicsScatter : undefined;
  return generateDungeon({ ...pickFloorTuning(tuning), seed, scatter });
}

type Climate = 'dark' | 'sunlit' | 'snowy';

const STAIRS = '>';

/** A room gets one prop for this many tiles of floor. */
const TILES_PER_PROP = 22;
/** Each floor down adds this much to a skeleton's health. */
const HEALTH_PER_FLOOR = 5;
/**
 * The foes of dark rooms, and the danger from which each appears. Danger rises from 0 to 1 between a floor's start and
 * its exit, and each floor down adds 0.5.
 */
const DARK_ROOM_FOES = [
  { type: 'A', from: 0 },
  { type: 'S', from: 0.3 },
  { type: 'A', from: 0.6 },
  { type: 'B', from: 0.7 },
  { type: 'C', from: 1.6 },
];
const SKELETONS = ['A', 'Y'];

/**
 * Fills a floor, numbered from 1. Rooms are more dangerous the farther they are from the start, and on deeper floors.
 */
function populateFloor(dungeon: Dungeon, floor: number, random: Random): Level {
  const { level, rooms, start, exit } = dungeon;
  const terrain = new Map<number, string>();
  level.tiles.forEach((tile, i) => {
    if (tile === Tile.empty) terrain.set(i, ':');
  });
  const indexOf = ({ x, y }: Point): number => y * level.width + x;
  const spawns: Spawn[] = [];
  const put = (type: string, { x, y }: Point): void => {
    const set = SKELETONS.includes(type) && floor > 1 ? { health: 20 + HEALTH_PER_FLOOR * (floor - 1) } : undefined;
    spawns.push({ type, x: x + 0.5, y: y + 1, set });
  };

  const longest = routeBetween(dungeon, start, exit).length;
  const climates = climatesOf(dungeon, random);
  rooms.forEach((room, i) => {
    const middle = { x: room.x + Math.floor(room.width / 2), y: room.y + Math.floor(room.height / 2) };
    // Sun and snow stay one tile from the walls, so that archers can walk round the sun, and the hero round the snow.
    for (const tile of tilesOf(room, 1, 1)) {
      if (climates[i] === 'sunlit') terrain.delete(indexOf(tile));
      else if (climates[i] === 'snowy') terrain.set(indexOf(tile), '*');
    }
    if (i === start) put('@', middle);
    if (i === exit) terrain.set(indexOf(middle), STAIRS);

    const danger = routeBetween(dungeon, start, i).length / longest + (floor - 1) / 2;
    const props = Array.from({ length: Math.round((room.width * room.height) / TILES_PER_PROP) }, () =>
      random.pick(['c', 'c', 'X']),
    );
    // The spots are two tiles apart and off the walls, which leaves a way between any two things and keeps doors clear.
    const spots = tilesOf(room, 1, 2).filter(
      ({ x, y }) => (i !== start && i !== exit) || Math.abs(x - middle.x) > 1 || Math.abs(y - middle.y) > 1,
    );
    for (const type of [...(i === start ? [] : creaturesFor(climates[i], danger, random)), ...props])
      if (spots.length > 0) put(type, spots.splice(random.integer(0, spots.length - 1), 1)[0]);
  });
  for (const [i, type] of terrain) put(type, { x: i % level.width, y: Math.floor(i / level.width) });
  return { ...level, name: `floor ${floor}`, spawns };
}

/** A fifth of the rooms between start and exit are sunlit, and as many are snowy. */
function climatesOf({ rooms, start, exit }: Dungeon, random: Random): Climate[] {
  const climates = rooms.map((): Climate => 'dark');
  const unassigned = [...rooms.keys()].filter((i) => i !== start && i !== exit);
  const count = Math.ceil(unassigned.length / 5);
  for (let i = 0; i < 2 * count && unassigned.length > 0; i++)
    climates[unassigned.splice(random.integer(0, unassigned.length - 1), 1)[0]] = i % 2 === 0 ? 'sunlit' : 'snowy';
  return climates;
}

function creaturesFor(climate: Climate, danger: number, random: Random): string[] {
  if (climate === 'sunlit') return random.pick([['W'], ['G'], ['T', 't']]);
  const choices =
    climate === 'snowy' ? ['Y'] : DARK_ROOM_FOES.filter(({ from }) => danger >= from).map(({ type }) => type);
  return Array.from({ length: 1 + Math.floor(danger * 1.2) }, () => random.pick(choices));
}

function tilesOf({ x, y, width, height }: Room, margin: number, stride: number): Point[] {
  const tiles: Point[] = [];
  for (let row = y + margin; row < y + height - margin; row += stride)
    for (let column = x + margin; column < x + width - margin; column += stride) tiles.push({ x: column, y: row });
  return tiles;
}

const crate = prop({ name: 'crate', width: 1.2, height: 1.2, pickable: true, damage: 8 });
const block = prop({ name: 'block', width: 1.2, height: 1.2, mode: 'static', breaks: {} });

/** Actors within this many tiles of the hero keep running. It is a little more than the playground shows. */
const AWAKE_WITHIN = { across: 18, down: 12 };
const MAX_SEED = 0x7fff_ffff;

/** Stops time far from the hero. Otherwise the wolves and the sun would clear the floor before he arrived. */
function freezeDistantActors({ actors, hero }: World): void {
  for (const actor of actors) {
    const isNear = Math.abs(actor.x - hero.x) < AWAKE_WITHIN.across && Math.abs(actor.y - hero.y) < AWAKE_WITHIN.down;
    actor.timeScale = isNear || actor.health === 0 ? 1 : 0;
  }
}

function stairsIn(level: Level): Point | undefined {
  return level.terrains?.some(({ name }) => name === 'stairs') ? findTiles(level, 'stairs')[0] : undefined;
}

function isStairs(level: Level, { x, y }: Point): boolean {
  return tileAt(level, x, y) === 'stairs';
}

/** Generated floors that hold the whole top-down cast. The hero wins by reaching the stairs of the last floor. */
export const dungeon: Scene = scene({
  name: 'dungeon',
  about: 'Three generated floors, each harder than the last.',
  perspective: 'top-down',
  hero: topDownHero,
  cast: field.cast,
  terrain: { ...field.terrain, [STAIRS]: 'stairs' },
  physics: physics({ cast: { c: crate, X: block } }),
  tuning: { ...floorTuning, ...field.tuning, floors: tunable(3, { min: 1, max: 99, integer: true }) },
  // `plan` keeps the tunables from the start, when bad values could still be refused. Every later floor uses them.
  memory: { floor: 1, escaped: false, plan: slot<FloorTuning | null>(null) },
  level: ({ seed, tuning, random }) => populateFloor(generateFloor(seed, tuning), 1, random),
  start: ({ world, tuning, memory }) => {
    world.sky = { hour: 12, dayLength: 0, raining: false };
    memory.plan = pickFloorTuning(tuning);
  },
  step: ({ world, tuning, memory, random }) => {
    const { hero } = world;
    freezeDistantActors(world);
    if (world.outcome || !isStairs(world.level, hero)) return;
    memory.escaped = memory.floor >= tuning.floors;
    if (memory.escaped) return;
    memory.floor++;
    hero.health = hero.maxHealth;
    hero.sound('stairs');
    world.changeLevel(
      populateFloor(generateFloor(random.integer(0, MAX_SEED), memory.plan ?? tuning), memory.floor, random),
    );
  },
  outcome: ({ world, memory }) => {
    if (memory.escaped) return 'won';
    return world.hero.health === 0 ? 'lost' : undefined;
  },
  waypoint: ({ world }) => stairsIn(world.level),
  caption: ({ tuning, memory }) => `Floor ${memory.floor} of ${tuning.floors}`,
});
