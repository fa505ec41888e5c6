import { slain } from 'foekit/body';
import { check } from 'foekit/lab';
import { clip } from 'foekit/level';
import { projectile, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy } from '../support/worlds.js';
import {
  all,
  any,
  back,
  brief,
  chart,
  findingsOf,
  goalSelector,
  guard,
  never,
  not,
  onTo,
  tuned,
} from './check-support.js';

const [near, low] = [never('near'), never('low')];
const hook = () => {};
const dies = { when: { if: slain, to: 'dead', force: true } };
const choosing = (...choose) => chart({ idle: { after: { seconds: 1, choose } }, a: back, b: back });
const routing = (idle, more) => chart({ idle, a: back, b: back }, more);
const goals = (each) => goalSelector({ goals: each });
const moves = (priority, more) => ({ priority, holds: ['move'], ...more });
const loop = clip({ frames: 2, seconds: 1, loop: true });
const once = (events) => clip({ frames: 4, seconds: 0.8, events });
const swinging = (swing, clips) => [chart({ idle: onTo('swing'), swing }), { clips }];
const attacking = (windUp, idle = onTo('windUp')) => chart({ idle, windUp, jab: { attack: 'jab', ...back } });

function read(brainAndBody, options) {
  const [brain, body] = [brainAndBody].flat();
  return findingsOf(brain, { body, runs: 0, ...options });
}

