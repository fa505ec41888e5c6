import { check, dodge, playtest } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';

describe.each([
  ['check', (options) => check(duel, { runs: 1000, seconds: 1, ...options }), 1000],
  ['dodge', (options) => dodge(duel, { distances: [16], ...options }), 5],
  ['playtest', (options) => playtest(duel, { bots: ['idle'], fights: 1e6, seconds: 1, ...options }), 1e6],
])('%s', (_, run, total) => {
  test('tells its progress, and hears an abort that comes from a timer', async () => {
    const stop = new AbortController();
    const told = [];
    const onProgress = (progress) => told.push(progress) === 1 && setTimeout(() => stop.abort());
    const result = await run({ signal: stop.signal, onProgress });
    expect(result.complete).toBe(false);
    expect(result.ok ?? false).toBe(false);
    expect(told[0].total).toEqual(total);
    expect(told.length).toBeLessThan(3);
  });

  test('refuses a controller in place of its signal', async () => {
    await expect(run({ signal: new AbortController() })).rejects.toThrow('signal');
  });
});

test('a warning keeps only a strict check from being ok', async () => {
  const results = [await check(duel, { runs: 0 }), await check(duel, { runs: 0, strict: true })];
  expect(results.map(({ ok }) => ok)).toEqual([true, false]);
});
