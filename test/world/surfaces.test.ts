import { hero, patroller, stalker } from 'foekit/bestiary';
import { canClimb, groundAhead, wallAhead } from 'foekit/body';
import { castRay, findTiles, moveBox, tileAt } from 'foekit/level';
import { creature, projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { streamOf } from '../support/platforms.js';
import { depthInGround, levelOf, randomTerrain, SURFACES } from '../support/surfaces.js';

const dart = projectile({ name: 'dart', width: 0.2, height: 0.2, walls: 'stick' });
const dummy = creature({ name: 'dummy', width: 0.8, height: 0.8, health: 10, fires: [dart] });

function sceneOf(rows, surfaces = {}, options = {}) {
  const cast = { D: dummy, P: patroller, S: stalker };
  const level = rows.join('\n');
  return scene({
    name: 'try',
    hero,
    cast,
    surfaces: { ...SURFACES, ...surfaces },
    outcome: () => undefined,
    level,
    ...options,
  });
}

function play(world, ticks, input = {}, afterTick = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    world.step(input);
    afterTick();
  }
}

describe('slopes', () => {
  const hill = ['..............', '..............', '...../#\\......', '@..ab###cd....', '##############'];

  test.each([0.35, 1, 4])(
    'the hero runs over a hill at full speed and never leaves it, at time scale %s',
    async (scale) => {
      const world = await sceneOf(hill).start();
      world.timeScale = scale;
      const ticks = Math.round(96 / scale);
      const heights = [];
      play(world, ticks, { right: true }, () => heights.push(world.hero.onFloor ? world.hero.y : NaN));
      expect([Math.min(...heights), heights.at(-1)]).toEqual([2, 4]);
      expect(world.hero.x).toBeCloseTo(0.5 + (7.5 * ticks * scale) / 60, 0);
    },
  );

  test('a body that stands on a slope does not slide, and rests on its uphill corner', async () => {
    const world = await sceneOf(['.......', '...D...', '@../###', '#######']).start();
    play(world, 120);
    expect(world.actors[1]).toMatchObject({ x: 3.5, y: expect.closeTo(2.1), onFloor: true });
  });

  test('`moveBox` walks a box up a slope and down again', () => {
    const box = { x: 0.5, y: 2, width: 0.8, height: 0.8 };
    const level = levelOf(['.....', '../##', '#####']);
    moveBox(level, box, 4, 0.01);
    expect([box.x, box.y]).toEqual([4.5, 1]);
    moveBox(level, box, -4, 0.01);
    expect([box.x, box.y]).toEqual([0.5, 2]);
  });

  test('rays and shots stop at the face of a slope, and of a sloping ceiling', async () => {
    const level = levelOf(['..t#', '....', '../#', '####']);
    expect(castRay(level, { x: 0, y: 2.75 }, { x: 4, y: 2.75 })).toBeCloseTo(2.25 / 4);
    expect(castRay(level, { x: 0, y: 0.75 }, { x: 4, y: 0.75 })).toBeCloseTo(2.75 / 4);
    expect(castRay(level, { x: 1.5, y: 2.9 }, { x: 2.9, y: 1.5 })).toBe(1);
    const world = await sceneOf(['........', '@D..../#', '########']).start();
    const shot = world.actors[1].fire('dart', { x: 2, y: 1.5, vx: 600 });
    play(world, 2);
    expect(shot.x + 0.1).toBeCloseTo(6 + (2 - shot.y));
  });

  test('a patroller walks over a hill, and turns at a ledge and before a hazard', async () => {
    const world = await sceneOf([
      '@#..............',
      '##..../#\\.......',
      '##.P./###\\..^...',
      '##.#############',
    ]).start({ set: { 'patroller.sight': 0, 'patroller.nearness': 0 } });
    const [, guard] = world.actors;
    const xs = [];
    play(world, 1500, {}, () => xs.push(guard.onFloor ? guard.x : NaN));
    expect([Math.min(...xs), Math.max(...xs), guard.health]).toEqual([
      expect.closeTo(3.4, 1),
      expect.closeTo(11.6, 1),
      3,
    ]);
  });

  test('the probes take a slope for ground, and its upright side for a wall', () => {
    const level = levelOf(['......', '../...', '######']);
    const body = { level, y: 2, width: 0.8, height: 1 };
    expect(wallAhead({ ...body, x: 1.5, facing: 1 }, 1)).toBe(false);
    expect(wallAhead({ ...body, x: 3.5, facing: -1 }, 1)).toBe(true);
    expect(groundAhead({ ...body, x: 2.4, y: 1.2, facing: -1 }, 0.5, 0.2)).toBe(true);
    expect(groundAhead({ ...body, x: 2.7, y: 1, facing: 1 }, 0.5, 0.2)).toBe(false);
  });

  test('`setTile` takes a surface by name', async () => {
    const world = await sceneOf(['....', '@...', '####']).start();
    world.setTile(2, 1, 'slopeUp');
    expect([tileAt(world.level, 2, 1), findTiles(world.level, 'slopeUp')]).toEqual(['slopeUp', [{ x: 2.5, y: 1.5 }]]);
    play(world, 20, { right: true });
    expect(world.hero.y).toBe(1);
  });

  test('without `surfaces`, the letters are not slopes', async () => {
    const plain = scene({ name: 'try', hero, cast: { D: dummy }, level: '@/D\n###' });
    await expect(plain.start()).rejects.toThrow(/no tile or spawn "\/"/);
  });
});

