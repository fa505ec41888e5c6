import fc from 'fast-check';
import { brainsFor } from 'foekit';
import { bots, playtest, playtestReport } from 'foekit/lab';
import { parseLevel } from 'foekit/level';
import { archer, duel, patrol } from 'foekit/scenes';
import { describe, expect, test, vi } from 'vitest';
import { playBatch, playtestOn } from '../../src/lab/internal.ts';
import { sweepValues } from '../../src/lab/playtest/range.js';
import { medianOf, wilsonInterval } from '../../src/lab/playtest/statistics.js';
import { dummy, room } from '../support/worlds.js';

const BASELINES = ['idle', 'random'];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const throughJson = (data) => JSON.parse(JSON.stringify(data));

/** Plays one fight with none of the lab's counting. */
async function byHand(scene, bot, options, seconds = 180) {
  const hits = [];
  const world = await scene.start(options);
  world.trace((entry) => entry.event === 'hit' && entry.actor === world.hero.id && hits.push(entry));
  const player = bots[bot](world);
  while (!world.outcome && world.tick < seconds * 60) world.step(player(world));
  return { outcome: world.outcome ?? 'timeout', ticks: world.tick, health: world.hero.health, hits };
}

/** Ends on the tick of its seed: won for an even one, and lost for an odd one. */
const byParity = (config) =>
  room(dummy(), {
    outcome: ({ world }) => (world.tick < world.seed ? undefined : world.seed % 2 === 0 ? 'won' : 'lost'),
    ...config,
  });

