// What each option of a pattern and of a bullet does, and which definitions are refused.
import { brainsFor } from 'foekit';
import { inspectPattern, MAX_BULLETS } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { listOf, round, turret } from './range.js';

const bullet = { speed: 1 };
const inspect = (pattern, options) => inspectPattern(turret({ shot: pattern }), 'shot', options);
const placesAt = (pattern, seconds, options) => listOf(inspect(pattern, options).at(seconds), 'x', 'y');
const QUARTER = Math.PI / 2;

describe('a pattern', () => {
  // biome-ignore format: Each case is easier to read on one line.
  test.each([
    ['a ring', { count: 4 }, [[2, 0], [0, 2], [-2, 0], [0, -2]]],
    ['a fan', { count: 3, arc: Math.PI }, [[0, -2], [2, 0], [0, 2]]],
    ['a wall', { count: 3, width: 4 }, [[2, -2], [2, 0], [2, 2]]],
    ['a spiral', { repeat: 3, every: 0.5, spin: QUARTER }, [[2, 0], [0, 1.5], [-1, 0]]],
    ['a row of rising speeds', { repeat: 3, speedStep: 0.5 }, [[2, 0], [3, 0], [4, 0]]],
    ['a delayed shot', { delay: 1.25 }, [[0.75, 0]]],
    ['a shot from a muzzle', { angle: QUARTER, x: 1, y: 0.5 }, [[-0.5, 3]]],
    ['a shot in a fixed direction', { aim: 'up' }, [[0, -2]]],
    ['an aimed shot', { aim: 'target' }, [[-1.2, 1.6]]],
  ])('makes %s', (_, pattern, places) => {
    expect(placesAt({ ...pattern, bullet }, 2, { target: { x: -3, y: 4 } })).toEqual(places);
  });

  test('fires further patterns from each of its copies', () => {
    const fire = [
      { count: 2, width: 2, bullet },
      { delay: 1, aim: 'target', bullet },
    ];
    expect(placesAt({ count: 2, x: 1, fire }, 2, { target: { x: 1, y: 9 } })).toEqual([
      ...[
        [3, -1],
        [3, 1],
        [-3, 1],
        [-3, -1],
      ],
      ...[
        [1, 1],
        [round(-1 + 2 / Math.hypot(2, 9)), round(9 / Math.hypot(2, 9))],
      ],
    ]);
  });

  test('spreads its bullets over the whole of its jitter, in a way that follows the seed', () => {
    const pattern = { count: 500, arc: 0, jitter: 0.5, speedJitter: 0.2, bullet };
    const places = placesAt(pattern, 10);
    const angles = places.map(([x, y]) => Math.atan2(y, x));
    const distances = places.map(([x, y]) => Math.hypot(x, y));
    for (const [values, least, most] of [
      [angles, -0.5, 0.5],
      [distances, 8, 12],
    ]) {
      expect(Math.min(...values)).toBeCloseTo(least, 1);
      expect(Math.max(...values)).toBeCloseTo(most, 1);
    }
    expect(placesAt(pattern, 10)).toEqual(places);
    expect(placesAt(pattern, 10, { seed: 2 })).not.toEqual(places);
  });

  test('reports its totals', () => {
    const split = { delay: 0.5, count: 5, bullet: { speed: 1, lifetime: 2 } };
    const pattern = { delay: 1, repeat: 3, every: 0.5, count: 4, bullet: { speed: 1, lifetime: 1, split } };
    const inspection = inspect(pattern);
    expect(inspection).toMatchObject({ pattern, bullets: 72, firingSeconds: 2, seconds: 5.5 });
    expect([5.49, 5.5, 1e9].map((seconds) => inspection.at(seconds).count)).toEqual([20, 0, 0]);
  });

  test('has a tunable for each of its numbers, and shares those that are tuned', () => {
    const { machine, tuned } = brainsFor()({ name: 'turret', tuning: { arms: 2 } });
    const fire = [{ angle: 0, bullet: { speed: [[0, 1]] } }];
    const kind = turret({ shot: { count: tuned.arms, fire } }, { brain: machine({ initial: 'a', states: { a: {} } }) });
    expect(kind.tunables.map(({ name }) => name).filter((name) => name.startsWith('patterns'))).toEqual([
      'patterns.shot.fire.0.angle',
      'patterns.shot.fire.0.bullet.speed.0.seconds',
      'patterns.shot.fire.0.bullet.speed.0.value',
    ]);
    const set = { arms: 1, 'patterns.shot.fire.0.bullet.speed.0.value': 7 };
    expect(listOf(inspectPattern(kind, 'shot', { set }).at(1), 'x', 'vx')).toEqual([[7, 7]]);
    expect(() => inspectPattern(kind, 'shot', { set: { arms: 0.5 } })).toThrow(
      'turret › arms: expected a whole number',
    );
  });
});

