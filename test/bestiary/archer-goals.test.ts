import { archerBrain, items } from 'foekit/bestiary';
import { distanceBetween } from 'foekit/body';
import { tileAt } from 'foekit/level';
import { archer as archerScene } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { field, isAbout, ROOTED } from '../support/field.js';
import { ofKind, steps, until, viewOf } from '../support/worlds.js';

const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const groundOf = ({ level, x, y }) => tileAt(level, x, y);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('it runs two selectors, targets first, 10 times a second, with these goals', async () => {
  const selectors = archerBrain.describe().root.states[0].states.flatMap(({ run }) => run ?? []);
  expect(
    selectors.map(({ rethink, goals }) => [
      rethink.min,
      goals.map(({ name, priority, holds }) => `${priority} ${name} ${holds}`.trim()),
    ]),
  ).toEqual([
    [0.1, ['1 retaliate target', '2 targetHero target', '3 targetGolem target', '3 targetTurtle target']],
    [
      0.1,
      [
        '2 restrictSun',
        '3 fleeSun move',
        '3 avoidWolf move',
        '4 bow move,look',
        '4 melee move,look',
        '5 stroll move',
        '6 lookAtHero look',
        '6 lookAround move,look',
      ],
    ],
  ]);
  const { archer, hero, heroAt, reach, ticksOf } = await field();
  heroAt(10);
  reach('bow');
  expect(ticksOf('start', 'bow')).toEqual(ticksOf('start', 'targetHero'));
  expect([viewOf(archer), viewOf(hero)]).toMatchObject([
    { width: 0.6, height: 1.99, health: 20, tags: expect.arrayContaining(['undead']) },
    { width: 0.6, height: 1.8 },
  ]);
});

describe('targets', () => {
  test('the hero is noticed in 0.5 s on average', async () => {
    const waits = [];
    for (let seed = 0; seed < 200; seed++) {
      const { heroAt, reach } = await field({ seed });
      heroAt(15.9);
      waits.push(reach('targetHero') / 60);
    }
    expect(Math.abs(mean(waits) - 0.5)).toBeLessThan(0.12);
  });

  test.each([
    ['beyond 16', ({ heroAt }) => heroAt(16.1), {}],
    ['behind a wall', ({ heroAt, wall }) => [heroAt(5), wall(33, 15, 25)], {}],
    [
      'on peaceful, even if he strikes',
      ({ heroAt, archer, hero }) => [heroAt(5), archer.hurt({ attack: 'test', damage: 1, by: hero })],
      { difficulty: 'peaceful' },
    ],
  ])('but not %s', async (_, arrange, set) => {
    const stage = await field({ set });
    arrange(stage);
    steps(stage.world, 600);
    expect([stage.ticksOf('start', 'targetHero'), stage.ticksOf('start', 'retaliate')]).toEqual([[], []]);
  });

  test.each([
    ['targetHero', 180],
    ['retaliate', 900],
  ])('%s forgets after %i ticks unseen', async (goal, ticks) => {
    const { archer, hero, heroAt, reach, leave, wall } = await field({ set: ROOTED });
    heroAt(5);
    if (goal === 'retaliate') archer.hurt({ attack: 'test', damage: 1, by: hero });
    reach(goal);
    wall(33, 0, 40);
    expect(Math.abs(leave(goal) - ticks)).toBeLessThanOrEqual(1);
  });

  test('the hero outranks a golem, and whoever last hurt it outranks both, another archer too', async () => {
    const { world, archer, hero, heroAt, reach, add } = await field({ set: ROOTED });
    const [near] = [add('golem', -6), add('golem', -9, 3)];
    reach('targetGolem');
    expect(archer.brain.memory.target).toBe(near.id);
    heroAt(12);
    reach('targetHero');
    for (const attacker of [add('archer', 0, 5), hero]) {
      until(world, () => archer.hurt({ attack: 'test', damage: 1, by: attacker }));
      steps(world, 7);
      expect(archer.brain.is('retaliate')).toBe(true);
      expect(archer.brain.memory.target).toEqual(attacker.id);
    }
  });

  test.each([
    ['youngTurtle', 5, true],
    ['youngTurtle', -5, false],
    ['turtle', 5, false],
  ])('a %s at %i is hunted: %s', async (kind, dx, hunted) => {
    const { world, add, ticksOf } = await field({ paint: (x) => (x < 28 ? '~' : undefined) });
    add(kind, dx);
    steps(world, 400);
    expect(ticksOf('start', 'targetTurtle').length > 0).toBe(hunted);
  });

  test.each([
    ['dies', ({ hero }) => hero.hurt({ attack: 'test', damage: 1e7 })],
    ['goes beyond 16', ({ heroAt }) => heroAt(16.2)],
  ])('one that %s is dropped', async (_, happen) => {
    const stage = await field({ set: ROOTED });
    stage.heroAt(10);
    stage.reach('bow');
    happen(stage);
    expect(stage.leave('targetHero')).toBe(1);
    expect(stage.archer.brain.is('bow')).toBe(false);
    expect(stage.archer.has('aggressive')).toBe(false);
  });

  test('a chaser goes to where it last saw its target, and then gives up', async () => {
    const { world, archer, hero, reach, leave, wall } = await field();
    wall(38, 21, 30);
    archer.unequip('mainHand');
    hero.teleport(36.5, 20.5);
    reach('melee');
    hero.teleport(39.5, 27.5);
    steps(world, 120);
    expect(archer.x).toEqual(expect.closeTo(36.5, 5));
    expect(archer.y).toEqual(expect.closeTo(20.5, 5));
    expect(archer.brain.is('melee')).toBe(true);
    expect(world.gizmos()).toMatchObject([{ label: 'last seen', centre: { x: 36.5 } }]);
    expect(leave('melee') <= 61).toBe(true);
    expect(hero.health).toEqual(1e6);
  });
});