// Each case is a faulty brain and its sound twin, by whether its function is given true or false.
describe.each([
  [
    'a state that no route leads to',
    (bad) => chart({ idle: onTo(bad ? 'a' : 'b'), a: back, b: onTo('a') }),
    'error unreachable-state imp › b',
    'no route leads',
  ],
  [
    'a lost state in a machine that a goal runs, in a selector that a state runs',
    (bad) =>
      chart({
        idle: {
          run: goals({ hunt: moves(1, { run: chart({ idle: onTo('b'), b: bad ? back : onTo('a'), a: back }) }) }),
        },
      }),
    'error unreachable-state imp › idle › hunt › a',
    'Add a route',
  ],
  [
    'an initial state that every route goes past',
    (bad) => chart({ idle: onTo(bad ? 'b' : 'outer'), outer: { initial: 'a', states: { a: onTo('b'), b: back } } }),
    'error unreachable-state imp › outer › a',
    'no route leads',
  ],
  [
    'a state that only death ends',
    (bad) => chart({ idle: onTo('a'), a: bad ? {} : back, dead: { final: true } }, dies),
    'error dead-end imp › a',
    'route out',
  ],
  [
    'a state that only a slow death ends',
    (bad) => chart({ idle: onTo('a'), a: bad ? {} : back, dead: onTo('gone'), gone: { final: true } }, dies),
    'error dead-end imp › a',
    'route out',
  ],
  [
    "a committed state that its parent's timer cannot end",
    (bad) =>
      chart({ idle: onTo('outer'), outer: { ...back, initial: 'a', states: { a: onTo('b'), b: { committed: bad } } } }),
    'error dead-end imp › outer › b',
    'route out',
  ],
  [
    'a death that is not final',
    (bad) => chart({ idle: {}, dead: { final: !bad } }, dies),
    'warning dead-end imp › dead',
    '"final"',
  ],
  [
    'a done route with nothing to finish',
    (bad) => chart({ idle: onTo('a'), a: { done: 'idle', ...(!bad && { update: hook }) } }),
    'error never-done imp › a',
    'finish()',
  ],
  [
    'a done route of a state that runs a selector',
    (bad) => {
      const run = bad ? goals({ wait: moves(1) }) : chart({ idle: onTo('over'), over: { final: true } });
      return chart({ idle: onTo('a'), a: { run, done: 'idle' } });
    },
    'error never-done imp › a',
    'final state',
  ],
  [
    'a branch after one with no guard',
    (bad) => choosing(...[{ if: near, to: 'a' }, { to: 'b' }][bad ? 'reverse' : 'slice']()),
    'error shadowed-branch imp › idle',
    '(after 1 s, if near → a) is never taken',
  ],
  [
    'a branch with the same guard as an earlier one',
    (bad) => choosing({ if: near, to: 'a' }, { if: bad ? near : not(near), to: 'b' }),
    'error shadowed-branch imp › idle',
    'if near → a) always comes first',
  ],
  [
    'a narrow branch after a wide one',
    (bad) =>
      choosing(
        ...[
          { if: all(near, low), to: 'a' },
          { if: any(near, never()), to: 'b' },
        ][bad ? 'reverse' : 'slice'](),
      ),
    'warning shadowed-branch imp › idle',
    'if near and low → a) is never taken',
  ],
  [
    'a guard behind the same one, unless that has a cooldown',
    (bad) =>
      routing({
        when: [
          { if: near, to: 'a', since: bad ? undefined : { left: 'a', seconds: 2 } },
          { if: near, to: 'b' },
        ],
      }),
    'error shadowed-branch imp › idle',
    '(when near → b)',
  ],
  [
    'a timer behind a shorter one',
    (bad) =>
      routing({
        after: [
          { seconds: 2, to: 'b' },
          { seconds: bad ? 1 : [1, 3], to: 'a' },
        ],
      }),
    'error shadowed-branch imp › idle',
    '(after 2 s → b)',
  ],
  [
    'an event that the machine takes first, unless the state is committed',
    (bad) => routing({ committed: !bad, on: { hit: 'b' } }, { on: { hit: 'a' } }),
    'error shadowed-branch imp › idle',
    '(on hit → a) of the machine',
  ],
  [
    'a move of weight 0 in every table',
    (bad) => choosing({ if: near, pick: { a: 1, b: bad ? 0 : 1 } }, { if: low, to: 'a' }),
    'warning zero-weight imp › idle',
    'never picks "b"',
  ],
  [
    'a cue after the timer',
    (bad) => chart({ idle: { at: { seconds: bad ? 0.6 : 0.5, do: hook }, ...back } }),
    'error late-cue imp › idle',
    'cue at 0.6 s',
  ],
  [
    'a goal behind one that always runs',
    (bad) => goals({ stroll: moves(1, bad ? {} : { every: 5 }), flee: moves(2, { if: near }) }),
    'error blocked-goal imp › flee',
    '"stroll" (priority 1) takes "move"',
  ],
  [
    'a goal behind one with the same guard',
    (bad) => goals({ a: moves(1, { if: near }), b: moves(1, { if: bad ? near : low }) }),
    'error blocked-goal imp › b',
    'narrower "if"',
  ],
  [
    'a goal behind one that always runs, unless a third can keep that one out',
    (bad) =>
      goals({
        stare: { priority: 0, holds: bad ? [] : ['look'], if: near },
        chase: { priority: 1, holds: ['move', 'look'] },
        stroll: moves(2),
      }),
    'error blocked-goal imp › stroll',
    '"chase"',
  ],
  [
    'a goal of chance 0',
    (bad) => goals({ a: moves(1, { chance: bad ? 0 : 0.1 }) }),
    'warning blocked-goal imp › a',
    'is 0',
  ],
  [
    'a misspelt name in the clips',
    (bad) => swinging(back, { idle: loop, [bad ? 'swign' : 'swing']: loop }),
    'error missing-clip imp › swing',
    'There is "swign"',
  ],
  [
    'a named clip that the kind lacks',
    (bad) => swinging({ clip: bad ? 'strike' : 'idle', ...back }, { idle: loop }),
    'error missing-clip imp › swing',
    'Add it to "clips"',
  ],
  [
    'a state with no clip among others',
    (bad) => swinging(back, bad ? { idle: loop } : {}),
    'warning missing-clip imp',
    '"swing"',
  ],
  [
    'a clip that nothing plays',
    (bad) => swinging(back, { idle: loop, swing: loop, ...(bad && { dance: loop }) }),
    'warning unused-clip imp',
    '"dance"',
  ],
  [
    'a wait for the end of a loop',
    (bad) => swinging({ on: { clipEnd: 'idle' } }, { idle: once(), swing: bad ? loop : once() }),
    'error missing-clip-event imp › swing',
    'loops',
  ],
  [
    'a wait for the end of no clip',
    (bad) => swinging({ on: { clipEnd: 'idle' } }, bad ? {} : { idle: loop, swing: once() }),
    'error missing-clip-event imp › swing',
    'no clip "swing"',
  ],
  [
    'a misspelt clip event',
    (bad) => swinging({ on: { blow: 'idle' } }, { idle: loop, swing: once({ [bad ? 'blwo' : 'blow']: 2 }) }),
    'error missing-clip-event imp › swing',
    'sends "blwo"',
  ],
  [
    "an event of another state's clip",
    (bad) => swinging({ on: { blow: 'idle' } }, { idle: once({ blow: 1 }), swing: once(bad ? {} : { blow: 1 }) }),
    'error missing-clip-event imp › swing',
    'no clip that plays in this state',
  ],
  [
    'an event of no clip',
    (bad) => swinging({ on: { blow: 'idle' } }, { idle: loop, swing: once(bad ? {} : { blow: 1 }) }),
    'warning missing-clip-event imp › swing',
    'unless your code sends it',
  ],
  [
    'a clip event that a timer cuts off',
    (bad) =>
      swinging(
        { attack: 'cut', on: { blow: { do: hook } }, ...back },
        { idle: loop, swing: once({ blow: bad ? 3 : 2 }) },
      ),
    'error missing-clip-event imp › swing',
    '0.6 s into the clip',
  ],
  [
    'an attack after a state that does not telegraph it',
    (bad) => attacking({ telegraph: bad ? 'hook' : 'jab', ...onTo('jab') }),
    'warning no-telegraph imp › jab',
    'telegraph: "jab"',
  ],
  [
    'a wind-up that can be of no length',
    (bad) => attacking({ telegraph: 'jab', ...onTo('jab', [bad ? 0 : 0.2, 0.5]) }),
    'warning no-telegraph imp › jab',
    '"windUp", can last 0 s',
  ],
  [
    'a second way into an attack',
    (bad) =>
      attacking({ telegraph: 'jab', ...onTo('jab') }, { ...onTo('windUp'), on: { hit: bad ? 'jab' : 'windUp' } }),
    'warning no-telegraph imp › jab',
    '"idle" leads to it past a wind-up',
  ],
  [
    'a goal that strikes as it starts',
    (bad) => goals({ bite: moves(1, { attack: 'bite', at: { seconds: bad ? 0 : 0.4, do: hook } }) }),
    'warning no-telegraph imp › bite',
    'can be 0 s',
  ],
])('%s', (_name, make, wanted, words) => {
  test('is found', async () => {
    const findings = await read(make(true));
    expect(brief(findings)).toEqual([wanted]);
    expect(findings[0].message).toContain(words);
  });

  test('is not found in its twin', async () => expect(await read(make(false))).toEqual([]));
});