describe('ladders', () => {
  const tower = ['.....', '.....', '##H##', '..H..', '..H..', '..H..', '.@H..', '#####'];
  const atLadder = async (rows = tower) => {
    const world = await sceneOf(rows).start();
    world.hero.teleport(2.2, rows.length - 1);
    return world;
  };

  test('the hero climbs with up through a hole, stands on the top, and climbs back with down', async () => {
    const world = await atLadder();
    play(world, 30, { up: true });
    expect(world.view().actors[0]).toMatchObject({ climbing: true, x: 2.5, states: expect.arrayContaining(['climb']) });
    play(world, 90, { up: true });
    expect(world.hero).toMatchObject({ y: 2, onFloor: true, climbing: false });
    play(world, 90, { down: true });
    expect(world.hero).toMatchObject({ y: 7, onFloor: true, climbing: false });
  });

  test('he hangs still, jumps off, and falls when he is slain', async () => {
    const world = await atLadder(['.....', ...Array(8).fill('..H..'), '.@H..', '#####']);
    play(world, 30, { up: true });
    play(world, 1);
    const { y } = world.hero;
    play(world, 30);
    expect(world.hero.y).toBe(y);
    const hanging = world.snapshot();
    play(world, 5, { jump: true });
    expect(world.hero.climbing).toBe(false);
    expect(world.hero.y).toBeLessThan(y - 1);
    world.rewind(hanging);
    world.hero.health = 0;
    play(world, 60);
    expect(world.hero.y).toBe(10);
  });

  test('a ladder leads up onto a one-way tile, and leaves no hole in a floor that it passes', async () => {
    const world = await atLadder(['.....', '.....', '..=..', '..H..', '..H..', '##H##', '..H..', '.@H..', '#####']);
    play(world, 120, { up: true });
    expect(world.hero.y).toBe(2);
    world.hero.teleport(2.5, 5);
    play(world, 30);
    expect(world.hero).toMatchObject({ y: 5, onFloor: true });
  });

  test('`climb` changes nothing where no ladder leads that way', async () => {
    const world = await atLadder();
    const before = world.hash();
    expect([canClimb(world.hero, -1), canClimb(world.hero, 1), world.hero.climb(5)]).toEqual([true, false, false]);
    expect(world.hash()).toBe(before);
  });

  test.each([
    [
      'a hole in a floor',
      [
        '...........',
        '@..........',
        '#####H#####',
        '.....H.....',
        '.....H.....',
        '.....H.....',
        '.....H.....',
        '.....H.....',
        '.....H...S.',
      ],
    ],
    ['a deep shaft', ['...........', '@..........', ...Array(6).fill('#####H#####'), '.....H.....', '.....H...S.']],
    [
      'a shaft, downward',
      ['...........', '.........S.', ...Array(6).fill('#####H#####'), '.....H.....', '@....H.....'],
    ],
    [
      'a hole beside a wall',
      ['..........#', '@.........#', '#########H#', ...Array(6).fill('.........H#'), '..S......H#'],
    ],
  ])('a stalker follows the hero through %s, and is never in a wall', async (_, rows) => {
    const world = await sceneOf([...rows, '###########']).start({ set: { 'stalker.patience': 60 } });
    const [, hunter] = world.actors;
    hunter.hurt({ attack: 'stone', damage: 1, by: world.hero });
    play(world, 600, {}, () => {
      const { x, y, width, height } = hunter;
      expect(depthInGround([...rows, '###########'], { x, y, width, height })).toBeLessThan(1e-6);
    });
    expect([world.hero.health < 10, hunter.width]).toEqual([true, 1.4]);
  });

  test('a creature does not let go in a hole that only its `climbWidth` fits', async () => {
    const thin = dummy.variant({ width: 1.4, climbWidth: 0.9 });
    const world = await sceneOf(
      ['@....', ...Array(4).fill('##H##'), '..H..', '..HD.', '#####'],
      {},
      { cast: { D: thin } },
    ).start();
    const [, body] = world.actors;
    body.teleport(2.5, 7);
    body.climb(-6);
    play(world, 35);
    body.move(0, 0);
    play(world, 10);
    expect(body).toMatchObject({ climbing: true, width: 0.9, x: 2.5, y: expect.closeTo(3.5) });
  });

  test('a stalker climbs after the hero', async () => {
    const shaft = Array(7).fill('.....H.....');
    const world = await sceneOf([
      '...........',
      '@..........',
      '=====H=====',
      ...shaft,
      '.....H...S.',
      '###########',
    ]).start();
    let climbed = false;
    play(world, 400, {}, () => (climbed ||= world.actors[1].climbing));
    expect([climbed, world.hero.health < 10]).toEqual([true, true]);
  });

  test.each(['##########', '###..H.###'])('a stalker strikes a hero who hangs on a ladder above %s', async (ground) => {
    const world = await sceneOf(['..........', ...Array(6).fill('.....H....'), '.@...H..S.', ground]).start();
    world.hero.teleport(5.5, 4);
    world.step({ up: true });
    play(world, 600);
    expect(world.hero.climbing).toBe(true);
    expect(world.hero.health).toBeLessThan(9);
    expect(world.actors[1].health).toBe(4);
  });

  test('a creature lets go when it mounts, and a rider cannot take hold', async () => {
    const rows = [...Array(4).fill('.H...'), '.@.D.', '#####'];
    const world = await sceneOf(rows, {}, { cast: { D: dummy.variant({ seat: 0.8 }) } }).start();
    const [rider, mount] = world.actors;
    mount.teleport(1.5, 5);
    play(world, 2, { up: true });
    expect(rider.climbing).toBe(true);
    rider.ride(mount);
    play(world, 10, { up: true }, () => expect(rider.climbing).toBe(false));
    expect([rider.mount, rider.climb(-1), rider.climbing]).toEqual([mount, false, false]);
  });
});

