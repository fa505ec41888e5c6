import { generateDungeon } from 'foekit/dungeon';
import { loadPhysics, physicsScatter as scatter } from 'foekit/physics';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { hashOf } from '../../src/core/index.js';
import { rapier } from '../../src/physics/rapier.js';
import { brokenRules } from './rules.mjs';

afterEach(() => vi.restoreAllMocks());

test('without Rapier, it says how to load it, but too many candidates are refused first', () => {
  expect(() => generateDungeon({ scatter })).toThrow('await loadPhysics()');
  expect(() => generateDungeon({ scatter, rooms: 201, cull: 0 })).toThrow(
    'dungeon › scatter: physics takes up to 200 candidates, and rooms / (1 - cull) is 201.',
  );
});

describe('with Rapier', () => {
  beforeAll(loadPhysics);

  test.each([
    [{}, 40],
    [{ rooms: 1, cull: 0 }, 1],
    [{ rooms: 2, cull: 0 }, 5],
    [{ spread: 100, corridorWidth: 3 }, 5],
    [{ spread: 3000 }, 2],
    [{ minSide: 6, maxSide: 6 }, 5],
    [{ rooms: 120 }, 1],
  ])('the rules hold for %j, and the bodies alone part the rooms', (options, seeds) => {
    for (let seed = 1; seed <= seeds; seed++) {
      const dungeon = generateDungeon({ ...options, seed, scatter });
      expect(brokenRules(dungeon, options), `seed ${seed}`).toEqual([]);
      const frames = dungeon.steps.scatter;
      const rounding = frames.at(-1).flatMap(({ x, y }, i) => [x - frames.at(-2)[i].x, y - frames.at(-2)[i].y]);
      expect(Math.max(...rounding.map(Math.abs))).toBeLessThanOrEqual(0.5);
      expect(frames.length).toBeLessThanOrEqual(60);
    }
  });

  test('it steps until they rest, and frees its world, also after a failure', () => {
    const step = vi.spyOn(rapier().World.prototype, 'step');
    const free = vi.spyOn(rapier().World.prototype, 'free');
    generateDungeon({ scatter, rooms: 1, cull: 0 });
    expect(step.mock.calls.length).toBeLessThan(5);
    generateDungeon({ scatter });
    expect(step.mock.calls.length).toBeGreaterThan(30);
    step.mockImplementation(() => {
      throw new Error('out of memory');
    });
    expect(() => generateDungeon({ scatter })).toThrow('out of memory');
    expect(free).toHaveBeenCalledTimes(3);
  });

  test('it gives the same dungeon everywhere, whatever the clock says', () => {
    const hash = () => {
      const dungeon = generateDungeon({ scatter });
      return hashOf({ ...dungeon, level: [...dungeon.level.tiles] });
    };
    expect(hash()).toBe('2d7f0460ee4a35c8');
    let now = 0;
    for (const clock of [Date, performance]) vi.spyOn(clock, 'now').mockImplementation(() => (now += 60_000));
    expect(hash()).toBe('2d7f0460ee4a35c8');
  });
});