describe('bow or melee', () => {
  test.each([
    ['mainHand', 'bow'],
    ['offHand', 'bow'],
    [undefined, 'melee'],
  ])('with the bow in %s it has %s, also after a load', async (hand, goal) => {
    const { world, archer, heroAt } = await field();
    archer.unequip('mainHand');
    if (hand) archer.equip(items.bow, hand);
    heroAt(10);
    for (const each of [await archerScene.restore(world.save()), world]) {
      const seen = new Set();
      for (let i = 0; i < 300; i++) for (const name of each.step() && each.actors[1].brain.states) seen.add(name);
      expect(['bow', 'melee'].filter((name) => seen.has(name))).toEqual([goal]);
    }
  });

  test('losing the bow in mid-draw ends the draw at once, with no arrow', async () => {
    const { world, archer, heroAt, reach, leave } = await field();
    heroAt(10);
    reach('draw');
    steps(world, 59);
    archer.unequip('mainHand');
    expect(leave('bow')).toBe(1);
    expect(viewOf(archer).telegraph).toBe(null);
    steps(world, 6);
    expect(archer.brain.is('melee')).toBe(true);
    expect(ofKind(world, 'arrow')).toEqual([]);
    archer.equip(items.bow);
    expect(leave('melee')).toBe(1);
    expect(reach('bow') <= 6).toBe(true);
  });

  test('melee chases at 3.9 round walls, and hits for 2 within 1.4, once a second', async () => {
    const { world, archer, hero, heroAt, reach, entries } = await field();
    archer.unequip('mainHand');
    heroAt(8);
    reach('melee');
    world.step();
    expect(speedOf(archer)).toEqual(expect.closeTo(3.9, 9));
    expect(viewOf(archer).statuses).toEqual(['aggressive']);
    until(world, () => hero.health < 1e6);
    expect(distanceBetween(archer, hero)).toBeGreaterThan(1.25);
    expect(distanceBetween(archer, hero)).toBeLessThanOrEqual(1.4);
    steps(world, 130);
    const hits = entries.filter(({ event }) => event === 'hit');
    expect(hits.map(({ tick, damage, name }) => [tick - hits[0].tick, damage, name])).toEqual(
      [0, 60, 120].map((tick) => [tick, 2, 'melee']),
    );
  });
});

