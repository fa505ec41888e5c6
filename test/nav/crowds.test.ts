// Crowds of every sort of walker get through random doors and corridors.
import { brainsFor, slot } from 'foekit';
import { chaser, goalMemory, meleeGoal } from 'foekit/bestiary';
import { steer } from 'foekit/body';
import { parseLevel } from 'foekit/level';
import { distanceField, travel } from 'foekit/nav';
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { RandomStream } from '../../src/core/index.js';
import { throughJson } from '../support/brains.js';
import { sized } from '../support/size.js';
import { doing, ofKind, steps, until } from '../support/worlds.js';

const ROOM = 10;
const SPEED = 4;
const statue = creature({ name: 'statue', width: 0.5, height: 1, health: 1e6 });

/**
 * Two rooms, joined by a passage that is just wide enough. The passage may turn twice, and may run along the level's
 * edge. The plan is mirrored and turned at random, and `place` and `along` convert to and from it.
 */
function randomRooms(random, span) {
  const length = random.pick([1, 1, 2, 5, 7]);
  const total = 2 * ROOM + length;
  const [isMirrored, isTurned] = [random.chance(0.5), random.chance(0.5)];
  const mirror = (x) => (isMirrored ? total - x : x);
  const place = (x, y) => (isTurned ? { x: y, y: mirror(x) } : { x: mirror(x), y });
  const entrance = random.integer(0, ROOM - span);
  const exit = length >= 5 && random.chance(0.5) ? random.integer(0, ROOM - span) : entrance;
  const isOpen = (x, y) => {
    const from = x < 2 ? entrance : x >= 2 + span ? exit : Math.min(entrance, exit);
    const to = x < 2 ? entrance : x >= 2 + span ? exit : Math.max(entrance, exit);
    return y >= from && y < to + span;
  };
  const rows = Array.from({ length: isTurned ? total : ROOM }, () => Array(isTurned ? ROOM : total).fill('.'));
  for (let x = 0; x < length; x++)
    for (let y = 0; y < ROOM; y++) {
      const tile = place(ROOM + x + 0.5, y + 0.5);
      if (!isOpen(x, y)) rows[Math.floor(tile.y)][Math.floor(tile.x)] = '#';
    }
  const level = parseLevel(rows.map((row) => row.join('')).join('\n'));
  return { level, total, place, along: ({ x, y }) => mirror(isTurned ? y : x) };
}

/** Each returns a brain that walks to the point that `goalOf` gives for its body. */
const WALKERS = {
  steer({ level, width, goals, goalOf, random }) {
    const fields = new Map(goals.map((goal) => [goal, distanceField(level, [goal], { width })]));
    const [room, weight, wallWeight] = [
      width + random.pick([0.1, 0.4, 0.8]),
      random.pick([1, 3, 5]),
      random.pick([0, 2]),
    ];
    const update = ({ body, dt }) =>
      steer(body, { speed: SPEED, acceleration: 24 }, dt)
        .seek(fields.get(goalOf(body)).nextFrom(body) ?? goalOf(body))
        .separate(
          body.within(room).filter(({ kind }) => kind === body.kind),
          room,
          weight,
        )
        .avoidWalls(level, 0.6, wallWeight)
        .go();
    return doing({ update });
  },
  travel({ goalOf }) {
    const update = ({ body, memory, dt }) => {
      memory.trip = travel(body, memory.trip, goalOf(body), { speed: SPEED }, dt);
    };
    return doing({ update }, { memory: { trip: slot(null) } });
  },
  /** This body says nothing of what blocks it, as in another engine. */
  hosted({ level, width, goalOf }) {
    const update = ({ body, memory, dt }) => {
      const plain = { x: body.x, y: body.y, width, level, perspective: 'top-down', move: (x, y) => body.move(x, y) };
      memory.trip = travel(plain, memory.trip, goalOf(body), { speed: SPEED }, dt);
    };
    return doing({ update }, { memory: { trip: slot(null) } });
  },
  goals({ goalOf }) {
    const { goalSelector } = brainsFor()({ name: 'dummy', memory: goalMemory });
    const remember = ({ body, memory }) =>
      Object.assign(memory, { target: -1, lastSeen: { ...goalOf(body), time: 0 } });
    return goalSelector({
      goals: {
        remember: { priority: 1, update: remember },
        melee: meleeGoal({ priority: 2, speed: SPEED, damage: 0 }),
      },
    });
  },
};

