import { brainsFor } from 'foekit';
import { describe, expect, test } from 'vitest';
import { flattenParts, partsOf } from '../../src/brain/internal.js';
import { started, throughJson, tick } from '../support/brains.js';

const by = (name, more) => ({ score: { [name]: { of: ({ body }) => body[name], ...more } } });
const scoreOf = (brain, name) =>
  flattenParts(partsOf(brain.program.behaviour))
    .find((part) => part.name === name)
    .score(brain.cells);

test.each([
  ['linear', [0, 0.25, 0.5, 0.75, 1]],
  ['late', [0, 0.06, 0.25, 0.56, 1]],
  ['early', [0, 0.44, 0.75, 0.94, 1]],
  ['smooth', [0, 0.16, 0.5, 0.84, 1]],
  ['bell', [0, 0.56, 1, 0.56, 0]],
  ['step', [0, 0, 0, 0, 1]],
  [
    [1, 0, 0.5],
    [1, 0.5, 0, 0.25, 0.5],
  ],
])('the curve %j, rising and falling, and flat beyond its ends', (curve, heights) => {
  const at = (x, ends) => {
    const { brain } = started({ options: { a: by('x', { ...ends, curve }), rest: {} } }, { body: { x } });
    return Math.round(scoreOf(brain, 'a').total * 100) / 100;
  };
  const wanted = [heights[0], ...heights, heights[4]];
  expect([-Infinity, -4, -2, 0, 2, 4, 9].map((x) => at(x, { from: -4, to: 4 }))).toEqual(wanted);
  expect([Infinity, 8, 6, 4, 2, 0, -1].map((x) => at(x, { from: 8, to: 0 }))).toEqual(wanted);
});

test('a score is the weight times the factors, and follows tuning', () => {
  const { brain } = started(
    ({ tuned }) => ({
      rethink: 0,
      inertia: 0,
      options: {
        a: {
          weight: tuned.zeal,
          score: { ...by('x', { to: tuned.far }).score, ...by('y', { curve: tuned.shape }).score },
        },
      },
    }),
    { tuning: { zeal: 3, far: 10, shape: [0, 1] }, body: { x: 5, y: 0.25 } },
  );
  expect(scoreOf(brain, 'a')).toEqual({
    total: 0.375,
    factors: [
      { input: 5, output: 0.5 },
      { input: 0.25, output: 0.25 },
    ],
  });
  brain.tune({ far: 5, shape: [1, 0] });
  tick(brain);
  expect(scoreOf(brain, 'a').total).toBe(2.25);
  expect(() => brain.tune({ shape: [0, 2] })).toThrow(
    'imp › a › score.y.curve: expected a number from 0 to 1, but got 2.',
  );
});

test('inertia keeps two close options from taking turns, and still yields to a clear winner', () => {
  const changesWith = (inertia) => {
    const { brain, body, entries } = started(
      { inertia, options: { a: by('a'), b: by('b') } },
      { body: { a: 0.5, b: 0.5 } },
    );
    for (let i = 0; i < 100; i++) {
      body.b = i % 2 ? 0.45 : 0.55;
      brain.tick(0.1);
    }
    const changes = entries.filter(({ event }) => event === 'stop').length;
    body.b = 0.7;
    brain.tick(0.1);
    return [changes, brain.states[0]];
  };
  expect([changesWith(0), changesWith(undefined)]).toEqual([
    [100, 'b'],
    [0, 'b'],
  ]);
});

test('ties go to the running option and then to the first, and what scores 0 or cannot start does not run', () => {
  const options = { shut: { weight: 9, if: () => false }, a: by('a'), b: by('b') };
  const { brain, body, take } = started({ rethink: 0, inertia: 0, options }, { body: { a: 1, b: 1 } });
  const after = (scores) => {
    Object.assign(body, scores);
    tick(brain);
    return take();
  };
  expect([after({}), after({ a: 0.5 }), after({ a: 1 }), after({ a: 0, b: 0 })]).toEqual(['+a', '-a +b', '', '-b']);
  expect(brain.failed).toBe(true);
});

