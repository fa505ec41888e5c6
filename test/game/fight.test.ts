import { brainsFor } from 'foekit';
import { defineGame, playReplay } from 'foekit/game';
import { bots } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { arena, closureCounter } from './arena.mjs';

const hero = { id: 1, kind: 'player', team: 'hero', x: 0, y: 0, width: 1, height: 1, health: 5 };
const foe = { ...hero, id: 2, kind: 'slime', team: 'foe', x: 5 };
/** A game of one object, `state`, whose `step` is given. */
const tiny = (make, config) => defineGame({ name: 'tiny', controls: ['a'], start: make, ...config });

function play(game, ticks, input = {}) {
  for (let i = 0; i < ticks; i++) game.step(input);
  return game.hash();
}

describe('a running game', () => {
  test('reports its actors in tiles, with their speeds and their most health', async () => {
    const game = await arena({ unit: 16, rate: 30 }).start();
    play(game, 15, { left: true });
    expect(game.hero).toMatchObject({ kind: 'player', width: 1, health: 3, maxHealth: 3, y: 10 });
    expect({ x: game.hero.x, vx: game.hero.vx }).toEqual({ x: expect.closeTo(5), vx: expect.closeTo(-6) });
  });

  test('blames a loss of health on the attack under way, and is lost when the hero has none', async () => {
    const entries = [];
    const game = await arena().start({ trace: (entry) => entries.push(entry) });
    while (!game.outcome) game.step();
    const hits = entries.filter(({ event }) => event === 'hit');
    expect(hits.map(({ name, actor, attacker, damage, health }) => [name, actor, attacker, damage, health])).toEqual(
      [2, 1, 0].map((health) => ['blast', 1, 2, 1, health]),
    );
    expect({ tick: hits[0].tick, outcome: game.outcome }).toEqual({ tick: 60 + 48, outcome: 'lost' });
    expect(entries.slice(0, 3).map(({ event, name }) => `${event} ${name}`)).toEqual([
      'spawn player',
      'spawn boss',
      'enter blast wind-up',
    ]);
  });

  test('takes its own outcome and its own list of hits', async () => {
    const more = (state) => ({
      outcome: () => (state.tick >= 20 ? 'won' : undefined),
      hits: () => (state.tick === 10 ? [{ attack: 'graze', damage: 0 }] : []),
    });
    const game = await arena({ more }).start();
    const effects = [];
    while (!game.outcome) effects.push(...game.step());
    expect(game.tick).toBe(20);
    expect(game.outcome).toBe('won');
    expect(effects.map(({ name }) => name)).toEqual(['graze']);
  });

  test('has seeded random numbers, clocks and timers, which rewind with it and leave the real ones alone', async () => {
    const real = [Math.random, Date, Date.now, performance.now, setTimeout];
    const log = [];
    const definition = tiny(() => {
      const state = { fired: 0, began: Date.now() };
      setInterval(() => state.fired++, 500);
      const step = () =>
        log.push([Math.random(), Date.now() - state.began, Date.now() - state.began, performance.now(), state.fired]);
      return { state: [state], step, actors: () => [hero, foe] };
    });
    const game = await definition.start({ seed: 7 });
    play(game, 20);
    const snapshot = game.snapshot();
    play(game, 40);
    const first = log.slice(-40);
    expect(first.at(-1).slice(1)).toEqual([1000, 1000, 1000, 2]);
    game.rewind(snapshot);
    play(game, 40);
    expect(log.slice(-40)).toEqual(first);
    play(await definition.start({ seed: 8 }), 60);
    expect(log.at(-1)[0]).not.toBe(first.at(-1)[0]);
    expect([Math.random, Date, Date.now, performance.now, setTimeout]).toEqual(real);
  });

  test('leaves a singleton as it was at tick 0 when it is closed', async () => {
    const score = { points: 0 };
    const definition = tiny(() => ({
      state: [score],
      step: () => score.points++,
      actors: () => [{ ...hero, x: score.points }, foe],
    }));
    const game = await definition.start();
    play(game, 9);
    expect(score.points).toBe(9);
    game.close();
    expect(score.points).toBe(0);
    expect(() => game.step()).toThrow('closed');
  });
});