async function randomCrowd(walker, seed, { blocks, opposing, most = 16 }) {
  const random = new RandomStream(seed);
  const width = random.pick([0.4, 0.5, 0.6, 0.8, 0.9, 0.95, 1.4]);
  const span = Math.ceil(width);
  const { level, total, place, along } = randomRooms(random, span);
  const goals = [total - 1, 1].map((x) => place(x, random.integer(2, ROOM - 1)));
  const sideOf = ({ id }) => (opposing ? id % 2 : 0);
  const goalOf = (body) => goals[sideOf(body)];
  const kind = WALKERS[walker]
    ? creature({ brain: WALKERS[walker]({ level, width, goals, goalOf, random }), width, height: 1, health: 1 })
    : chaser.variant({ width });
  const spawns = [
    { type: '@', x: 0.5, y: 1 },
    { type: 'c', x: 3, y: 3 },
  ];
  const world = await scene({
    name: 'rooms',
    perspective: 'top-down',
    level: { ...level, spawns },
    hero: statue,
    cast: { c: kind },
    layers: { foe: { foe: blocks } },
    outcome: () => undefined,
  }).start();
  world.actors[1].remove();
  world.hero.teleport(goals[0].x, goals[0].y);

  const spots = [];
  for (let x = 0; x < ROOM - 2; x += span)
    for (let y = 0; y < ROOM; y += span) spots.push([x + span / 2, y + span / 2]);
  for (let count = random.integer(2, most); count > 0; count--) {
    const [[x, y]] = spots.splice(random.integer(0, spots.length - 1), 1);
    const body = world.spawn(kind.name, place(x, y));
    const start = place(sideOf(body) ? total - x : x, y);
    body.teleport(start.x, start.y);
  }
  const isThrough = (body) => (sideOf(body) ? along(body) < ROOM - 3 : along(body) > total - ROOM + 3);
  /** Plays until all are through, taking each away as it arrives, and returns those that are left. */
  const play = (seconds) => {
    for (let tick = 0; tick < seconds * 60 && world.actors.length > 1; tick++) {
      world.step();
      for (const body of ofKind(world, kind.name)) if (isThrough(body)) body.remove();
    }
    return ofKind(world, kind.name);
  };
  return { world, play };
}

const seeds = (quick, full) => Array.from({ length: sized(quick, full) }, (_, i) => i + 1);

describe.each([
  ['chaser', false, false],
  ['chaser', true, false],
  ['steer', false, false],
  ['steer', false, true],
  ['steer', true, false],
  ['steer', true, true],
  ['travel', true, false],
  ['travel', true, true],
  ['goals', true, false],
  ['goals', true, true],
])('%s, blocking: %s, opposing: %s', (walker, blocks, opposing) => {
  test.each(seeds(3, 60))('all get through the passage of seed %i', async (seed) => {
    const { play } = await randomCrowd(walker, seed, { blocks, opposing });
    expect(play(120).map(({ x, y }) => [x, y])).toEqual([]);
  });
});

test('wide bodies that can pass through each other do not push each other to and fro in a corridor', async () => {
  const { play } = await randomCrowd('steer', 130, { blocks: false, opposing: true });
  expect(play(120).map(({ x, y }) => [x, y])).toEqual([]);
});

test.each([7, 130])('wide bodies that block each other back out of a corridor: seed %i', async (seed) => {
  const { play } = await randomCrowd('steer', seed, { blocks: true, opposing: true });
  expect(play(60).map(({ x, y }) => [x, y])).toEqual([]);
});

test('two wide bodies of another engine that meet in a corridor both get out of it', () => {
  const [wall, open] = ['.....###########.....', '.....................'];
  const level = parseLevel([wall, wall, open, open, wall, wall].join('\n'));
  let bodies = [8.5, 12.1].map((x, i) => {
    const body = { level, perspective: 'top-down', x, y: 3, vx: 0, vy: 0, width: 1.4, goal: { x: [20, 1][i], y: 3 } };
    return Object.assign(body, { move: (vx, vy) => Object.assign(body, { vx, vy }) });
  });
  for (let tick = 0; tick < 900; tick++) {
    for (const body of bodies)
      steer(body, { speed: SPEED, acceleration: 24 }, 1 / 60)
        .seek(body.goal)
        .separate(bodies, 1.5, 3)
        .go();
    for (const body of bodies) Object.assign(body, { x: body.x + body.vx / 60, y: body.y + body.vy / 60 });
    bodies = bodies.filter(({ x, goal }) => Math.abs(x - goal.x) > 2);
  }
  expect(bodies).toEqual([]);
});