describe('a bullet', () => {
  const stateAt = (options, seconds, given) =>
    listOf(inspect({ bullet: options }, given).at(seconds), 'x', 'y', 'vx', 'vy')[0];

  test('follows its speed curve, even backward', () => {
    const speed = [
      [0, 4],
      [2, -4],
    ];
    expect([1, 2, 3].map((seconds) => stateAt({ speed }, seconds))).toEqual([
      [2, 0, 0, 0],
      [0, 0, -4, 0],
      [-4, 0, -4, 0],
    ]);
  });

  test('turns along a circle, and flies straight once its turn curve is at 0', () => {
    const turn = [
      [1, QUARTER],
      [1, 0],
    ];
    expect(stateAt({ speed: QUARTER, turn }, 1)).toEqual([1, 1, 0, round(QUARTER)]);
    expect(stateAt({ speed: QUARTER, turn }, 3)).toEqual([1, round(1 + Math.PI), 0, round(QUARTER)]);
  });

  test('homes no faster than it may, and only for as long as it may', () => {
    const given = { target: { x: 0, y: 1000 } };
    const headingAt = (homing, seconds) => {
      const [, , vx, vy] = stateAt({ speed: 2, homing }, seconds, given);
      expect(Math.hypot(vx, vy)).toBeCloseTo(2, 2);
      return Math.atan2(vy, vx);
    };
    expect(headingAt(1, 0.5)).toBeCloseTo(0.5, 2);
    expect(headingAt(1, 3)).toBeCloseTo(QUARTER, 2);
    expect(
      headingAt(
        [
          [1, 1],
          [1, 0],
        ],
        3,
      ),
    ).toBeCloseTo(1, 2);
    expect(stateAt({ speed: 2, homing: 1 }, 1, given)[1]).toBeCloseTo(2 * (1 - Math.cos(1)), 1);
  });

  test('splits where its lifetime ends, along its heading and at full speed', () => {
    const split = { count: 2, arc: Math.PI, bullet: { speed: 1, style: 'shard' } };
    const inspection = inspect({
      aim: 'down',
      speedJitter: 0,
      bullet: {
        speed: [
          [0, 6],
          [1, 0],
        ],
        lifetime: 1.005,
        split,
      },
    });
    expect(listOf(inspection.at(1.005), 'x', 'y')).toEqual([
      [0, 3],
      [0, 3],
    ]);
    expect(listOf(inspection.at(2.005), 'x', 'y')).toEqual([
      [1, 3],
      [-1, 3],
    ]);
    expect(inspection.at(2).styles).toEqual([{ name: 'shard', team: 'foe', attack: 'shot' }]);
  });
});

describe('a definition is refused', () => {
  const cyclic = { count: 2, bullet: { speed: 1, lifetime: 1 } };
  cyclic.bullet.split = cyclic;
  const nested = (depth, wrap) => (depth === 0 ? { bullet } : wrap(nested(depth - 1, wrap)));

  // biome-ignore format: Each case is easier to read on one line.
  test.each([
    [cyclic, '.bullet.split: this pattern is inside itself'],
    [{ repeat: Infinity, every: 1, bullet }, '.repeat: a pattern must end'],
    [{ repeat: 10_000, every: 1, bullet }, ': it fires for 9999 seconds'],
    [{ count: 1000, fire: { count: 1000, bullet } }, `: it fires 1000000 bullets at once, and a world holds at most ${MAX_BULLETS}`],
    [{ repeat: 1000, count: 50, bullet: { speed: 1, lifetime: 1, split: { count: 50, bullet } } }, ': it fires 2550000 bullets in all'],
    [nested(15, (inner) => ({ fire: [inner, inner, inner] })), 'at most 1000 patterns'],
    [nested(40, (inner) => ({ fire: inner })), 'nested at most 16 deep'],
    [{ count: 3 }, ': give it either a "bullet", or further patterns to "fire"'],
    [{ fire: [] }, '.fire: expected at least one pattern'],
    [{ count: 0, bullet }, '.count: expected a whole number from 1'],
    [{ count: 5, arc: 90, bullet }, '.arc: 90 is more than a full turn. Angles are in radians'],
    [{ evry: 1, bullet }, ': no option "evry". Did you mean "every"?'],
    [{ aim: 'hero', bullet }, '.aim: expected "target" or'],
    [{ repeat: 11, speedStep: -0.1, bullet }, ': its "speedStep" leaves the last bullets with no speed'],
    [{ bullet: {} }, '.bullet.speed: expected a number'],
    [{ bullet: { speed: Number.NaN } }, '.bullet.speed: expected a number'],
    [{ bullet: { speed: [1, 2] } }, '.bullet.speed.0: expected a point of the form [seconds, value]'],
    [{ bullet: { speed: [[2, 1], [1, 1]] } }, '.bullet.speed: its points must be in order of time'],
    [{ bullet: { speed: 1, radius: 0 } }, '.bullet.radius: expected a number from 0.01'],
    [{ bullet: { speed: 0, lifetime: Infinity } }, '.bullet.lifetime: expected a number from 0.01 to 120'],
    [{ bullet: { speed: 1, split: { bullet } } }, '.bullet: it splits when its "lifetime" ends'],
  ])('with the place of its fault (%#)', (pattern, message) => {
    const define = () => turret({ shot: pattern });
    expect(define).toThrow(message);
    expect(define).toThrow(expect.objectContaining({ kind: 'definition', message: expect.stringMatching(/^turret › patterns\.shot/) }));
  });

  test('and so is a tuning that makes a pattern too large', () => {
    const set = { 'patterns.shot.count': 1000, 'patterns.shot.repeat': 2000 };
    expect(() => inspect({ count: 1, repeat: 1, bullet }, { set })).toThrow(
      expect.objectContaining({ kind: 'tuning', message: expect.stringContaining('2000000 bullets in all') }),
    );
  });
});