test('checks go by the tuned values', async () => {
  const brain = chart({
    idle: { after: { seconds: 1, pick: { rest: 1, windUp: tuned.rare } } },
    rest: back,
    windUp: { telegraph: 'jab', ...onTo('jab', tuned.windUp) },
    jab: { attack: 'jab', ...back },
  });
  expect(await read(brain)).toEqual([]);
  expect(brief(await read(brain, { set: { 'imp.rare': 0 } }))).toEqual(['warning zero-weight imp › idle']);
  expect((await read(brain, { set: { 'imp.windUp': 0 } }))[0].message).toContain('Raise "windUp"');
});

test.each([
  ['unlabelled guards', choosing({ if: () => false, to: 'a' }, { if: () => true, to: 'b' })],
  [
    'a cue after the one timer that leads to its state',
    chart({ idle: {}, a: { at: { seconds: 2, do: hook }, ...onTo('idle', 3) } }, onTo('a')),
  ],
  ['a 0 in one phase', choosing({ if: near, pick: { a: 1, b: 0 } }, { pick: { a: 1, b: 1 } })],
  [
    'a guard that is skipped once its target is active',
    routing(
      {},
      {
        when: [
          { if: near, to: 'a' },
          { if: near, to: 'b' },
        ],
      },
    ),
  ],
  [
    'a wind-up two states before the attack',
    chart({ idle: { telegraph: 'jab', ...onTo('hop') }, hop: onTo('jab'), jab: { attack: 'jab', ...back } }),
  ],
  [
    'a route into one region of two',
    chart({
      idle: onTo('a'),
      both: { ...back, parallel: true, states: { a: {}, other: { initial: 'b', states: { b: {} } } } },
    }),
  ],
])('no fault is found in %s', async (_name, brain) => {
  const findings = await read(brain);
  expect(findings).toEqual([]);
});

test('what the runs disprove is dropped', async () => {
  const coin = guard('coin', ({ random }) => random.chance(0.5));
  const tossing = choosing({ if: coin, to: 'a' }, { if: coin, to: 'b' });
  expect(brief(await read(tossing))).toEqual(['error shadowed-branch imp › idle']);
  expect(await findingsOf(tossing)).toEqual([]);

  const bomb = (enter) => chart({ idle: onTo('burst'), burst: { enter } });
  expect(await findingsOf(bomb(({ body }) => body.remove()))).toEqual([]);
  expect(brief(await findingsOf(bomb(hook)))).toEqual(['error dead-end imp › burst']);
});

test("the hero's side needs no telegraph, and kinds with one fault share a finding", async () => {
  const brain = chart({ idle: { attack: 'jab', ...back } });
  const dart = projectile({ name: 'dart', brain, width: 1, height: 1 });
  const [hero, pet, imp, ogre] = [
    { name: 'me', fires: [dart] },
    { name: 'pet', team: 'hero' },
    { name: 'imp' },
    { name: 'ogre' },
  ].map((config) => dummy({ brain, ...config }));
  const yard = scene({ name: 'yard', level: '@.P.I.O\n#######', hero, cast: { P: pet, I: imp, O: ogre } });
  const { findings } = await check(yard, { runs: 0 });
  expect(brief(findings)).toEqual(['warning no-telegraph imp › idle']);
  expect(findings[0].message).toMatch(/The same goes for ogre\.$/);
});