test.each([4, 7, 11])('a traveller in a queue that is moving is never stranded: seed %i', async (seed) => {
  const { world, play } = await randomCrowd('travel', seed, { blocks: true, opposing: true, most: 20 });
  while (world.actors.length > 1) {
    expect(play(1 / 60).filter(({ brain }) => brain.memory.trip.status === 'stranded')).toHaveLength(0);
    expect(world.tick).toBeLessThan(3600);
  }
});

describe('opposing crowds of travellers', () => {
  const PLANS = {
    'two doors and a shaft': ['#.#', '#.#', '..#', '#.#', '#..', '#.#'],
    'a slanting passage': ['###.', '..#.', '#..#', '##..', '###.', '###.'],
  };

  test.each([
    ['two doors and a shaft', 0.8, 14, 24],
    ['two doors and a shaft', 0.95, 6, 24],
    ['a slanting passage', 0.95, 8, 20],
    ['a slanting passage', 0.95, 4, 20],
    ['a slanting passage', 0.95, 4, 14],
    ['a slanting passage', 0.9, 1, 12],
  ])('get through %s when %f wide, at speed %i, %i strong', async (plan, width, speed, count) => {
    const goesLeft = ({ id }) => id % 2 === 1;
    const update = ({ body, memory, dt }) => {
      memory.trip = travel(body, memory.trip, { x: goesLeft(body) ? 0.5 : 20.5, y: 2.5 }, { speed }, dt);
    };
    const rows = PLANS[plan].map((row, y) => `${`.......${row}`.padEnd(15, '.')}${['c', '', '.....@'][y] ?? ''}`);
    const world = await scene({
      name: 'rooms',
      perspective: 'top-down',
      level: rows.join('\n'),
      hero: statue,
      cast: {
        c: creature({ brain: doing({ update }, { memory: { trip: slot(null) } }), width, height: 1, health: 1 }),
      },
      layers: { foe: { foe: true } },
      outcome: () => undefined,
    }).start();
    ofKind(world, 'dummy')[0].remove();
    for (let i = 0; i < count; i++) {
      const body = world.spawn('dummy', { x: 3, y: 3 });
      const x = Math.floor(i / 6) + 0.5;
      body.teleport(goesLeft(body) ? 19 - x : x, (i % 6) + 0.5);
    }
    while (world.actors.length > 1 && world.tick < 3600) {
      world.step();
      for (const body of ofKind(world, 'dummy')) if (goesLeft(body) ? body.x < 3 : body.x > 14) body.remove();
    }
    expect(ofKind(world, 'dummy').map(({ x, y }) => [x, y])).toEqual([]);
  });
});

test.each(seeds(4, 60))('bodies of another engine get through or say that they are blocked: seed %i', async (seed) => {
  const { play } = await randomCrowd('hosted', seed, { blocks: true, opposing: seed % 2 === 0, most: 8 });
  for (const { brain } of play(90)) expect(brain.memory.trip).toMatchObject({ status: 'stranded', reason: 'blocked' });
});

test.each(['travel', 'hosted', 'goals'])('a jam of %s walkers goes on alike after a save', async (walker) => {
  const { world } = await randomCrowd(walker, 2, { blocks: true, opposing: true });
  steps(world, 200);
  const again = await world.scene.restore(throughJson(world.save()));
  for (const each of [world, again]) steps(each, 150);
  expect(again.hash()).toBe(world.hash());
});

describe('chasers', () => {
  const start = (level) =>
    scene({ name: 'yard', perspective: 'top-down', level, hero: statue, cast: { c: chaser } }).start();

  test('that stand in a symmetric block get through a door in its middle', async () => {
    const wall = '....#............';
    const world = await start([wall, 'ccc.#', 'ccc..........@...', 'ccc.#', wall].join('\n'));
    until(world, () => ofKind(world, 'chaser').every(({ x }) => x > 5), {}, 900);
  });

  test('do not catch on a corner past which they can just see the hero', async () => {
    const world = await start('.....#...\n.....#...\n.@.....c.\n.........');
    world.hero.teleport(1.8, 2.1);
    world.actors[1].teleport(6.3, 2.1);
    until(world, () => world.hero.health < 1e6, {}, 300);
  });

  test('stand still at a wall that they cannot get round', async () => {
    const world = await start('c..#..@');
    steps(world, 120);
    expect(world.actors[1]).toMatchObject({ x: expect.closeTo(2.75, 1), vx: 0, vy: 0 });
  });
});