describe('rewinding', () => {
  const ownSnapshots = (game) => ({
    state: undefined,
    snapshot: () => structuredClone(game),
    rewind(saved) {
      for (const key of ['hero', 'boss']) Object.assign(game[key], structuredClone(saved[key]));
    },
  });

  test.each([
    ['automatic snapshots', {}, false],
    ["the game's own snapshots", { more: ownSnapshots }, false],
    ['restarting, where a closure holds state', { each: closureCounter }, true],
    ['restarting, where no state is listed', { more: () => ({ state: undefined }) }, true],
    ['restarting a game whose start is async', { each: closureCounter, isAsync: true }, true],
  ])('by %s gives the same future as never having rewound', async (_, options, isSlow) => {
    const [straight, game] = [await arena(options).start({ seed: 4 }), await arena(options).start({ seed: 4 })];
    const bot = bots.random(straight);
    for (let round = 0; round < 12; round++) {
      const snapshot = game.snapshot();
      play(game, 50, { down: true, slash: true });
      await game.rewind(snapshot);
      for (let i = 0; i < 30; i++) for (const each of [game, straight]) each.step(bot(each));
      expect(game.hash()).toEqual(straight.hash());
      expect(game.hero.x).toEqual(straight.hero.x);
      expect(game.actor(2).y).toEqual(straight.actor(2).y);
    }
    expect(game.notes.some((note) => note.includes('by restarting it and replaying'))).toBe(isSlow);
  });

  test('reaches maps, sets, typed arrays, dates, cycles and the order of keys', async () => {
    const make = () => ({
      map: new Map([['a', { n: 1 }]]),
      set: new Set([1]),
      bytes: new Float32Array(2),
      date: new Date(5),
      keys: { a: 1, b: 2 },
      list: [1, 2],
    });
    let state;
    const definition = tiny(() => {
      state = make();
      state.self = state;
      const step = ({ a }) => {
        if (!a) return;
        state.map.get('a').n++;
        state.map.set({}, 1);
        state.set.delete(1);
        state.bytes[1]++;
        state.date.setTime(9);
        delete state.keys.a;
        Object.assign(state.keys, { a: 3, c: 4 });
        state.list.length = 0;
      };
      return { state: [state], step, actors: () => [hero, foe] };
    });
    const game = await definition.start();
    const [snapshot, inner] = [game.snapshot(), state.map.get('a')];
    play(game, 3, { a: true });
    game.rewind(snapshot);
    expect(state).toEqual({ ...make(), self: state });
    expect(Object.keys(state.keys)).toEqual(['a', 'b']);
    expect(state.map.get('a')).toBe(inner);
  });

  test('covers a brain that only the list of actors reaches, and traces it', async () => {
    const { machine, between } = brainsFor()({ name: 'slime' });
    const slime = machine({
      initial: 'wait',
      states: {
        wait: { after: { seconds: between(0.1, 0.9), to: 'hop' } },
        hop: { attack: 'hop', after: { seconds: 0.2, to: 'wait' } },
      },
    });
    const definition = tiny(({ seed }) => {
      const brain = slime.spawn({}, { seed });
      return { state: [], step: () => brain.tick(1 / 60), actors: () => [hero, { ...foe, brain }] };
    });
    const entered = [];
    const game = await definition.start({ trace: ({ event, name }) => event === 'enter' && entered.push(name) });
    const snapshot = game.snapshot();
    const hash = play(game, 200);
    game.rewind(snapshot);
    expect(play(game, 200)).toEqual(hash);
    expect(game.notes).toEqual([]);
    expect(entered.slice(0, 3)).toEqual(['wait', 'hop', 'wait']);
  });

  test('throws when state that the first test missed shows later, and is exact from then on', async () => {
    const each = (game) => {
      const counter = closureCounter(game);
      return () => game.tick > 900 && counter();
    };
    const game = await arena({ each }).start({ set: { heroHealth: 99 } });
    play(game, 890);
    const snapshot = game.snapshot();
    const hash = play(game, 40);
    game.rewind(snapshot);
    expect(() => play(game, 40)).toThrow(
      /At tick 901, boss 2 › y is 10.31, but was 10.01\. Look for a variable of a closure/,
    );
    game.rewind(snapshot);
    play(game, 40);
    expect(game.hash()).toBe(hash);
  });
});

describe('a replay', () => {
  async function recorded(definition = arena()) {
    const game = await definition.start({ seed: 3, set: { bossHealth: 4 } });
    const bot = bots.novice(game);
    while (!game.outcome) game.step(await bot(game));
    return { game, replay: JSON.parse(JSON.stringify(game.replay())) };
  }

  test('plays the same fight, and holds nothing of the futures that a bot tried', async () => {
    const { game, replay } = await recorded();
    expect(replay).toMatchObject({ format: 'foekit-game-replay', version: 1, game: 'arena', adjustments: [] });
    expect(await playReplay(arena(), replay)).toMatchObject({
      ok: true,
      ticks: game.tick,
      hash: game.hash(),
      outcome: game.outcome,
    });
  });

  test('names the first field that a change to the game has altered', async () => {
    const { replay } = await recorded();
    const each = (game) => () => game.tick === 100 && game.boss.x++;
    expect((await playReplay(arena({ each }), replay)).divergence).toEqual({
      tick: 120,
      reason: 'boss 2 › x is 13, but was 12',
    });
  });

  test.each([
    [{ version: 2 }, 'Update foekit'],
    [{ game: 'other' }, 'it is of the game "other"'],
    [{ ticksPerSecond: 30 }, 'the game now has 60'],
    [{ inputs: [[1]] }, 'Part of it is missing'],
    [{ checkpoints: [] }, 'checkpoints'],
    [
      {
        checkpoints: [
          { tick: 0, hash: '' },
          { tick: 1e9, hash: '' },
        ],
      },
      'checkpoints[1].tick',
    ],
    [{ adjustments: [{ tick: 0, actor: 'x' }] }, 'adjustments[0].actor'],
    [{ set: { bossHealth: 'many' } }, 'bossHealth'],
  ])('with %j is refused', async (damage, message) => {
    const { replay } = await recorded();
    await expect(playReplay(arena(), { ...replay, ...damage })).rejects.toMatchObject({
      kind: 'save',
      message: expect.stringContaining(message),
    });
  });
});

