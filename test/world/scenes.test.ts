import { brainsFor } from 'foekit';
import { items } from 'foekit/bestiary';
import { hear, hitbox } from 'foekit/body';
import { clip, parseLevel } from 'foekit/level';
import { archer, patrol } from 'foekit/scenes';
import { playReplay, projectile, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { dummy, room, steps } from '../support/worlds.js';

const BUSY_FIELD = {
  'hero.health': 500,
  dayLength: 20,
  localDifficulty: 1,
  'archer.health': 60,
  'archer.snow.takes': 2,
  'archer.snow.startsAfter': 1,
  'layers.hero.foe': true,
};
const EDITS = {
  100: [
    { action: 'place', payload: { kind: 'archer', x: 6, y: 10 } },
    { action: 'place', payload: { kind: 'chargedBlaster', x: 9, y: 12 } },
  ],
  130: [{ action: 'give', payload: { item: items.flameBow, x: 12, y: 12 } }],
  400: [{ set: { rain: true, difficulty: 'hard' } }, { action: 'place', payload: { kind: 'golem', x: 20, y: 8 } }],
};

describe('edits', () => {
  test('a replay keeps them', async () => {
    const world = await archer.start({ set: BUSY_FIELD });
    const recorder = record(world);
    while (world.tick < 700) recorder.step({}, EDITS[world.tick]);
    expect(await playReplay(archer, throughJson(recorder.replay()))).toMatchObject({ ok: true, hash: world.hash() });
    expect([world.sky.raining, world.tuning.difficulty]).toEqual([true, 'hard']);
  });

  test.each([
    [{ set: { difficulty: 'brutal' } }, '"peaceful"'],
    [{ action: 'plaec' }, 'Did you mean "place"?'],
  ])('%j is refused, and changes nothing', async (edit, message) => {
    const world = await archer.start();
    const before = world.save();
    expect(() => world.step({ left: true }, [{ set: { rain: true } }, edit])).toThrow(message);
    expect(world.save()).toEqual(before);
  });
});

test.each([
  ['patrol', patrol, '@...\n####', 'it has no enemy'],
  ['archer', archer, '@.W.\n....', 'it has no enemy'],
  ['archer', archer, '@.A\n.~?', 'row 2, column 3: no tile or spawn "?"'],
  ['patrol', patrol, '@.P\n#~#', 'row 2, column 2: no tile or spawn "~"'],
  ['archer', archer, '@A###\n..#G#\n..###', 'row 2, column 4: the golem is 1.4 wide'],
  ['patrol', patrol, '...#\n@..P\n####', 'row 2, column 4: the patroller'],
])('%s refuses a wrong level (%#)', (_, scene, text, message) =>
  expect(scene.start({ level: parseLevel(text) })).rejects.toThrow(message),
);

describe("a user's own creature", () => {
  const { machine, goalSelector } = brainsFor()({ name: 'dummy', tuning: { rest: 1 } });
  const doing = (state) => machine({ initial: 'only', states: { only: state } });

  test.each([
    [12, 'slash'],
    [2, undefined],
  ])('hears the hero slash from x = %i: %s', async (x, name) => {
    const world = await room().start();
    world.hero.teleport(x, 10);
    const heard = () => hear({ level: world.level, x: 15.5, y: 9 }, world.noises)?.name;
    world.step({ slash: true, aimLeft: true });
    expect(heard()).toBe(name);
    steps(world, 15);
    expect(heard()).toBeUndefined();
  });

  test("has its goal's hitbox shut before the goal that interrupts it begins", async () => {
    const open = [];
    const brain = goalSelector({
      goals: {
        block: {
          priority: 1,
          holds: ['arms'],
          if: ({ time }) => time > 1,
          enter: ({ body }) => open.push(body.openHitboxes.length),
        },
        swipe: {
          priority: 2,
          holds: ['arms'],
          during: hitbox('claw'),
          enter: ({ body }) => open.push(body.openHitboxes.length),
        },
      },
    });
    steps(await room(dummy({ brain, hitboxes: { claw: { width: 1, height: 1 } } })).start(), 120);
    expect(open).toEqual([1, 0]);
  });

  test('is told when an item breaks', async () => {
    const broken = [];
    const world = await room(
      dummy({ brain: doing({ on: { broke: { do: (_, item) => broken.push(item.name) } } }) }),
    ).start();
    world.actors[1].equip({ name: 'shield', slot: 'arm', durability: 2 });
    for (const _ of [1, 2, 3]) world.actors[1].wearOut('arm', 1);
    expect([broken, world.actors[1].gear]).toEqual([['shield'], {}]);
  });

  test('hits point-blank with a shot that a clip event fires', async () => {
    const brain = doing({ on: { loose: { do: ({ body }) => body.fire('shot', { vx: -120 }) } } });
    const world = await room(
      dummy({
        brain,
        clips: { only: clip({ frames: 2, seconds: 0.2, events: { loose: 1 } }) },
        fires: [projectile({ name: 'shot', width: 0.4, height: 0.4 })],
      }),
    ).start();
    world.hero.teleport(15, 10);
    steps(world, 20);
    expect(world.hero.health).toBe(9);
  });

  test('cannot summon into a wall', async () => {
    const world = await room().start();
    world.actors[1].fire('dummy', { x: -5 });
    expect(world.actors[2].x).toBe(15.5);
    expect(() => world.spawn('dummy', { x: 3, y: 11 })).toThrow('inside a wall');
    expect(() => world.hero.fire('dummy', { angle: 1 })).toThrow('no option "angle"');
  });

  test("keeps its brain's own tuning through a save", async () => {
    const arena = room(dummy({ brain: doing({}) }));
    const world = await arena.start();
    world.actors[1].brain.tune({ rest: 0.1 });
    const restored = await arena.restore(throughJson(world.save()));
    expect([restored.actors[1].brain.tuning.rest, restored.hash()]).toEqual([0.1, world.hash()]);
  });

  describe('in a replay', () => {
    const nested = (to, first = 'a', renamed = {}) =>
      room(
        dummy({
          brain: machine({
            renamed,
            initial: 'p',
            states: { p: { initial: first, states: { [first]: { after: { seconds: 1.5, to } }, x: {}, y: {} } } },
          }),
        }),
      );
    const recording = async (arena, options) => {
      const recorder = record(await arena.start(options));
      for (let i = 0; i < 130; i++) recorder.step();
      return throughJson(recorder.replay());
    };

    test('differs when only an inner state does', async () => {
      expect((await playReplay(nested('y'), await recording(nested('x')))).divergence).toEqual({
        tick: 120,
        reason: 'dummy 2 is in p/y, but was in p/x',
      });
    });

    test('does not differ for a declared rename, or a tunable that is gone', async () => {
      const replay = await recording(nested('x'));
      replay.set['dummy.gone'] = 1;
      expect((await playReplay(nested('x', 'z', { a: 'z' }), replay)).ok).toBe(true);
    });

    test('cannot be rewound into another branch unnoticed', async () => {
      const world = await room().start();
      const recorder = record(world);
      const start = world.snapshot();
      recorder.step({ right: true });
      const other = world.snapshot();
      world.rewind(start);
      for (const _ of [1, 2]) recorder.step({ left: true });
      world.rewind(other);
      expect(() => recorder.step()).toThrow('not in this recording');
    });

    test('is kept up to the last moment that could be saved', async () => {
      const { machine } = brainsFor()({ name: 'dummy', memory: { n: 0 } });
      const arena = room(
        dummy({
          brain: machine({
            initial: 'a',
            states: {
              a: {
                at: {
                  seconds: 1.5,
                  do: ({ memory }) => {
                    memory.n = Number.NaN;
                  },
                },
              },
            },
          }),
        }),
      );
      const recorder = record(await arena.start());
      expect(() => steps(recorder, 200)).toThrow('memory.n');
      expect(await playReplay(arena, recorder.replay())).toMatchObject({ ok: true, ticks: 60 });
    });
  });
});
