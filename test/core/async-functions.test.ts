// foekit cannot wait for a user's function, so it refuses one that would finish later.
import { brainsFor, guard, readFigure } from 'foekit';
import { avoidGoal, lookGoal, nearestTargetGoal, retaliateGoal } from 'foekit/bestiary';
import { tokenFree } from 'foekit/body';
import { parseLevel } from 'foekit/level';
import { findNearest, travelling } from 'foekit/nav';
import { describe, expect, test } from 'vitest';
import { dummy, room } from '../support/worlds.js';

const { machine, tree, utility, goalSelector, not, all, any, sum, either } = brainsFor()({ name: 'imp' });
const yes = guard('yes', () => true);
const no = guard('no', () => false);
const inState = (a) => machine({ initial: 'a', states: { a, b: {} } });
const inGoal = (goal) => goalSelector({ goals: { a: { priority: 1, ...goal } } });
const inOption = (a) => utility({ options: { a } });
const each = (keys, define, place) => keys.map((key) => [place(key), (fn) => define({ [key]: fn })]);

/** The place that each error must name, and a way to put a function there. */
const PLACES = [
  ...each(['enter', 'update', 'exit'], inState, (key) => `imp › a › ${key}`),
  ['imp › a › during.exit', (fn) => inState({ during: { exit: fn } })],
  ['imp › a › at.do', (fn) => inState({ at: { seconds: 1, do: fn } })],
  ['imp › a › when.if', (fn) => inState({ when: { if: fn, to: 'b' } })],
  ['imp › a › redirect.if', (fn) => inState({ redirect: { if: fn, to: 'b' } })],
  ['imp › a › on.hit.do', (fn) => inState({ on: { hit: { do: fn } } })],
  ['imp › a › after.seconds', (fn) => inState({ after: { seconds: sum(1, fn), to: 'b' } })],
  ['imp › a › when › the weight of b', (fn) => inState({ when: { pick: { b: fn } } })],
  ['guard "slow"', (fn) => guard('slow', fn)],
  ['not', not],
  ['all', (fn) => all(yes, fn)],
  ...each(['if', 'while', 'until', 'condition', 'do', 'wait', 'cooldown', 'repeat'], tree, (key) => `imp › ${key}`),
  ...each(['enabled', 'if', 'while', 'chance', 'every'], inGoal, (key) => `imp › a › ${key}`),
  ['imp › a › notice.hit', (fn) => inGoal({ notice: { hit: fn } })],
  ['imp › a › weight', (fn) => inOption({ weight: fn })],
  ['imp › a › score.near.of', (fn) => inOption({ score: { near: { of: fn } } })],
  ...each(['start', 'step', 'die', 'gizmos'], dummy, (key) => `dummy › ${key}`),
  ...each(
    ['level', 'start', 'step', 'outcome', 'caption', 'waypoint'],
    (config) => room(dummy(), config),
    (key) => `room › ${key}`,
  ),
  ['room › actions.wave', (fn) => room(dummy(), { actions: { wave: fn } })],
  ['room › bots › start', (fn) => room(dummy(), { bots: { mine: fn } })],
  ...Object.entries({ avoidGoal, lookGoal, nearestTargetGoal, retaliateGoal }).map(([name, goal]) => [
    `guard "${name} › accepts"`,
    (accepts) => goal({ priority: 1, accepts }),
  ]),
  ['tokenFree › atOnce', (fn) => tokenFree('bite', fn)],
  ['travelling › target', (fn) => travelling(fn, { speed: 1 })],
  ['travelling › speed', (fn) => travelling(() => null, { speed: fn })],
];

test.each(PLACES)('%s refuses an async or a generator function', (place, define) => {
  expect(() => define(async () => false)).toThrow(`${place}: this is an async function`);
  expect(() => define((async () => false).bind(null))).toThrow(`${place}: this is an async function`);
  expect(() => define(function* () {})).toThrow(`${place}: this is a generator function`);
  expect(() => define(async function* () {})).toThrow(`${place}: this is an async generator function`);
});

describe.each([
  ['a promise', () => Promise.resolve(false)],
  ['a generator', () => (function* () {})()],
])('a plain function that returns %s', (what, late) => {
  const slow = guard('slow', late);

  test.each([
    ['alone', slow],
    ['in not', not(not(slow))],
    ['in all', all(yes, slow)],
    ['in any', any(no, slow)],
    ['called by another guard', (context) => !!slow(context)],
  ])('does not count as true as a guard %s', (_, condition) => {
    const brain = inState({ when: { if: condition, to: 'b' } }).spawn({});
    expect(() => brain.tick(0.1)).toThrow(`guard "slow": it returned ${what}`);
    expect(brain.states).toEqual(['a']);
  });

  test('is refused as the input of a step, and does not count as standing still', async () => {
    const world = await room(dummy()).start();
    expect(() => world.step(late())).toThrow(`such as { jump: true }, but got ${what}`);
    expect(world.tick).toBe(0);
  });

  test('is refused as a value, a filter or a rule', async () => {
    expect(() => tree({ wait: late }).spawn({})).toThrow(`got ${what}`);
    expect(() => readFigure(late, {})).toThrow(`returned ${what}`);
    expect(() => readFigure(either(late, 1, 2), {})).toThrow(`returned ${what}`);
    expect(() => findNearest(parseLevel('..'), { x: 0.5, y: 0.5 }, late)).toThrow(`returned ${what}`);
    const world = await room(dummy({ gizmos: late }), { waypoint: late }).start();
    expect(() => world.hero.nearest(50, late)).toThrow(`returned ${what}`);
    expect(() => world.gizmos(2)).toThrow(`dummy › gizmos: it returned ${what}`);
    expect(() => world.waypoint()).toThrow(`waypoint: it returned ${what}`);
  });
});

test('a guard may return any other value, a hook may return a promise, and a listener may be async', () => {
  const heard = [];
  const definition = inState({ enter: () => Promise.resolve(), when: { if: () => ({ x: 1 }), to: 'b' } });
  const brain = definition.spawn({}, { trace: async ({ name }) => heard.push(name) });
  brain.tick(0.1);
  expect(brain.states).toEqual(['b']);
  expect(heard).toContain('b');
});