describe('a faulty game gets an error that names the cause and the fix', () => {
  const still = (more) => () => ({ state: [], step() {}, actors: () => [hero, foe], ...more });
  let starts = 0;

  test.each([
    [
      'no hero',
      still({ actors: () => [foe] }),
      /there is no hero\. The teams in the list are "foe"\. List the player with team: "hero"/,
    ],
    ['no step', still({ step: undefined }), /what start returned › step: expected a function/],
    ['one id twice', still({ actors: () => [hero, { ...foe, id: 1 }] }), /both have the id 1\. Give each its own/],
    [
      'NaN',
      still({ actors: () => [hero, { ...foe, y: 0 / 0 }] }),
      /actors\[1\] \(slime\): its y is NaN\. Look for a division by zero/,
    ],
    ['half of its own snapshots', still({ snapshot: () => 1 }), /give both "snapshot" and "rewind"/],
    ['an outcome at once', still({ outcome: () => 'won' }), /won before its first tick/],
    ['a start that throws', () => JSON.parse('{'), /tiny: start threw: /],
    ['a start that is rejected', () => Promise.reject(new Error('no disk')), /tiny: start threw: no disk/],
    [
      'a counter that outlives a fight',
      () => still({ actors: ((x) => () => [{ ...hero, x }, foe])(++starts) })(),
      /not deterministic.*At tick 0, player 1 › x is \d+, but was \d+\..*reset it in "start"/,
    ],
    [
      'chance from crypto',
      () => {
        const state = { x: 0 };
        return {
          state: [state],
          step: () => (state.x = crypto.getRandomValues(new Uint32Array(1))[0]),
          actors: () => [{ ...hero, ...state }, foe],
        };
      },
      /not deterministic.*At tick 1, player 1 › x/,
    ],
    [
      'rules that wait for promises',
      () => {
        const state = { x: 0 };
        return {
          state: [state],
          step: () => void Promise.resolve().then(() => state.x++),
          actors: () => [{ ...hero, ...state }, foe],
        };
      },
      /not deterministic.*promises/,
    ],
    ['an async snapshot', still({ async snapshot() {}, rewind() {} }), /snapshot: this is an async function/],
    ['an async outcome', still({ async outcome() {} }), /outcome: this is an async function/],
    ['a promised snapshot', still({ snapshot: () => Promise.resolve(), rewind() {} }), /snapshot returned a promise/],
    [
      'an id that is made anew each time',
      still({ actors: () => [hero, { ...foe, id: {} }] }),
      /the id of a slime changes from one call to the next/,
    ],
    ['an async step', still({ async step() {} }), /step: this is an async function/],
    ['a promised step', still({ step: () => Promise.resolve() }), /step returned a promise/],
    [
      'a huge graph',
      () => still({ state: [{ small: {}, map: { chunks: Array.from({ length: 200_001 }, () => ({})) } }] })(),
      /limit of 200,000 objects\. Most of them are reached through state\[0\]\.map\.chunks\. .*"ignore"/,
    ],
  ])('%s', async (_, start, message) => {
    await expect(tiny(start).start()).rejects.toThrow(message);
  });

  test('a huge graph is fine once it is ignored', async () => {
    const chunks = Array.from({ length: 200_001 }, () => ({}));
    expect((await tiny(still({ state: [{ chunks }], ignore: [chunks] })).start()).notes).toEqual([]);
  });

  test('a step that throws names its tick, and the replay throws there too', async () => {
    const definition = arena({ each: (game) => () => game.tick === 700 && game.nothing.here });
    const game = await definition.start({ set: { heroHealth: 99 } });
    const message = /^arena › tick 700: step threw: Cannot read properties of undefined/;
    expect(() => play(game, 800)).toThrow(message);
    await expect(playReplay(definition, game.replay())).rejects.toThrow(message);
  });

  test.each([
    [{ controls: ['a', 'a'] }, '"a" is listed twice'],
    [{ unit: 0 }, 'unit'],
    [{ tickRate: 30 }, 'no option "tickRate"'],
    [{ bots: { expert: () => () => ({}) } }, '"expert" is a built-in bot'],
  ])('a definition with %j', (config, message) => {
    expect(() => tiny(still(), config)).toThrow(message);
  });
});