describe('moving platforms', () => {
  const startWith = (rows, motion) => sceneOf(rows, { '-': { pause: 0, ...motion } }).start();

  test('each row of the letter is a platform, which goes to and fro or round a loop', async () => {
    const moves = [{ x: 4 }, { x: 4, y: 3 }];
    const placesOf = async (loop) => {
      const world = await startWith(['@--.-', '#....'], { moves, speed: 1, loop });
      play(world, 9.5 * 60);
      return world.view().platforms.map(({ left, top, width }) => [left, top, width]);
    };
    expect(await placesOf(false)).toEqual([
      [5, 0.5, 2],
      [8, 0.5, 1],
    ]);
    expect((await placesOf(true))[0]).toEqual([3, 1.5, 2]);
  });

  test.each([{ x: 6 }, { y: -5 }, { y: 5 }, { x: 5, y: 5 }])(
    'one that moves by %j carries a body exactly',
    async (move) => {
      const world = await startWith([...Array(8).fill('..............'), '@.D', '#---', ...Array(6).fill('.'), '#'], {
        moves: [move],
        speed: 20,
      });
      play(world, 200, {}, () => {
        const [{ left, top }] = world.view().platforms;
        expect(world.actors[1]).toMatchObject({
          x: expect.closeTo(left + 1.5, 6),
          y: expect.closeTo(top, 6),
          onFloor: true,
        });
      });
    },
  );

  test('the hero drops through one that is going down', async () => {
    const world = await startWith(['.', '.@.', '---', ...Array(30).fill('...'), '###'], {
      moves: [{ y: 25 }],
      speed: 8,
    });
    play(world, 10);
    play(world, 30, { down: true, jump: true });
    expect(world.hero.y).toBeGreaterThan(world.view().platforms[0].top + 1);
  });

  test('a rider that a ceiling stops drops through a one-way platform, unhurt', async () => {
    const world = await startWith(['#####', '.....', '..D..', '.---.', '@....', '#####'], { moves: [{ y: -2 }] });
    play(world, 100);
    expect(world.actors[1]).toMatchObject({ y: 5, health: 10 });
  });

  test('a solid one pushes a body, and crushes it against a wall, which hurts it and puts it in the nearest free place', async () => {
    const world = await startWith(['@.......', '#.......', '#--..D.#', '########'], {
      moves: [{ x: 4 }],
      solid: true,
      crushDamage: 3,
    });
    const hits = [];
    world.trace((event) => event.event === 'hit' && hits.push(event.name));
    play(world, 90);
    expect(world.actors[1]).toMatchObject({ x: expect.closeTo(6.4), health: 10 });
    play(world, 30);
    expect([world.actors[1].health, world.actors[1].y, hits]).toEqual([7, 2, ['crush']]);
  });

  test.each([false, true])('only a solid one stops sight and shots, where it is now (solid: %s)', async (solid) => {
    const world = await startWith(['@.......', '#.......', '#D...-..', '########'], { moves: [{ y: -2 }], solid });
    const sight = () => castRay(world.level, { x: 2, y: 2.3 }, { x: 7, y: 2.3 });
    expect(sight()).toBe(solid ? 0.6 : 1);
    const shot = world.actors[1].fire('dart', { x: 4, y: 2.4, vx: 60 });
    play(world, 60);
    expect([sight(), world.actors.includes(shot)]).toEqual([1, !solid]);
  });

  test('a crushed body is not put through a wall while it has room on its own side', async () => {
    const rows = ['##############', '#-----..#....#', '#-----.@#....#', '##############'];
    const world = await startWith(rows, { moves: [{ x: 2 }], speed: 3, solid: true });
    play(world, 40);
    expect(world.hero.health).toBe(9);
    expect(world.hero.x).toBeLessThan(3);
  });

  test('they are saved, rewound and replayed, and start again in a new level', async () => {
    const stage = sceneOf(['......', '.@...^', '---.H/'], { '-': { moves: [{ x: 1 }] } });
    const world = await stage.start();
    const recorder = world.record();
    play(recorder, 45);
    const [snapshot, restored, then] = [
      world.snapshot(),
      await stage.restore(JSON.stringify(world.save())),
      world.view(),
    ];
    for (const each of [recorder, restored]) play(each, 40);
    expect(restored.view()).toEqual(world.view());
    const playback = await stage.playReplay(recorder.replay());
    expect(playback).toMatchObject({ ok: true, hash: world.hash() });
    world.rewind(snapshot);
    expect(world.view()).toEqual(then);

    world.changeLevel(levelOf(['...', '.@.', '+++'], { '+': { moves: [{ y: -1 }], pause: 0 } }));
    play(world, 16);
    const again = await stage.restore(world.save());
    expect(again.view().platforms).toEqual([
      { left: 0, top: expect.closeTo(1.5, 1), width: 3, height: 0.5, solid: false },
    ]);
  });
});