describe('the bow', () => {
  test('it closes in for 1 s of sight, then circles at 1.9, facing its target', async () => {
    const { world, archer, hero, heroAt, reach } = await field();
    heroAt(14);
    reach('bow');
    world.step();
    expect(archer.vx).toEqual(expect.closeTo(2.7, 9));
    expect(viewOf(archer).statuses).toEqual(['aggressive']);
    expect(reach('circle')).toBe(59);
    steps(world, 100);
    expect(speedOf(archer)).toBeCloseTo(1.9, 9);
    expect(archer.gaze.y).toBeCloseTo((hero.y - archer.y) / distanceBetween(archer, hero), 2);
  });

  test('beyond 15 it goes on closing in, and shoots meanwhile', async () => {
    const { world, archer, heroAt, reach, ticksOf } = await field();
    heroAt(15.5);
    reach('bow');
    for (let i = 0; i < 200; i++) [heroAt(15.5), world.step()];
    expect(archer.brain.is('approach')).toBe(true);
    expect(ticksOf('enter', 'circle')).toEqual([]);
    expect(ticksOf('spawn', 'arrow').length).toBe(1);
  });

  test.each([
    [13.2, 1],
    [7.3, -1],
  ])('at %d it always edges the way of %i', async (distance, way) => {
    const { world, archer, heroAt, reach } = await field();
    heroAt(distance);
    reach('circle');
    for (let i = 0; i < 600; i++) {
      archer.teleport(30, 20);
      heroAt(distance);
      world.step();
      expect(Math.sign(archer.vx)).toBe(way);
    }
  });

  test('each second it changes side at 30%, and apart from that, nearer or farther', async () => {
    const { world, archer, heroAt, reach } = await field();
    heroAt(10);
    reach('circle');
    const ways = [];
    for (let i = 0; i < 60 * 1500; i++) {
      archer.teleport(30, 20);
      heroAt(10);
      world.step();
      if (i % 60 === 30) ways.push([archer.vx > 0, archer.vy > 0]);
    }
    const changes = (...axes) =>
      ways.slice(1).filter((way, i) => axes.every((axis) => way[axis] !== ways[i][axis])).length;
    expect([
      isAbout(changes(0), 1499, 0.3),
      isAbout(changes(1), 1499, 0.3),
      isAbout(changes(0, 1), 1499, 0.09),
    ]).toEqual([true, true, true]);
  });

  test.each([
    ['hard', 120],
    ['normal', 180],
    ['easy', 180],
  ])('on %s it draws for 1 s and shoots every %i ticks', async (difficulty, period) => {
    const { world, heroAt, ticksOf } = await field({ set: { difficulty } });
    heroAt(10);
    until(world, () => ticksOf('spawn', 'arrow').length === 3);
    expect(ticksOf('spawn', 'arrow').map((tick) => tick - ticksOf('enter', 'draw')[0])).toEqual([
      60,
      60 + period,
      60 + 2 * period,
    ]);
  });

  test('it holds its shot while it cannot see, and lowers the bow after 3 s', async () => {
    const { archer, hero, heroAt, reach, leave, wall, ticksOf } = await field({ set: ROOTED });
    heroAt(8);
    archer.hurt({ attack: 'test', damage: 1, by: hero });
    reach('draw');
    wall(34, 0, 40);
    expect(leave('draw')).toBe(180);
    expect(archer.brain.is('bow')).toBe(true);
    expect(ticksOf('spawn', 'arrow')).toEqual([]);
  });
});

