import { brainsFor } from 'foekit';
import { hero, huntress } from 'foekit/bestiary';
import { hitbox, slain } from 'foekit/body';
import { clip, parseLevel } from 'foekit/level';
import { creature, projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { dummy, ofKind, room, steps, traced, until, viewOf } from '../support/worlds.js';

const brainOf = (config, more) => brainsFor()({ name: 'dummy', ...more }).machine(config);
const doing = (state) => brainOf({ initial: 'only', states: { only: state } });

describe('clips', () => {
  test.each([
    [0, undefined],
    [0.5, 120],
    [1, 60],
    [4, 15],
  ])('at time scale %d, timers scale and each event comes once, in order', async (scale, timerTicks) => {
    const heard = [];
    const on = Object.fromEntries(['a', 'b', 'c', 'clipEnd'].map((name) => [name, { do: () => heard.push(name) }]));
    const brain = brainOf({ initial: 'swing', on, states: { swing: { after: { seconds: 1, to: 'rest' } }, rest: {} } });
    const world = await room(
      dummy({ brain, clips: { swing: clip({ frames: 30, seconds: 0.5, events: { a: 5, b: 6, c: 7 } }) } }),
    ).start();
    const entries = traced(world);
    world.actors[1].timeScale = scale;
    steps(world, 200);
    expect(heard).toEqual(scale === 0 ? [] : ['a', 'b', 'c', 'clipEnd']);
    expect(entries.find(({ name }) => name === 'rest')?.tick).toBe(timerTicks);
  });

  test('a loop sends its events on every lap, and the view has the frame', async () => {
    const brain = doing({ clip: 'walk', on: { step: { do: ({ body }) => body.sound('step') } } });
    const world = await room(
      dummy({ brain, clips: { walk: clip({ frames: 4, seconds: 0.4, loop: true, events: { step: [1, 3] } }) } }),
    ).start();
    expect(steps(world, 60).filter(({ name }) => name === 'step')).toHaveLength(5);
    expect(viewOf(world.actors[1]).clips).toEqual([{ name: 'walk', time: 1, frame: 2 }]);
  });
});

describe('hits', () => {
  const besideHero = async (foe) => {
    const world = await room(foe).start();
    world.hero.teleport(13.5, 10);
    return [world, world.actors[1]];
  };

  test('brains hear of them after the whole hit phase, in order of id', async () => {
    const heard = [];
    const tell = (event) => ({
      do: ({ body }, hit) =>
        heard.push([body.id, event, hit.attack, body.world.actors.map(({ health }) => health).join()]),
    });
    const world = await room(
      dummy({ contactDamage: 1, brain: doing({ on: { hit: tell('hit'), struck: tell('struck') } }) }),
    ).start();
    world.actors[1].teleport(8, 10);
    world.spawn('dummy', { x: 5.5, y: 10 });
    world.step({ slash: true });
    expect(heard).toEqual([
      [2, 'hit', 'slash', '9,99,99'],
      [3, 'hit', 'slash', '9,99,99'],
      [3, 'struck', 'contact', '9,99,99'],
    ]);
  });

  test('a team does not hurt its own', async () => {
    const world = await room(dummy({ contactDamage: 1 })).start();
    const friend = world.spawn('dummy', { x: 15.5, y: 10 });
    steps(world, 5);
    expect([friend.health, world.actors[1].health]).toEqual([100, 100]);
  });

  test("a hitbox mirrors, takes its state's attack name, and hits once unless it repeats", async () => {
    for (const [repeats, hits] of [
      [false, 1],
      [true, 3],
    ]) {
      const [world, foe] = await besideHero(
        dummy({
          facing: 1,
          brain: doing({ attack: 'jab', during: hitbox('fist') }),
          hitboxes: { fist: { width: 1, height: 1, x: 2, damage: 2, repeats } },
        }),
      );
      expect(steps(world, 5)).toEqual([]);
      foe.facing = -1;
      expect(steps(world, 150).map(({ type, name }) => `${type} ${name}`)).toEqual(Array(hits).fill('hit jab'));
      expect(world.hero.health).toBe(10 - 2 * hits);
    }
  });

  test('knockback throws the victim away, whatever its brain does', async () => {
    const [world, foe] = await besideHero(
      dummy({ knockback: 12, brain: doing({ update: ({ body }) => body.move(0) }) }),
    );
    world.step({ slash: true });
    steps(world, 30);
    expect(foe.x).toBeCloseTo(15.5 + (12 * 12) / (2 * 60), 9);
  });

  test("stagger stops the victim's time, motion and harm for its length", async () => {
    const [world, foe] = await besideHero(
      dummy({ stagger: 0.5, contactDamage: 1, brain: doing({ enter: ({ body }) => body.move(1) }) }),
    );
    world.step({ slash: true });
    const before = [foe.x, foe.brain.time];
    world.hero.teleport(foe.x, 10);
    steps(world, 29);
    expect([foe.x, foe.brain.time, world.hero.health, foe.staggered]).toEqual([...before, 10, true]);
    steps(world, 2);
    expect([foe.x > before[0], world.hero.health]).toEqual([true, 9]);
  });

  test('a boss dies of its last hit in a committed move, and the fight ends on that tick', async () => {
    const brain = brainOf({
      initial: 'lunge',
      when: { if: slain, to: 'dead', force: true },
      states: { lunge: { committed: true, during: hitbox('fist') }, dead: { final: true } },
    });
    const [world, foe] = await besideHero(dummy({ brain, health: 1, hitboxes: { fist: { width: 1, height: 1 } } }));
    world.step({ slash: true });
    expect([foe.brain.states, world.outcome]).toEqual([['dead'], 'won']);
    expect(until(world, () => world.actors.length === 1)).toBe(300);
  });

  test('so does one that changes phase on its last hit', async () => {
    const when = [
      { if: slain, to: 'dead', force: true },
      { if: ({ body }) => body.health < body.maxHealth, to: 'raging', force: true },
    ];
    const [world, foe] = await besideHero(
      dummy({
        health: 1,
        brain: brainOf({
          initial: 'calm',
          when,
          states: { calm: {}, raging: { committed: true }, dead: { final: true } },
        }),
      }),
    );
    steps(world, 10, { slash: true });
    expect([foe.brain.states, world.outcome]).toEqual([['dead'], 'won']);
  });
});

describe('projectiles', () => {
  const TEN_A_TICK = 600;
  const gunner = (config) => dummy({ fires: [projectile({ name: 'shot', width: 0.4, height: 0.4, ...config })] });
  const walled = parseLevel('.........#..........\n.....@...#.....D....\n####################');

  test.each([15.5, 10.5, 10.1])('a shot at 10 tiles a tick, from %d, stops at the near face of a wall', async (x) => {
    const world = await room(gunner()).start({ level: walled });
    world.actors[1].fire('shot', { x, vx: -TEN_A_TICK });
    expect(steps(world, 3)).toMatchObject([{ type: 'break', x: 10.2 }]);
    expect([world.hero.health, ofKind(world, 'shot')]).toEqual([10, []]);
  });

  test('it passes through no body, and hits only the first', async () => {
    const world = await room(gunner()).start();
    const near = world.spawn('dummy', { x: 9, y: 10 });
    world.hero.fire('shot', { vx: TEN_A_TICK * 2 });
    steps(world, 3);
    expect([near.health, world.actors[1].health, ofKind(world, 'shot')]).toEqual([99, 100, []]);
  });

  test('one that pierces hits each body once', async () => {
    const world = await room(gunner({ pierces: true })).start();
    const near = world.spawn('dummy', { x: 9, y: 10 });
    world.hero.fire('shot', { vx: 10 });
    steps(world, 100);
    expect([near.health, world.actors[1].health]).toEqual([99, 99]);
  });

  test('one that is lobbed out of the level comes back, and one at rest goes in time', async () => {
    const world = await room(gunner({ gravity: 1 })).start();
    world.actors[1].fire('shot', { vy: -60 });
    expect(steps(world, 200)).toMatchObject([{ type: 'break', y: 10 }]);
    const still = await room(gunner({ lifetime: 2 })).start();
    still.actors[1].fire('shot');
    expect(until(still, () => still.actors[1].shotsOut('shot') === 0)).toBe(120);
  });
});

describe('levels and casts', () => {
  const start = (text, options) => room(huntress).start({ level: parseLevel(text, 'cave.txt'), ...options });

  test.each([
    ['@.D.Q\n#####', 'cave.txt, row 1, column 5: no tile or spawn "Q"'],
    ['..D\n###', 'cave.txt: it has no hero'],
    ['@.D.@\n#####', 'cave.txt, row 1, column 5: a second hero'],
    ['@....\n#####', 'cave.txt: it has no enemy'],
    [
      '...###\n@...D.\n######',
      'cave.txt, row 2, column 5: the huntress is 1.25 wide and 3 high, and would be inside a wall',
    ],
  ])('%j', (text, message) => expect(start(text)).rejects.toThrow(message));

  test('a wide body next to a wall is moved clear of it', async () => {
    expect((await start('@..D#\n#####')).actors[1].x).toBe(3.375);
  });

  test('a letter can be given another kind', async () => {
    expect((await start('@.D.Q\n#####', { spawn: { Q: 'huntress' } })).actors.map(({ kind }) => kind)).toEqual([
      'hero',
      'huntress',
      'huntress',
    ]);
    await expect(start('@.D\n###', { spawn: { Q: 'huntres' } })).rejects.toThrow('Did you mean "huntress"?');
  });

  test("adding an enemy does not change another's choices", async () => {
    const choices = async (row) => {
      const world = await start(`${row}\n${'#'.repeat(30)}`, { set: { 'hero.health': 1000 } });
      const entries = traced(world);
      const { id } = world.actors.at(-1);
      steps(world, 2000);
      return entries
        .filter(({ actor, event }) => actor === id && event === 'enter')
        .map(({ tick, name }) => `${tick} ${name}`);
    };
    const alone = await choices('..@.................D');
    expect(alone.length).toBeGreaterThan(30);
    expect(await choices('..@......D..........D')).toEqual(alone);
  });

  test('an actor dies 10 below the level', async () => {
    const world = await start('@....D\n..####');
    until(world, () => world.outcome);
    expect([world.outcome, world.hero.y, world.hero.brain.states]).toEqual(['lost', 12, ['dead']]);
  });

  test.each([
    [() => creature({ name: 'imp', width: 0, height: 1, health: 1 }), 'imp › width: expected a number from 0.01'],
    [() => creature({ name: 'imp', width: 1, height: 1, helth: 1 }), 'Did you mean "health"?'],
    [() => dummy({ brain: {} }), 'a brain made by machine()'],
    [
      () => dummy({ brain: brainOf({ initial: 'a', states: { a: {} } }, { tuning: { stagger: 1 } }) }),
      'stagger: tuned.stagger',
    ],
    [() => scene({ name: 'x', level: '@', hero, cast: { A: dummy(), B: dummy() } }), 'two kinds are called "dummy"'],
    [() => scene({ name: 'x', level: '@', hero, cast: { A: {} } }), 'x › cast.A: expected a kind'],
  ])('wrong definition %#', (define, message) => expect(define).toThrow(message));
});

describe('tuning', () => {
  test('body and brain share one tree, and text is read as the right type', async () => {
    const world = await room(huntress).start({ set: { 'huntress.health': '5', huntress: { calm: { rest: '1, 2' } } } });
    expect([world.actors[1].maxHealth, world.actors[1].brain.tuning.calm.rest]).toEqual([5, [1, 2]]);
  });

  test("a spawn's own values go over the world's, and are saved", async () => {
    const arena = room(huntress);
    const world = await arena.start({ set: { 'huntress.health': 5, 'huntress.runSpeed': 1 } });
    world.spawn('huntress', { x: 20, y: 10, set: { health: 7 } });
    const { actors } = await arena.restore(throughJson(world.save()));
    expect(actors.slice(1).map(({ maxHealth, brain }) => [maxHealth, brain.tuning.runSpeed])).toEqual([
      [5, 1],
      [7, 1],
    ]);
  });

  test.each([
    [{ 'huntress.helth': 5 }, 'Did you mean "huntress.health"?'],
    [{ health: 5 }, '"hero.health" or "huntress.health"'],
    [{ 'huntress.health': 0 }, 'room › huntress.health: expected a number from 0.001'],
    [{ 'huntress.health': 'lots' }, 'but got "lots"'],
    [{ 'huntress.squatTime': -1 }, 'huntress › squat › after.seconds (squatTime)'],
  ])('%j is refused', (set, message) => expect(room(huntress).start({ set })).rejects.toThrow(message));
});

test('a scene has rules, tunables and memory of its own', async () => {
  const siege = room(dummy(), {
    tuning: { waves: 2 },
    memory: { sent: 0 },
    start: ({ world }) => world.actors[1].remove(),
    step: ({ world, memory, random }) => {
      if (world.tick % 10 > 0) return;
      memory.sent++;
      world.spawn('dummy', { x: random.between(10, 20), y: 10 });
    },
    outcome: ({ memory, tuning }) => (memory.sent >= tuning.waves ? 'won' : undefined),
  });
  const world = await siege.start({ set: { waves: 3 } });
  steps(world, 15);
  const resumed = await siege.restore(throughJson(world.save()));
  for (const each of [world, resumed]) expect(until(each, () => each.outcome)).toBe(15);
  expect([resumed.hash(), resumed.actors.map(({ id }) => id)]).toEqual([world.hash(), [1, 3, 4, 5]]);
});

test('a view is plain data that later steps leave alone', async () => {
  const world = await room(huntress).start();
  steps(world, 40, { slash: true });
  const view = world.view();
  const copy = throughJson(view);
  steps(world, 100, { right: true });
  expect(JSON.stringify(view)).toBe(JSON.stringify(copy));
  expect(copy.actors[0]).toMatchObject({ role: 'hero', attack: 'slash', hitboxes: [{ name: 'ahead' }] });
});

describe('bad input in play', () => {
  test('a wrong input or time scale changes nothing', async () => {
    const world = await room().start();
    const before = world.hash();
    expect(() => world.step({ left: true, jmup: true })).toThrow('no control "jmup". Did you mean "jump"?');
    expect(() => world.step(1 / 60)).toThrow('the controls that are held');
    for (const scale of [-1, Number.NaN])
      expect(() => {
        world.timeScale = scale;
      }).toThrow('timeScale');
    expect(() => world.spawn('dummy', { x: Number.NaN, y: 0 })).toThrow('spawn › x');
    expect(world.hash()).toBe(before);
  });

  test.each([
    [({ body }) => body.move(Number.NaN), 'dummy › only: update threw: move › vx'],
    [({ body }) => body.openHitbox('fist'), 'no hitbox "fist"'],
    [({ body }) => body.fire('bolt'), 'no kind "bolt"'],
    [({ body }) => body.world.step(), 'step() cannot be called during a step'],
    [
      ({ body }) => {
        body.vx = Number.NaN;
      },
      'dummy: its position or velocity',
    ],
  ])('a hook that fails is named, and the tick still finishes (%#)', async (update, message) => {
    const world = await room(dummy({ brain: doing({ update }) })).start();
    expect(() => world.step({ right: true })).toThrow(message);
    expect([world.tick, world.hero.x, world.actors[1].x]).toEqual([1, 5.625, 15.5]);
    expect(world.hash()).toMatch(/^[0-9a-f]{16}$/);
  });
});
