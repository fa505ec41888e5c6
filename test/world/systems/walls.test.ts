// Creatures that end up in walls.
import { projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { isInWall } from '../../stored/invariants.mjs';
import { throughJson } from '../../support/brains.js';
import { doing, dummy, steps } from '../../support/worlds.js';

const CAVE = `
  ##############
  #........#####
  #........#####
  #........#####
  #.@.....D#####
  ##############`;

const giant = dummy({ name: 'giant', width: 3, height: 3 });
const shots = ['break', 'stick', 'pass'].map((walls) => projectile({ name: walls, width: 0.2, height: 0.2, walls }));
const small = (config) => dummy({ height: 1, becomes: [giant], fires: [giant, ...shots], ...config });

describe.each(['side', 'top-down'])('%s', (perspective) => {
  const cave = (foe = small()) =>
    scene({ name: 'cave', perspective, level: CAVE, hero: small({ name: 'hero' }), cast: { D: foe } });
  const start = async (foe) => {
    const world = await cave(foe).start();
    return { world, foe: world.actors[1] };
  };
  const shutGate = (world) => {
    for (const row of [1, 2, 3, 4]) world.setTile(8, row, 'solid');
  };
  const edited = (world, x) => {
    const save = throughJson(world.save());
    save.state.actors[1].x = x;
    return save;
  };

  test.each([
    ['a gate shuts on it', 7.5, ({ world }) => shutGate(world)],
    ['it is teleported into rock', 8.5, ({ foe }) => foe.teleport(12, foe.y)],
    ['it is teleported far beside the level', 8.5, ({ foe }) => foe.teleport(1e7, foe.y)],
    ['its x is written', 8.5, ({ foe }) => Object.assign(foe, { x: 11 })],
    ['it is tuned wider', 8, ({ world }) => world.step({}, [{ set: { 'dummy.width': 2 } }])],
    ['it becomes a giant', 7.5, ({ foe }) => foe.become('giant')],
    ['its time has stopped', 7.5, ({ foe }) => shutGate(Object.assign(foe, { timeScale: 0 }).world)],
    ['it is dead', 7.5, ({ foe }) => shutGate(Object.assign(foe, { health: 0 }).world)],
  ])('a creature is moved to the nearest free place when %s', async (_how, x, bury) => {
    const { world, foe } = await start();
    bury({ world, foe });
    world.step();
    expect([foe.x, isInWall(world, foe)]).toEqual([x, false]);
  });

  test.each([-5, 5])('a creature that keeps walking at %i stays in the level', async (speed) => {
    const { world, foe } = await start(small({ brain: doing({ update: ({ body }) => body.move(speed) }) }));
    shutGate(world);
    steps(world, 200);
    expect(foe.x).toBe(speed < 0 ? 1.5 : 7.5);
  });

  test('a save opens as it was written, and the next step frees a creature that is in a wall', async () => {
    const world = await cave().restore(edited((await start()).world, 400));
    expect(world.actors[1].x).toBe(400);
    world.step();
    expect(world.actors[1].x).toBe(8.5);
  });

  test('a creature that a hot reload makes larger is freed', async () => {
    const { game } = (await start()).world.editor.migrate(cave(small({ width: 2 })), {}, {});
    game.step();
    expect(game.actors[1].x).toBe(8);
  });

  test('a summon that is too large for the place of its summoner is freed at once', async () => {
    const { world, foe } = await start();
    foe.fire('giant', { x: 12 });
    expect([world.actors[2].x, isInWall(world, world.actors[2])]).toEqual([7.5, false]);
  });

  test('a wide rider stays in its seat, and is freed when it gets off', async () => {
    const { world, foe } = await start();
    const rider = world.spawn('giant', { x: 5, y: perspective === 'side' ? 5 : 3 });
    rider.ride(foe);
    steps(world, 2);
    expect(rider.x).toBe(8.5);
    rider.ride();
    world.step();
    expect([rider.x, isInWall(world, rider)]).toEqual([7.5, false]);
  });

  test('a change of perspective finds room at any distance', async () => {
    const { world, foe } = await start();
    Object.assign(foe, { x: 40 });
    world.perspective = perspective === 'side' ? 'top-down' : 'side';
    expect([foe.x, isInWall(world, foe)]).toEqual([8.5, false]);
  });

  test('in a level with no free place a creature stays where it is, until there is one', async () => {
    const { world, foe } = await start(small({ brain: doing({ update: ({ body }) => body.move(5) }) }));
    const { x, y } = foe;
    for (let i = 0; i < 14 * 6; i++) world.setTile(i % 14, Math.floor(i / 14), 'solid');
    steps(world, 30);
    expect(foe).toMatchObject({ x, y, health: 100 });
    world.setTile(3, 1, 'empty');
    world.step();
    expect([foe.x, isInWall(world, foe)]).toEqual([3.5, false]);
  });

  test('a projectile in rock breaks or sticks where it is, or passes', async () => {
    const { world, foe } = await start();
    for (const { name } of shots) foe.fire(name, { x: 12.5, y: 3, vx: -6 });
    const effects = world.step();
    expect(effects).toMatchObject([{ type: 'break', x: 12.5 }]);
    expect(world.actors.slice(2).map(({ kind, x }) => [kind, x])).toEqual([
      ['stick', 12.5],
      ['pass', 12.4],
    ]);
  });
});

test.each([
  [1.75, 2, 5],
  [1.75, 0.5, 3.5],
  [1.25, 1, 4],
])(
  'a rider who gets off a seat %d high under a thin ceiling stays on its side, if %d tall',
  async (seat, height, y) => {
    const level = '.....\n.....\n#####\n.....\n@..D.\n#####';
    const cast = { D: dummy({ height: 1, seat }) };
    const world = await scene({
      name: 'cellar',
      level,
      hero: dummy({ name: 'hero', height, gravity: 0 }),
      cast,
    }).start();
    world.hero.ride(world.actors[1]);
    world.step();
    world.hero.ride();
    world.step();
    expect(world.hero.y).toBe(y);
  },
);