describe('getting about', () => {
  const DAY = { timeOfDay: 'day', 'archer.health': 1000 };

  test.each([
    [37, true],
    [42, false],
  ])('burning with no target, it walks to shade at x = %i: %s', async (shadeX, reaches) => {
    const { world, archer, ticksOf } = await field({
      paint: (x, y) => (x >= shadeX ? ':' : x === 34 && y > 17 && y < 24 ? '#' : undefined),
      set: DAY,
    });
    steps(world, 900);
    expect(ticksOf('start', 'fleeSun').length).toEqual(Number(reaches));
    expect(groundOf(archer) === 'shade').toEqual(reaches);
  });

  test.each([
    ['a target', ({ heroAt, reach }) => [heroAt(-8), reach('bow')]],
    ['a helmet', ({ archer }) => archer.equip(items.pumpkin)],
  ])('with %s it does not', async (_, arrange) => {
    const stage = await field({ paint: (x) => (x >= 37 ? ':' : undefined), set: { 'archer.health': 1000 } });
    arrange(stage);
    stage.archer.afflict({ name: 'burning' });
    stage.world.step({}, [{ set: { timeOfDay: 'day' } }]);
    steps(stage.world, 200);
    expect(stage.ticksOf('start', 'fleeSun')).toEqual([]);
  });

  test.each([
    ['strolling', { ...DAY, 'archer.stroll.every': 0.5 }, () => {}, true],
    ['chasing', DAY, ({ archer, heroAt }) => [archer.unequip('mainHand'), heroAt(9, 2)], true],
    ['circling', DAY, ({ heroAt }) => heroAt(6), true],
    ['chasing at night', {}, ({ archer, heroAt }) => [archer.unequip('mainHand'), heroAt(9)], false],
    [
      'chasing in a helmet',
      DAY,
      ({ archer, heroAt }) => [archer.equip(items.pumpkin, 'head'), archer.unequip('mainHand'), heroAt(9)],
      false,
    ],
  ])('in shade, %s, it stays in', async (_, set, arrange, stays) => {
    const stage = await field({
      paint: (x, y) => (Math.abs(x - 30) < 3 && Math.abs(y - 20) < 3 ? ':' : undefined),
      set,
    });
    arrange(stage);
    const grounds = new Set();
    let walked = 0;
    for (let i = 0; i < 1200; i++) {
      stage.world.step();
      grounds.add(groundOf(stage.archer));
      walked += speedOf(stage.archer) / 60;
    }
    expect(grounds.size === 1).toEqual(stays);
    expect(walked > 1).toBe(true);
  });

  test('it leaves a fight to run from a wolf within 6, at 3.9 until that is beyond 7', async () => {
    const { world, archer, heroAt, reach, add, entries } = await field();
    heroAt(0, 10);
    reach('draw');
    const wolf = add('wolf', 4);
    expect(reach('avoidWolf')).toBeLessThanOrEqual(6);
    expect(entries.find(({ event, name }) => event === 'stop' && name === 'bow').reason).toBe('interrupted');
    const paces = new Set();
    while (archer.brain.is('avoidWolf')) {
      const distance = distanceBetween(archer, wolf);
      world.step();
      paces.add(`${distance <= 7 ? 'near' : 'far'} ${speedOf(archer).toFixed(1)}`);
    }
    expect([...paces]).toEqual(expect.arrayContaining(['near 3.9', 'far 2.7']));
    expect(paces.has('far 3.9')).toBe(false);
    expect(distanceBetween(archer, wolf) > 7).toBe(true);
  });

  test.each([
    ['beyond 6', ({ add }) => add('wolf', 6.2)],
    ['out of sight', ({ add, wall }) => [add('wolf', 4), wall(32, 10, 30)]],
    [
      'with nowhere to run',
      ({ add, wall }) => [
        add('wolf', 4),
        wall(29, 19, 21),
        ...[30, 31, 32].flatMap((x) => [wall(x, 19, 19), wall(x, 21, 21)]),
      ],
    ],
  ])('but not from one %s', async (_, arrange) => {
    const stage = await field();
    arrange(stage);
    steps(stage.world, 120);
    expect(stage.ticksOf('start', 'avoidWolf')).toEqual([]);
  });

  test('it strolls on average every 6 s, at 2.7, to dry land within 10, round water', async () => {
    const { world, archer, entries } = await field({
      paint: (x, y) => (x % 7 > 3 && y % 9 > 3 ? '~' : undefined),
      set: { 'archer.stroll.every': 6, difficulty: 'peaceful' },
    });
    let fastest = 0;
    for (let i = 0; i < 150_000; i++) {
      world.step();
      fastest = Math.max(fastest, speedOf(archer));
      if (groundOf(archer) !== 'empty') throw new Error(`wet at tick ${i}`);
    }
    const [starts, stops] = ['start', 'stop'].map((event) =>
      entries.filter((entry) => entry.event === event && entry.name === 'stroll'),
    );
    const walks = stops.map((stop, i) => distanceBetween(starts[i], stop));
    expect(fastest).toEqual(expect.closeTo(2.7, 9));
    expect(Math.max(...walks) <= 10).toBe(true);
    expect(mean(walks) > 4).toBe(true);
    expect(Math.abs(mean(starts.slice(1).map(({ tick }, i) => tick - stops[i].tick)) / 60 - 6)).toBeLessThan(1.2);
  });

  test('a wall that appears on its route is walked round', async () => {
    const { world, archer, reach, wall } = await field({ paint: (x) => (x >= 38 ? ':' : undefined), set: DAY });
    reach('fleeSun');
    wall(35, 17, 23);
    until(world, () => groundOf(archer) === 'shade', {}, 400);
    expect(archer.x).toBeGreaterThanOrEqual(38);
  });

  test.each([
    ['lookAtHero', 7.9, 2, 4],
    ['lookAround', 8.1, 1, 2],
  ])('%s, with the hero at %d, starts at 2% a rethink and lasts %i to %i s', async (goal, dx, shortest, longest) => {
    const { world, archer, heroAt, ticksOf, reach } = await field({ set: { difficulty: 'peaceful' } });
    heroAt(0, dx);
    steps(world, 200_000);
    const lengthsOf = (name) => ticksOf('stop', name).map((tick, i) => (tick - ticksOf('start', name)[i]) / 60);
    const lengths = lengthsOf(goal);
    const busy = [...lengthsOf('lookAtHero'), ...lengthsOf('lookAround')];
    const rethinks = (200_000 / 60 - mean(busy) * busy.length) * 10;
    expect(isAbout(lengths.length, rethinks, 0.02)).toBe(true);
    expect([Math.min(...lengths), Math.max(...lengths)]).toEqual([
      expect.closeTo(shortest, 0.8),
      expect.closeTo(longest, 0.8),
    ]);
    expect(ticksOf('start', 'lookAtHero').length > 0).toBe(goal === 'lookAtHero');
    reach(goal);
    world.step();
    expect(archer.gaze.y === 1).toBe(goal === 'lookAtHero');
  });
});

