import { brainsFor, slot } from 'foekit';
import { parseLevel } from 'foekit/level';
import { pointsAhead, travel } from 'foekit/nav';
import { creature, scene } from 'foekit/world';

/** Numbers from 0 to 1. */
export function streamOf(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.imul(state ^ (state >>> 15), 0x85ebca6b) / 2 ** 32 + 0.5;
  };
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { next, int, pick: (list) => list[int(0, list.length - 1)] };
}

/** A body, and a level with pits, platforms, one-way tiles, pillars, low ceilings and stray blocks. */
export function randomCourse(seed, width = 32, height = 18) {
  const random = streamOf(seed);
  const { int, pick } = random;
  const rows = Array.from({ length: height }, (_, row) => Array(width).fill(row === height - 1 ? '#' : '.'));
  const fill = (x, y, across, down, letter) => {
    for (const row of rows.slice(y, y + down)) row.fill(letter, x, x + across);
  };
  const times = (tilesEach, act) => Array.from({ length: Math.ceil((width * height) / tilesEach) }, act);
  times(36, () => fill(int(0, width - 2), int(2, height - 3), int(1, 6), 1, pick(['#', '=', '='])));
  times(200, () => fill(int(0, width - 1), int(3, height - 2), int(1, 2), int(1, 4), '#'));
  times(300, () => fill(int(0, width - 4), height - int(3, 5), int(3, 7), 1, '#'));
  times(120, () => fill(int(0, width - 1), int(1, height - 2), 1, 1, '#'));
  for (let x = int(2, 10); x < width; x += int(8, 16)) fill(x, height - 1, int(1, 5), 1, '.');
  const jumper = {
    width: pick([0.4, 0.8, 1, 1, 1.3, 2]),
    height: pick([0.6, 1, 1.5, 1.8, 2, 2.4]),
    speed: 4 + random.next() * 8,
    jumpSpeed: 15 + random.next() * 9,
    gravity: 49 * pick([1, 1, 1, 0.6, 1.4]),
  };
  const level = parseLevel(rows.map((row) => row.join('')).join('\n'));
  return { level, jumper, random, places: placesIn(level, jumper) };
}

/** The middle of each tile of floor that a body has room on. */
function placesIn({ tiles, width, height }, body) {
  const places = [];
  const isFree = (x, y) => {
    for (let column = Math.floor(x - body.width / 2); column < x + body.width / 2; column++)
      for (let row = Math.floor(y - body.height); row < y; row++)
        if (column < 0 || column >= width || tiles[row * width + column] === 1) return false;
    return true;
  };
  for (let y = 0; y < height; y++)
    for (let x = 0.5; x < width; x++) if (tiles[y * width + x - 0.5] > 0 && isFree(x, y)) places.push({ x, y });
  return places;
}

/** A world in which `body` travels to the hero, who floats where he is put, or else to `target`. */
export async function chase(level, from, to, { width, height, ...legs }, target = undefined) {
  const { machine } = brainsFor()({ name: 'chaser', memory: { trip: slot(null) } });
  const update = ({ body, memory, dt }) => {
    memory.trip = travel(body, memory.trip, target ?? body.hero, legs, dt);
  };
  const chaser = creature({
    brain: machine({ initial: 'chase', states: { chase: { update } } }),
    gizmos: ({ body, memory }) => [{ label: 'route', shape: 'line', points: pointsAhead(body, memory.trip, legs) }],
    gravity: (legs.gravity ?? 49) / 49,
    knockback: 14,
    stagger: 0.1,
    health: 1000,
    climbWidth: legs.climbWidth,
    width,
    height,
  });
  const spawns = [
    { type: '@', ...to },
    { type: 'C', ...from },
  ];
  const stage = scene({
    name: 'chase',
    level: { ...(typeof level === 'string' ? parseLevel(level) : level), spawns },
    hero: creature({ name: 'quarry', width: 0.5, height: 0.5, health: 1, gravity: 0 }),
    cast: { C: chaser },
  });
  const world = await stage.start();
  const body = world.actors.find(({ kind }) => kind === 'chaser');
  return { stage, world, body, trip: () => body.brain.memory.trip };
}

/** Steps until the trip is over or time is up, and returns the links in the order that they were used. */
export function finish({ world, trip }, seconds = 30, beforeTick = () => {}) {
  const links = [];
  for (let time = 0; time < seconds; time += world.timeScale / 60) {
    beforeTick();
    world.step();
    if (trip().status !== 'underway') break;
    const link = trip().on ?? trip().link;
    if (link !== links.at(-1)) links.push(link);
  }
  return links;
}
