import { clip } from 'foekit/level';
import { describe, expect, test } from 'vitest';
import { back, brief, chart, findingsOf, goalSelector, guard, kit, never, onTo, tuned } from './check-support.js';

const { tree, utility } = kit;
const near = never('near');
const wait = { wait: 0.5 };
const looping = (kind, children, more) => tree({ loop: true, [kind]: children, ...more });
const snap = { attack: 'bite', wait: 0.2 };
const rear = { telegraph: 'bite', wait: tuned.windUp };
const half = { of: () => 0.5 };
const tickOf = ({ body }) => body.world.tick;
const inTurns = (ticks) => guard('its turn', (context) => tickOf(context) % (2 * ticks) < ticks);

// Each case is a faulty brain and its sound twin, by whether its function is given true or false.
const READ = [
  [
    'an option that is left to finish, but has no end',
    (bad) =>
      utility({
        options: {
          eat: { score: { early: { of: tickOf, from: 200, to: 0 } }, interruptRatio: 2, ...(!bad && wait) },
          rest: { weight: 0.5, ...wait },
        },
      }),
    'warning dead-end imp › eat',
    'no other can score 2 times as much',
  ],
  [
    "a child after a selector's that cannot fail",
    (bad) => looping('selector', { a: bad ? wait : { ...wait, if: near }, b: wait }),
    'error unreachable-node imp › b',
    '"a" before it cannot fail',
  ],
  [
    "a child after a sequence's that has no end",
    (bad) => looping('sequence', { a: bad ? {} : { update() {} }, b: wait, c: wait }),
    'error unreachable-node imp › b',
    'Nor does its turn come to "c"',
  ],
  [
    'a child after a loop',
    (bad) => looping('sequence', { a: { ...wait, repeat: bad || 3 }, b: wait }),
    'error unreachable-node imp › b',
    'Take its "repeat" away',
  ],
  [
    'a child after a wait that always times out',
    (bad) => looping('sequence', { a: { ...wait, timeout: 0.5, invert: !bad }, b: wait }),
    'error unreachable-node imp › b',
    '"timeout" longer',
  ],
  [
    'a child after a machine that cannot fail, in a tree in a goal',
    (bad) =>
      goalSelector({
        goals: {
          hunt: {
            priority: 1,
            run: tree({
              selector: { a: { run: chart({ idle: onTo('end'), end: { final: bad || 'failed' } }) }, b: wait },
            }),
          },
        },
      }),
    'error unreachable-node imp › hunt › b',
    'cannot fail',
  ],
  [
    'a whole tree with no loop',
    (bad) => tree({ loop: !bad, sequence: { wait } }),
    'warning unheeded-end imp',
    'Give the tree "loop"',
  ],
  [
    "a state's tree that ends unheard",
    (bad) => chart({ idle: { run: tree({ sequence: { wait } }), ...(bad ? {} : { done: 'idle' }) } }),
    'warning unheeded-end imp › idle',
    'its tree can succeed',
  ],
  [
    'a success where only failure is routed',
    (bad) =>
      chart({
        idle: {
          run: tree({ sequence: { near: { condition: near }, wait } }),
          failed: 'a',
          ...(bad ? {} : { done: 'a' }),
        },
        a: back,
      }),
    'warning unheeded-end imp › idle',
    'a "done" route',
  ],
  [
    'a failed final state that nothing hears',
    (bad) =>
      chart({
        idle: { initial: 'a', states: { a: onTo('b'), b: { final: 'failed' } }, ...(bad ? {} : { failed: 'idle' }) },
      }),
    'warning unheeded-end imp › idle',
    'a "failed" route',
  ],
  [
    'a done route from a loop',
    (bad) => chart({ idle: { run: tree({ loop: bad, sequence: { wait } }), done: 'a' }, a: back }),
    'error never-done imp › idle',
    'look for a "loop"',
  ],
  [
    'a failed route from a tree that cannot fail',
    (bad) =>
      chart({
        idle: { run: tree({ sequence: { a: bad ? wait : { until: near, timeout: 1 } } }), done: 'a', failed: 'a' },
        a: back,
      }),
    'error never-done imp › idle',
    'nothing makes this state fail',
  ],
  [
    'a fallback that nothing ends',
    (bad) => looping('selector', { a: { ...wait, if: near }, idle: {} }, { reactive: !bad }),
    'error dead-end imp › idle',
    '"reactive"',
  ],
  [
    "a leaf's machine that is stuck",
    (bad) =>
      looping('sequence', {
        a: { run: chart({ idle: onTo('b'), b: onTo('c'), c: {} }), ...(bad ? {} : { timeout: 3 }) },
      }),
    'error dead-end imp › a › c',
    'nothing leads on',
  ],
  [
    'an option that cannot win',
    (bad) => utility({ options: { a: { weight: 0.5, score: { half } }, b: bad ? wait : { ...wait, cooldown: 1 } } }),
    'error outscored-option imp › a',
    'at most 0.5',
  ],
  [
    'an option with a flat curve',
    (bad) => utility({ options: { a: { score: { half: { ...half, curve: [0, bad ? 0 : 1] } } }, b: { weight: 0.1 } } }),
    'warning zero-weight imp › a',
    'curves',
  ],
  [
    'a choice of weight 0',
    (bad) => looping('pick', { a: wait, b: { ...wait, weight: bad ? 0 : 1 } }),
    'warning zero-weight imp › b',
    'weight is 0',
  ],
  [
    'a cue after the wait',
    (bad) => looping('sequence', { a: { ...wait, at: { seconds: bad ? 0.6 : 0.5, do() {} } } }),
    'error late-cue imp › a',
    '0.5 s',
  ],
  [
    'an attack before its wind-up',
    (bad) => looping('sequence', bad ? { snap, rear } : { rear, wait, snap }),
    'warning no-telegraph imp › snap',
    'before it in a sequence',
  ],
  [
    'a wind-up that can take no time',
    (bad) => looping('sequence', { rear: { ...rear, wait: [bad ? 0 : 0.3, 1] }, blow: { pick: { snap } } }),
    'warning no-telegraph imp › blow › snap',
    'its wind-up, "rear", can last 0 s',
  ],
  [
    'a wind-up that can be passed over',
    (bad) => looping('sequence', { first: { pick: { rear, other: bad ? wait : rear } }, snap }),
    'warning no-telegraph imp › snap',
    'no warning',
  ],
  [
    'a sequence that telegraphs and strikes at once',
    (bad) => looping('sequence', { bite: { telegraph: 'bite', sequence: { aim: bad ? { do() {} } : wait, snap } } }),
    'warning no-telegraph imp › bite › snap',
    'no warning',
  ],
  [
    "a state's wind-up for its tree's attack",
    (bad) =>
      chart({
        idle: { ...onTo('a'), ...(bad ? {} : { telegraph: 'bite' }) },
        a: { run: tree({ sequence: { snap } }), done: 'idle' },
      }),
    'warning no-telegraph imp › a › snap',
    'no warning',
  ],
  [
    'a misspelt clip',
    (bad) => [
      looping('sequence', { ask: { condition: near }, aim: { do() {} }, a: { ...wait, clip: bad ? 'wlak' : 'walk' } }),
      { clips: { walk: clip({ frames: 2, seconds: 1 }) } },
    ],
    'error missing-clip imp › a',
    'There is "walk"',
  ],
];