describe('its neighbours', () => {
  test.each([
    ['wolf', 'bite'],
    ['golem', 'slam'],
  ])('a %s hunts it down', async (kind, attack) => {
    const { world, archer, add, entries } = await field({ set: { ...ROOTED, [`${kind}.health`]: 100 } });
    add(kind, 7, 0, true);
    until(world, () => world.outcome);
    expect(world.outcome).toBe('won');
    expect(entries.findLast(({ event, actor }) => event === 'hit' && actor === archer.id).name).toEqual(attack);
  });

  test('a golem goes the long way round a gap that is too narrow for it', async () => {
    const { world, archer, add, wall } = await field({ set: { 'archer.ai': false } });
    wall(33, 17, 19);
    wall(33, 21, 23);
    const golem = add('golem', 6, 0, true);
    archer.teleport(30.5, 20.5);
    until(world, () => golem.brain.is('melee'));
    golem.brain.tune({ speed: 6 });
    let detour = 0;
    until(
      world,
      () => {
        detour = Math.max(detour, Math.abs(golem.y - 20.5));
        return archer.health < 20;
      },
      {},
      400,
    );
    expect(detour).toBeGreaterThan(3);
  });

  test.each(['blaster', 'spider'])('a %s comes for the hero', async (kind) => {
    const { world, hero, entries } = await field();
    const foe = world.spawn(kind, { x: 8, y: 3 });
    until(world, () => hero.health < 1e6);
    expect(entries.find(({ event }) => event === 'hit').name).toBe(kind === 'blaster' ? 'blast' : 'bite');
    expect(world.actor(foe.id) === undefined).toBe(kind === 'blaster');
  });

  test('a turtle backs away from it', async () => {
    const { world, archer, add } = await field();
    const turtle = add('turtle', 2, 0, true);
    steps(world, 200);
    expect(distanceBetween(archer, turtle)).toBeGreaterThan(4);
  });
});

test('the top-down hero has 20 health, runs at 5.6 any way, rolls, and slashes for 5, and a hit gives 0.5 s', async () => {
  const { world, hero, archer, heroAt, ticksOf } = await field({
    set: {
      'hero.health': undefined,
      'archer.ai': false,
      'archer.knockback': 0,
      'hero.slashEvery': 0,
      'hero.slashTime': 0.15,
    },
  });
  steps(world, 60, { right: true, down: true });
  expect(hero.health).toBe(20);
  expect(distanceBetween(hero, { x: 1.5, y: 1.5 })).toEqual(expect.closeTo(5.6, 9));
  world.step({ roll: true });
  expect(hero.hurt({ attack: 'test', damage: 1 })).toBe(false);
  expect(speedOf(hero) > 10).toBe(true);
  steps(world, 120, { up: true });
  expect(hero.y).toBeCloseTo(0.3, 9);
  heroAt(0, -2);
  steps(world, 20, { slash: true, aimUp: true });
  expect(archer.health).toBe(20);
  steps(world, 45, { slash: true, aimDown: true });
  expect(archer.health).toBe(10);
  expect(ticksOf('hit', 'slash')[1] - ticksOf('hit', 'slash')[0]).toBe(30);
});