test('a utility brain scores once an interval, at its own offset, and chooses again as soon as an option ends', () => {
  const { utility } = brainsFor()({ name: 'imp' });
  const of = ({ body, time }) => body.push(Math.round(time * 60));
  const slow = utility({ rethink: 0.5, options: { a: { score: { asked: { of } } } } });
  const asked = [1, 2, 3].map((seed) => {
    const brain = slow.spawn([], { seed });
    tick(brain, 90);
    return brain.body.slice(1);
  });
  for (const [first, ...rest] of asked) expect(rest).toEqual([first + 30, first + 60]);
  expect(new Set(asked.map(([first]) => first)).size).toBe(3);

  const brain = utility({ rethink: 9, options: { a: { wait: 0.1, cooldown: 1 }, b: { weight: 0.5 } } }).spawn({});
  brain.tick(0.1);
  expect(brain.states).toEqual(['b']);
  expect(brain.done).toBe(false);
});

test.each([
  [{ of: 3 }, 'imp › a › score.x.of: expected a function, but got 3.'],
  [{ curve: 'smoth' }, 'no curve "smoth". Did you mean "smooth"?'],
  [{ curve: [1] }, 'expected a name, or at least two heights'],
  [{ form: 1 }, 'no option "form". Did you mean "from"?'],
  [{ of: () => Number.NaN }, 'imp › a: x threw: its result: expected a number, but got NaN.'],
])('the factor %o is refused', (factor, message) => {
  expect(() => started({ options: { a: by('x', factor) } }, { body: { x: 1 } })).toThrow(message);
});

describe('an option with an interruptRatio', () => {
  const meal = (more = { interruptRatio: 2 }) => ({
    rethink: 0,
    options: {
      eat: { ...by('hunger'), ...more, sequence: { chew: { wait: 0.5 }, gulp: { wait: 0.5 } } },
      flee: by('fear'),
    },
  });
  /** Starts to eat with a score of 0.4, and is then no longer hungry. */
  function eating(config, fear) {
    const run = started(config, { body: { hunger: 0.4, fear: 0 } });
    Object.assign(run.body, { hunger: 0, fear });
    run.take();
    return run;
  }

  test('finishes its sequence though its score has fallen to 0, which an option without one does not', () => {
    const [kept, dropped] = [eating(meal(), 0.8), eating(meal({}), 0.8)];
    for (const { brain } of [kept, dropped]) tick(brain, 60);
    expect(kept.take()).toBe('-chew +gulp -gulp -eat');
    expect(dropped.take()).toBe('-chew -eat +flee');
  });

  test('yields to an option that scores more than that many times its starting score', () => {
    const { brain } = eating(meal(), 0.81);
    tick(brain);
    expect(brain.states).toEqual(['flee']);
  });

  test('still has the inertia if its score rises, and still obeys its while', () => {
    const { brain, body } = eating(meal({ interruptRatio: 2, while: ({ body }) => !body.full }), 1);
    body.hunger = 0.9;
    tick(brain);
    expect(brain.is('eat')).toBe(true);
    body.full = true;
    tick(brain);
    expect(brain.is('eat')).toBe(false);
  });

  test('keeps its starting score through a save and a rewind, and other options save nothing new', () => {
    const { definition, brain, body } = eating(meal(), 0.8);
    tick(brain, 5);
    const [snapshot, save] = [brain.snapshot(), throughJson(brain.save())];
    tick(brain, 100);
    brain.rewind(snapshot);
    for (const each of [brain, definition.restore(body, save)]) {
      tick(each, 30);
      expect(each.states).toEqual(['eat', 'gulp']);
    }
    expect(JSON.stringify(eating(meal({}), 0).brain.save())).not.toContain('startScore');
  });

  test('takes its present score as its starting score, if a save has none', () => {
    const body = { hunger: 0.3, fear: 0.5 };
    const brain = eating(meal(), 0).definition.restore(body, eating(meal({}), 0).brain.save());
    tick(brain);
    body.hunger = 0;
    tick(brain);
    expect(brain.is('eat')).toBe(true);
  });

  test('is described, and must be at least 1', () => {
    const { children } = eating(meal(), 0).brain.describe().root;
    expect(children.map(({ interruptRatio }) => interruptRatio)).toEqual([{ label: '2', min: 2, max: 2 }, null]);
    expect(() => started(meal({ interruptRatio: 0.5 }))).toThrow(
      'imp › eat › interruptRatio: expected a number from 1',
    );
    expect(() => started({ sequence: { a: { interruptRatio: 2 } } })).toThrow('only a child of "options"');
  });
});