describe('hazards', () => {
  const healthAfterASecond = async (surface, options) => {
    const world = await sceneOf(['.....', '@.^.D', '#####'], {}, { surfaces: { '^': surface }, ...options }).start();
    for (const actor of world.actors) actor.teleport(2.5, actor.y);
    play(world, 59);
    return world.actors.map(({ health }) => health);
  };

  test('one hurts twice a second at most, within the invulnerability of its victim, in both views', async () => {
    expect(await healthAfterASecond('hazard')).toEqual([9, 8]);
    expect(await healthAfterASecond({ damage: 3, hurts: 'foe' })).toEqual([10, 4]);
    expect(
      await healthAfterASecond(
        { damage: 2 },
        { perspective: 'top-down', hero: dummy.variant({ name: 'player', team: 'hero' }) },
      ),
    ).toEqual([6, 6]);
  });
});

test.each([
  [{ '/': 'slope' }, /surfaces\.\/: no surface "slope"/],
  [{ '#': 'ladder' }, /one character other than #/],
  [{ D: 'ladder' }, /"D" already stands for something else/],
  [{ x: { slope: [0, 1, 0] } }, /surfaces\.x\.slope: it is steeper than 45 degrees/],
  [{ x: { slope: [2, 0] } }, /surfaces\.x\.slope\[0\]: expected a number from 0 to 1/],
  [{ x: { moves: [{ x: 1 }], sped: 2 } }, /no option "sped"/],
  [{ x: { damage: 1, name: 'lava' }, y: { damage: 2, name: 'lava' } }, /another surface is called "lava"/],
  [{ x: 3 }, /the name of a surface, or an object/],
])('the surfaces %j are refused', (surfaces, message) => {
  expect(() => sceneOf(['@'], surfaces)).toThrow(message);
});

test('a top-down scene refuses a slope', () => {
  expect(() => sceneOf(['@'], {}, { perspective: 'top-down' })).toThrow(/can have hazards, but no slopes/);
});

test('on 200 random levels a hero who plays at random never sinks, sticks or bounces', async () => {
  const stage = scene({ name: 'try', hero, cast: {}, outcome: () => undefined, level: '@' });
  const problems = [];
  let downhill = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const { level, rows } = randomTerrain(seed, { solidShare: 0.3 });
    const { pick, int } = streamOf(seed);
    const world = await stage.start({
      level: { ...level, spawns: [{ type: '@', x: 22, y: 0 }] },
      set: { 'hero.health': 1000 },
    });
    const body = world.hero;
    const fixed = { ...level, platforms: undefined };
    let input = {};
    for (let tick = 0; tick < 900; tick++) {
      if (tick % 150 === 0 || body.y > level.height) body.teleport(int(1, level.width - 1), int(2, level.height - 6));
      if (tick % 15 === 0)
        input = {
          [pick(['left', 'right'])]: true,
          [pick(['jump', 'roll', 'up', 'down', 'slash', 'slash', 'slash'])]: true,
        };
      const before = { x: body.x, y: body.y, width: body.width, height: body.height };
      const wasWalking = body.onFloor && !body.climbing;
      world.step(input);
      if (depthInGround(rows, body) > 1e-6) problems.push(`seed ${seed}, tick ${tick}: sunk`);
      const isNearPlatform = world
        .view()
        .platforms.some(({ left, top }) => Math.hypot(left - body.x, top - body.y) < 7);
      if (!wasWalking || body.climbing || body.vy < 0 || input.jump || isNearPlatform) continue;
      // Ground within 45 degrees below a walker must have kept its feet, and a move that is clear at that angle must be made.
      const step = body.vx / 60;
      const gap = (box) => -depthInGround(rows, box);
      if (body.onFloor && body.y > before.y) downhill++;
      if (!body.onFloor && gap(before) < 1e-6 && gap(body) < Math.abs(step) / 2)
        problems.push(`seed ${seed}, tick ${tick}: bounced`);
      const raised = { ...before, y: before.y - Math.abs(step) };
      const isClear =
        moveBox(fixed, { ...before }, 0, -Math.abs(step)) === 0 &&
        gap({ ...raised, x: before.x + step }) >= 0 &&
        moveBox(fixed, raised, step, -1e-9) === 0;
      if (
        isClear &&
        Math.abs(step) <= 0.125 &&
        gap({ ...before, x: before.x + step / 100 }) > -0.01 &&
        step !== 0 &&
        body.x === before.x
      )
        problems.push(`seed ${seed}, tick ${tick}: stuck`);
    }
  }
  expect(problems).toEqual([]);
  expect(downhill).toBeGreaterThan(1000);
});