describe('figures', () => {
  test('are those of the same fights played by hand', async () => {
    const set = { 'huntress.health': 7 };
    const result = await playtest(duel, { bots: ['random'], fights: 21, seed: 40, seconds: 36, set });
    const fights = await Promise.all(
      Array.from({ length: 21 }, (_, i) => byHand(duel, 'random', { seed: 40 + i, set }, 36)),
    );
    const ended = (outcome) => fights.filter((fight) => fight.outcome === outcome);
    const hits = fights.flatMap((fight) => fight.hits);
    const [bot] = result.bots;
    expect(Math.min(bot.wins, bot.losses, bot.timeouts)).toBeGreaterThan(0);
    expect(bot).toMatchObject({
      fights: 21,
      wins: ended('won').length,
      losses: ended('lost').length,
      timeouts: ended('timeout').length,
      winRate: ended('won').length / 21,
      medianSeconds: fights.map(({ ticks }) => ticks).sort((a, b) => a - b)[10] / 60,
      hitsTaken: hits.length / 21,
    });
    const attacks = [...new Set(hits.map(({ name }) => name))];
    const damageOf = (attack) => sum(hits.filter(({ name }) => name === attack).map(({ damage }) => damage));
    expect(bot.damageBy).toEqual(Object.fromEntries(attacks.map((attack) => [attack, damageOf(attack)])));
    expect(sum(bot.hitCells.map(([, , count]) => count))).toBe(hits.length);
    expect(bot.hitCells.map(([column, row]) => result.map.rows[row][column])).not.toContain('#');

    const notable = Object.fromEntries(bot.notable.map((fight) => [fight.why, fight]));
    expect(notable['quickest win'].ticks).toBe(Math.min(...ended('won').map(({ ticks }) => ticks)));
    expect(notable['quickest loss'].ticks).toBe(Math.min(...ended('lost').map(({ ticks }) => ticks)));
    expect(notable['closest win'].health).toBe(Math.min(...ended('won').map(({ health }) => health)));
    expect(notable.longest).toMatchObject({ outcome: 'timeout', ticks: 36 * 60 });
    for (const { seed, outcome, ticks } of bot.notable) expect(fights[seed - 40]).toMatchObject({ outcome, ticks });
    expect(throughJson(result)).toStrictEqual(result);
  });

  test('a histogram bin ends with its last tick', async () => {
    const [{ lengths, medianSeconds }] = (await playtest(byParity(), { bots: ['idle'], fights: 14, seconds: 0.2 }))
      .bots;
    expect(lengths).toEqual({ binSeconds: 0.1, won: [3, 3], lost: [3, 3], timeout: [0, 2] });
    expect(medianSeconds).toBe(7.5 / 60);
  });

  test.each([
    [81, 263, 0.2553, 0.3662],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [20, 20, 0.8389, 1],
  ])("Wilson's interval for %i of %i", (wins, fights, low, high) => {
    expect(wilsonInterval(wins, fights).map((end) => Number(end.toFixed(4)))).toEqual([low, high]);
  });

  test('the median of counts is the median of the values', () => {
    const values = fc.array(fc.tuple(fc.nat(20), fc.integer({ min: 1, max: 4 })), { minLength: 1 });
    fc.assert(
      fc.property(values, (counted) => {
        const all = counted.flatMap(([value, count]) => Array(count).fill(value)).sort((a, b) => a - b);
        expect(medianOf(counted)).toBe((all[(all.length - 1) >> 1] + all[all.length >> 1]) / 2);
      }),
    );
  });

  test('an attack may have any name', async () => {
    const step = ({ world }) => {
      world.hero.hurt({ attack: ['__proto__', 'constructor'][world.seed - 1], damage: 0.25 });
    };
    const [{ damageBy }] = (await playtest(byParity({ step }), { bots: ['idle'], fights: 2 })).bots;
    expect(JSON.stringify(damageBy)).toBe('{"__proto__":0.25,"constructor":0.25}');
  });

  test('the map of a large level is bounded', async () => {
    const level = parseLevel(`${'.\n'.repeat(9)}${'.'.repeat(900)}@.D\n${`${'#'.repeat(1000)}\n`.repeat(6)}`, 'long');
    const step = ({ world }) => void world.hero.hurt({ attack: 'frost', damage: 1 });
    const { map, bots: played, settings } = await playtest(byParity({ step }), { bots: ['idle'], fights: 3, level });
    expect({ level: settings.level, map }).toEqual({
      level: 'long',
      map: { cell: 8, rows: ['.'.repeat(125), '#'.repeat(125)] },
    });
    expect(played[0].hitCells).toEqual([[112, 1, 3]]);
  });

  test('every bot plays by default, in side view and from above', async () => {
    for (const scene of [patrol, archer]) {
      const result = await playtest(scene, { fights: 1, seconds: 0.5 });
      expect(result.bots.map(({ name, fights }) => [name, fights])).toEqual(Object.keys(bots).map((name) => [name, 1]));
    }
  });

  test('what a bot only imagines is not counted', async () => {
    const {
      bots: [novice],
    } = await playtest(duel, { bots: ['novice'], fights: 1, seconds: 10 });
    const world = await duel.start();
    const bot = bots.novice(world);
    while (world.tick < 600) world.step(bot(world));
    expect(novice.hitsTaken).toBeGreaterThan(0);
    expect(novice.hitsTaken).toEqual(10 - world.hero.health);
  });
});

describe('picks', () => {
  const { machine, guard, tuned } = brainsFor()({ name: 'dummy', tuning: { odds: { a: 30, b: 70, c: 0 } } });
  const late = guard('late', ({ body }) => body.world.tick > 300);
  const back = { after: { seconds: 0, to: 'hub' } };
  const brain = machine({
    initial: 'hub',
    states: {
      hub: { after: { seconds: 0, choose: [{ if: late, pick: { a: () => 1, c: 1 } }, { pick: tuned.odds }] } },
      ...{ a: back, b: back, c: back },
    },
  });
  const options = { bots: ['idle'], fights: 20, seconds: 6 };

  test('are counted by branch, with targets that were never drawn', async () => {
    const { picks } = await playtest(room(dummy({ brain })), options);
    const [computed, declared] = picks.toSorted((a, b) => a.draws - b.draws);
    expect(declared).toMatchObject({ kind: 'dummy', state: 'hub', branch: 'after', draws: 20 * 150 });
    expect(declared.targets).toMatchObject([
      { to: 'a', declared: 0.3, observed: expect.closeTo(0.3, 1) },
      { to: 'b', declared: 0.7, observed: expect.closeTo(0.7, 1) },
      { to: 'c', declared: 0, count: 0 },
    ]);
    expect(computed).toMatchObject({ branch: 'after, if late', draws: 20 * 30 });
    expect(computed.targets.map((target) => target.declared)).toEqual([null, null]);
  });

  test('declare the mean odds when a sweep varies a weight', async () => {
    const vary = { 'dummy.odds.a': [0, 70] };
    const { picks } = await playtest(room(dummy({ brain })), { ...options, seconds: 1, vary });
    expect(picks[0].targets.map(({ declared }) => declared)).toEqual([0.25, 0.75, 0]);
  });
});