const RUN = [
  [
    'a tree that a hook ends',
    (bad) => tree({ loop: !bad, sequence: { a: { update: ({ elapsed, finish }) => elapsed > 1 && finish() } } }),
    'error unheeded-end imp',
    'ended in a run',
  ],
  [
    'two options that take turns',
    (bad) =>
      utility({
        inertia: bad ? 0 : 0.25,
        options: {
          a: { score: { sway: { of: (context) => (tickOf(context) % 12 < 6 ? 0.55 : 0.45) } } },
          b: { score: { mood: { of: (context) => (tickOf(context) < 300 ? 0.5 : 0.9) } } },
        },
      }),
    'warning flicker imp',
    'dithered between',
  ],
  [
    'a while that comes and goes',
    (bad) =>
      looping(
        'selector',
        { flee: { while: inTurns(bad ? 2 : 30) }, chase: { sequence: { run: {} } } },
        { reactive: true },
      ),
    'warning flicker imp',
    'broke off and started',
  ],
  [
    'one of two places of a subtree that is never come to',
    (bad) =>
      looping('sequence', {
        left: { sequence: { step: wait } },
        step: { ...wait, if: bad ? near : inTurns(1000) },
        last: wait,
      }),
    'warning never-entered imp',
    'no run came to "step".',
  ],
  [
    'a fallback with a hook that never ends it',
    (bad) => looping('selector', { a: { ...wait, cooldown: 1 }, idle: { update: ({ finish }) => bad || finish() } }),
    'warning dead-end imp › idle',
    'nothing ends it',
  ],
  [
    'a factor that keeps state outside',
    (bad, calls = [0]) =>
      utility({
        options: {
          a: {
            score: { count: { of: (context) => (bad ? calls[0]++ % 7 : tickOf(context) % 240) / (bad ? 7 : 240) } },
            cooldown: 1,
          },
          b: { weight: 0.5 },
        },
      }),
    'error outside-state imp',
    'came out differently',
  ],
];

describe.each([...READ.map((each) => [...each, 0]), ...RUN.map((each) => [...each, 1])])(
  '%s',
  (_, build, finding, words, runs) => {
    const found = (bad) => {
      const [brain, body] = [build(bad)].flat();
      return findingsOf(brain, { body, runs });
    };

    test('is found, and nothing else', async () => {
      const findings = await found(true);
      expect(brief(findings)).toEqual([finding]);
      expect(findings[0].message).toContain(words);
    });

    test('is not found in its sound twin', async () => expect(await found(false)).toEqual([]));
  },
);

test('a sound brain of every nesting, with one subtree in many places, has no finding', async () => {
  const bite = { sequence: { ready: { condition: inTurns(100) }, rear, snap } };
  const quick = { timeout: 0.05, options: { a: { weight: 0.5 } } };
  const hunt = looping(
    'selector',
    { bite: { ...bite, cooldown: 1 }, both: { parallel: { left: bite, right: bite }, cooldown: 3 }, quick },
    { reactive: true },
  );
  const goals = goalSelector({ goals: { hunt: { priority: 1, run: hunt } } });
  const rare = looping('pick', { often: { weight: 1e6, run: goals, wait: 9 }, seldom: wait });
  expect(
    await findingsOf(chart({ idle: { run: hunt, ...onTo('late', 9) }, late: { run: rare, ...onTo('idle', 10) } }), {
      seconds: 20,
      runs: 1,
    }),
  ).toEqual([]);
});

test('a tree that ends only with its creature is let be', async () => {
  const slain = guard('slain', ({ body }) => body.health === 0);
  const brain = tree({ reactive: true, selector: { die: { if: slain, ...wait }, live: { ...wait, loop: true } } });
  expect(await findingsOf(brain, { seconds: 24 })).toEqual([]);
});
