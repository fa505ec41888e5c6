import { tunable } from 'foekit';
import { playtest, tune } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { dummy, room } from '../support/worlds.js';

/** A fight of one tick, whose true win rate is a known function of `x`. */
const lottery = (rateAt, x = 0.5) =>
  room(dummy(), {
    tuning: { x, easy: false },
    outcome: ({ world, tuning, random }) =>
      world.tick === 0 ? undefined : random.chance(rateAt(tuning.x, world.seed)) ? 'won' : 'lost',
  });
const tuneX = (scene, win, range = {}, options = {}) =>
  tune(scene, { bot: 'idle', win, vary: { name: 'x', low: 0, high: 1, ...range }, ...options });

test.each([
  ['rises', (x) => x],
  ['falls', (x) => 1 - x * x],
  ['rises and falls', (x) => 4 * x * (1 - x)],
])('finds the value when the win rate %s', async (_, rateAt) => {
  const result = await tuneX(lottery(rateAt), 0.3, {}, { fights: 300 });
  expect(result.verdict).toBe('found');
  expect(Math.abs(rateAt(result.values.x) - 0.3)).toBeLessThan(0.06);
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
});

test('keeps health whole, and reports a playtest on seeds that the search never saw', async () => {
  const vary = { name: 'huntress.health', low: 1, high: 8 };
  const set = { 'hero.health': 3 };
  const result = await tune(duel, { bot: 'random', win: 0.6, vary, set, fights: 20 });
  const last = result.probes.at(-1);
  expect(result.verdict).toBe('found');
  expect(result.probes.filter(({ value }) => !Number.isInteger(value))).toEqual([]);
  for (const { firstSeed, fights } of result.probes.slice(0, -1))
    expect(firstSeed + fights).toBeLessThanOrEqual(last.firstSeed);
  const again = await playtest(duel, {
    bots: ['random'],
    set: { ...set, ...result.values },
    seed: last.firstSeed,
    fights: last.fights,
  });
  expect(again.bots[0]).toMatchObject({ winRate: result.winRate, interval: result.interval });
});

test('is not taken in by seeds that flatter a value', async () => {
  const scene = lottery((x, seed) => (seed <= 100 ? x : x * x * x));
  const result = await tuneX(scene, 0.5);
  expect(result.probes.filter(({ purpose }) => purpose === 'confirm')).toHaveLength(2);
  expect(result.verdict).toBe('found');
  expect(result.values.x).toBeCloseTo(Math.cbrt(0.5), 1);
});

test('keeps to a step, and to a tunable that is declared whole', async () => {
  const stepped = await tuneX(
    lottery((x) => x),
    0.7,
    { low: 0.1, step: 0.3 },
  );
  expect(stepped.values).toEqual({ x: 0.7 });
  const whole = await tuneX(
    lottery((x) => x / 4, tunable(1, { integer: true })),
    0.27,
    { high: 4 },
  );
  expect(whole.values).toEqual({ x: 1 });
});

test.each([
  [1, (x) => Number(x >= 0.4)],
  [0, (x) => Number(x < 0.4)],
])('finds the edge of a rate of %i', async (win, rateAt) => {
  const result = await tuneX(lottery(rateAt), win, {}, { fights: 10 });
  expect(result).toMatchObject({ verdict: 'found', winRate: win, values: { x: expect.closeTo(0.4, 2) } });
});

test('says when the range cannot reach the rate, or the rate jumps over it', async () => {
  expect(
    await tuneX(
      lottery((x) => x / 2),
      0.9,
    ),
  ).toMatchObject({ verdict: 'unreachable', values: { x: 1 } });
  expect(
    await tuneX(
      lottery((x) => Number(x > 0.4)),
      0.5,
      {},
      { fights: 20 },
    ),
  ).toMatchObject({ verdict: 'missed' });
});

test('when stopped, gives the nearest so far', async () => {
  const stop = new AbortController();
  let finished = 0;
  const onProgress = ({ done, total }) => done === total && ++finished === 2 && stop.abort();
  const result = await tuneX(
    lottery((x) => x),
    0.7,
    {},
    { signal: stop.signal, onProgress },
  );
  expect(result).toMatchObject({ verdict: 'stopped', values: { x: 1 }, probes: [{ value: 0 }, { value: 1 }] });
});

test.each([
  [0.5, { name: 'y' }, 'no tunable "y"'],
  [0.5, { name: 'easy' }, 'it is not a number'],
  [0.5, { low: 2 }, 'from a lower value to a higher'],
  [0.5, { step: 0 }, 'a number above 0'],
  [50, {}, 'a number from 0 to 1'],
])('refuses a rate of %d with %j', (win, range, message) =>
  expect(
    tuneX(
      lottery((x) => x),
      win,
      range,
    ),
  ).rejects.toThrow(message),
);
