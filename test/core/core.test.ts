import fc from 'fast-check';
import { atan2, cos, fixedClock, hypot, sin } from 'foekit';
import { describe, expect, test } from 'vitest';
import { hashOf, RandomStream, streamFor } from '../../src/core/index.js';

describe('portable maths', () => {
  const number = fc.double({ min: -200, max: 200, noNaN: true }).filter((x) => Math.abs(x) > 1e-9);

  test("agrees with the engine's own", () => {
    fc.assert(
      fc.property(number, number, (a, b) => {
        expect(sin(a)).toBeCloseTo(Math.sin(a), 12);
        expect(cos(a)).toBeCloseTo(Math.cos(a), 12);
        expect(atan2(a, b)).toBeCloseTo(Math.atan2(a, b), 13);
        expect(hypot(a, b)).toBeCloseTo(Math.hypot(a, b), 11);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test('atan2 is right on the axes', () => {
    expect([atan2(0, 0), atan2(0, 1), atan2(1, 0), atan2(0, -1), atan2(-1, 0)]).toEqual([
      0,
      0,
      Math.PI / 2,
      Math.PI,
      -Math.PI / 2,
    ]);
  });
});

describe('random streams', () => {
  test('integers are even, with both ends included', () => {
    const random = new RandomStream(streamFor(1));
    const counts = {};
    for (let i = 0; i < 40_000; i++) {
      const value = random.integer(3, 6);
      counts[value] = (counts[value] ?? 0) + 1;
    }
    expect(Object.keys(counts)).toEqual(['3', '4', '5', '6']);
    for (const count of Object.values(counts)) expect(Math.abs(count - 10_000)).toBeLessThan(350);
  });

  test('the first draws of seeds in a row are even too', () => {
    const firsts = Array.from({ length: 10_000 }, (_, seed) => new RandomStream(streamFor(seed)).chance(0.3));
    expect(Math.abs(firsts.filter(Boolean).length - 3000)).toBeLessThan(180);
  });
});

test('a hash ignores the order of keys and the sign of zero, and nothing else', () => {
  expect(hashOf({ a: 0, b: [1, 'x'] })).toBe(hashOf({ b: [1, 'x'], a: -0 }));
  const values = [
    0,
    1,
    1 + Number.EPSILON,
    '1',
    '',
    null,
    false,
    true,
    [],
    {},
    [[]],
    [1, 2],
    [2, 1],
    ['a', 'b'],
    ['ab'],
    { a: 1 },
  ];
  expect(new Set(values.map(hashOf)).size).toBe(values.length);
});

describe('the fixed-step clock', () => {
  test.each([20, 30, 60, 120, 144])('gives 60 steps a second at %i frames a second', (rate) => {
    const clock = fixedClock();
    let steps = 0;
    for (let frame = 0; frame < rate * 100; frame++) steps += clock.advance(1 / rate);
    expect(steps).toBe(6000);
  });

  test('says how far it is between steps', () => {
    const clock = fixedClock({ rate: 10 });
    expect(clock.advance(0.125)).toBe(1);
    expect(clock.blend).toBe(0.25);
    expect(clock.step).toBe(0.1);
  });

  test('does not fast-forward after a stall', () => {
    expect(fixedClock().advance(30)).toBe(15);
  });

  test.each([Number.NaN, -1, Infinity])('refuses a frame of %d, and goes on', (seconds) => {
    const clock = fixedClock();
    expect(() => clock.advance(seconds)).toThrow('clock › frame time');
    expect(clock.advance(1 / 60)).toBe(1);
  });
});