describe('a sweep', () => {
  test('has for each point what a playtest of that point has', async () => {
    const options = { bots: BASELINES, fights: 4, seconds: 8 };
    const vary = { 'huntress.health': [1, '2'], 'hero.health': [1, 3] };
    const { sweep, bots: totals } = await playtest(duel, { ...options, vary, set: { hero: { health: 50 } } });
    expect(sweep.map(({ values }) => Object.values(values).join())).toEqual(['1,1', '1,3', '2,1', '2,3']);
    for (const { values, bots: scores } of sweep)
      expect((await playtest(duel, { ...options, set: values })).bots).toMatchObject(scores);
    expect(totals[1].wins).toBe(sum(sweep.map((point) => point.bots[1].wins)));
    for (const { seed, set, outcome, ticks } of totals[1].notable)
      expect(await byHand(duel, 'random', { seed, set }, 8)).toMatchObject({ outcome, ticks });
  });

  test.each([
    [{ name: 'huntress.health', low: 3, high: 6 }, [3, 4, 5, 6]],
    [{ name: 'huntress.health', low: 1, high: 30 }, [1, 8, 16, 23, 30]],
    [{ name: 'huntress.silkWindUp', low: 0, high: 1 }, [0, 0.25, 0.5, 0.75, 1]],
    [{ name: 'huntress.silkWindUp', low: 0, high: 0.35, step: 0.1 }, [0, 0.1, 0.2, 0.3]],
  ])('spreads %j', (range, values) => expect(sweepValues(duel, range)).toEqual(values));

  test('of a billion fights hands out only what the runner can hold, and can be stopped', async () => {
    const stop = new AbortController();
    const play = vi.fn(() => new Promise(() => {}));
    const running = playtestOn({ capacity: 7, play }, duel, { bots: ['idle'], fights: 1e9, signal: stop.signal });
    stop.abort();
    expect(await running).toMatchObject({ complete: false, bots: [{ fights: 0, medianSeconds: null }] });
    expect(play).toHaveBeenCalledTimes(7);
  });

  test('needs no more memory for more fights', async () => {
    const heap = [];
    const onProgress = ({ done: played }) => {
      if (played < [2000, 7000][heap.length] || heap.length === 2) return;
      gc();
      heap.push(process.memoryUsage().heapUsed);
    };
    await playtest(byParity(), { bots: ['idle'], fights: 7000, seconds: 0.02, onProgress });
    expect((heap[1] - heap[0]) / 5000).toBeLessThan(50);
  });
});

test('the result is the same however a runner cuts, delays and reorders its batches', async () => {
  const scene = room(dummy(), {
    tuning: { scale: 1 },
    step({ world, random, tuning }) {
      if (world.seed % 2 === 0 && world.tick === 2) throw new Error('boom');
      world.hero.hurt({ attack: 'frost', damage: random.next() * tuning.scale });
    },
    outcome: ({ world, random }) => (world.tick > 0 && random.chance(0.3) ? 'won' : undefined),
  });
  const options = { bots: BASELINES, fights: 30, vary: { scale: [0.1, 3] } };
  const local = await playtest(scene, options);
  expect(local.failures).toHaveLength(20);
  const habits = fc.tuple(fc.scheduler(), fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 9 }));
  await fc.assert(
    fc.asyncProperty(habits, async ([scheduler, capacity, most]) => {
      const play = (batch) =>
        scheduler.schedule(
          playBatch(scene, throughJson({ ...batch, fights: Math.min(batch.fights, most) })).then(throughJson),
        );
      const result = await scheduler.waitFor(playtestOn({ capacity, play }, scene, options));
      expect(JSON.stringify(result)).toBe(JSON.stringify(local));
    }),
    { numRuns: 6 },
  );
});

