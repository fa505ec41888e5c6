import { parseLevel } from 'foekit/level';
import { expect, test } from 'vitest';
import { PlatformDistances } from '../../src/lab/bots/platform-distances.js';

const abilities = { runSpeed: 8, jump: { held: ['jump'], height: 2.5, seconds: 0.3 } };

/** Whether the bots' map has a way from the level's `a` to its `b`. */
function hasWay(rows, hero = abilities) {
  const level = parseLevel(rows.join('\n'));
  const [from, to] = ['a', 'b'].map((letter) => level.spawns.find(({ type }) => type === letter));
  const distances = new PlatformDistances(level, 1, hero);
  distances.aim([to]);
  return distances.distanceFrom(from) < Infinity;
}

const gap = (width) => ['.', '.', '.', '.', `.a${'.'.repeat(width)}b.`, `##${'.'.repeat(width)}##`];

test('a gap is crossed only if a jump at running speed reaches its far side', () => {
  expect(hasWay(gap(4))).toBe(true);
  expect(hasWay(gap(6))).toBe(false);
});

test('a low ceiling cuts a jump short', () => {
  expect(hasWay(['########', ...gap(4).slice(-2)])).toBe(false);
});

test('a wall is climbed only if it is lower than a jump', () => {
  expect(hasWay(['.', '...b', '...#', '.a.#', '####'])).toBe(true);
  expect(hasWay(['.', '...b', '...#', '...#', '.a.#', '####'])).toBe(false);
});

test('a hero who cannot jump still drifts sideways as he falls', () => {
  const walker = { ...abilities, jump: { held: [], height: 0, seconds: 0 } };
  expect(hasWay(['.a', '##', '.', '.', '.', '....b.', '....##'], walker)).toBe(true);
});