describe('endings', () => {
  const scoreOf = async (scene, options) => (await playtest(scene, { bots: ['idle'], fights: 2, ...options })).bots[0];

  test('name the blow that ended a fight, and what the boss had left', async () => {
    const step = ({ world }) => {
      world.actors[1].health = world.actors[1].maxHealth / (2 * world.seed);
      world.hero.hurt({ attack: 'frost', damage: 100 });
    };
    expect(await scoreOf(room(dummy({ boss: true }), { step }))).toMatchObject({
      lossesBy: { frost: 2 },
      bossHealthLeft: 0.375,
    });
  });

  test('tell a fall from a scene’s rule', async () => {
    const over = (floor) => scoreOf(patrol, { level: parseLevel(`.\n.\n.@......P.\n${floor}`) });
    expect((await over('.....#####')).lossesBy).toEqual({ '(fall)': 2 });
    expect(await over('###.......')).toMatchObject({ wins: 2, killsBy: { '(fall)': 2 }, bossHealthLeft: null });
    expect((await scoreOf(byParity())).lossesBy).toEqual({ '(other)': 1 });
  });
});

describe('a bot of your own', () => {
  const copycat = { name: 'copycat', start: bots.random };

  test('plays the same seeds, and its report gives no command that cannot run', async () => {
    const result = await playtest(duel, { bots: ['random', copycat], fights: 2, seconds: 10 });
    expect(result.bots[1]).toEqual({ ...result.bots[0], name: 'copycat' });
    const text = playtestReport(result).replace(/<[^>]*>/g, '');
    expect([...new Set(text.match(/--bot \w+/g))]).toEqual(['--bot random']);
  });

  test.each([
    [[{ ...copycat, name: 'idle' }], 'is a built-in bot'],
    [[copycat, { ...copycat }], 'two are named "copycat"'],
    [[bots.idle], '{ name, start }'],
  ])('is refused as %o', async (given, message) => {
    await expect(playtest(duel, { bots: given })).rejects.toThrow(message);
  });
});

describe('bad input', () => {
  test('a fight that throws is named, and is in no other figure', async () => {
    const step = ({ world }) => {
      world.hero.hurt({ attack: 'frost', damage: 1 });
      if (world.seed === 4 && world.tick === 3) throw new Error('boom');
    };
    const result = await playtest(byParity({ step }), { bots: ['idle'], fights: 6 });
    expect(result.bots[0]).toMatchObject({ fights: 5, wins: 2, failed: 1, damageBy: { frost: 5 } });
    expect(result.failures).toEqual([
      { bot: 'idle', seed: 4, set: {}, tick: 3, message: 'room: step threw: boom', place: null },
    ]);
  });

  const many = Array.from({ length: 101 }, (_, i) => i + 1);
  test.each([
    [{ bots: ['randon'] }, 'no bot "randon". Did you mean "random"?'],
    [{ bots: [] }, 'at least one name'],
    [{ fight: 3 }, 'Did you mean "fights"?'],
    [{ fights: 0.5 }, 'a whole number from 1'],
    [{ seconds: 0 }, 'one tick'],
    [{ seed: Number.MAX_SAFE_INTEGER }, 'duel › seed'],
    [{ vary: { 'huntress.helth': [1] } }, 'Did you mean "huntress.health"?'],
    [{ vary: { 'huntress.health': [1, -1] } }, 'but got -1'],
    [{ vary: { 'huntress.health': many, 'hero.health': many } }, '10201 points is over the limit of 10000'],
    [{ fights: 1e9, bots: BASELINES }, 'over the limit of 1000000000'],
    [{ spawn: { H: 'huntres' } }, 'Did you mean "huntress"?'],
    [{ level: parseLevel('....\n....\n.@..\n####', 'bare') }, 'bare: it has no enemy'],
  ])('case %# is refused', (options, message) => expect(playtest(duel, options)).rejects.toThrow(message));
});
