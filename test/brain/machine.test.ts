import { brainsFor, tunable } from 'foekit';
import { describe, expect, test } from 'vitest';
import { flag, started, throughJson, tick, ticksUntil } from '../support/brains.js';

describe('picks', () => {
  const picking = (pick, options) =>
    started(
      { initial: 'a', states: { a: { on: { go: { pick } } }, x: { on: { go: 'a' } }, y: { on: { go: 'a' } } } },
      options,
    );
  const share = ({ brain }, state, draws = 10_000) => {
    let count = 0;
    for (let i = 0; i < draws; i++) {
      brain.send('go');
      if (brain.is(state)) count++;
      brain.send('go');
    }
    return count / draws;
  };

  test('follow their weights, within 0.015', () =>
    expect(Math.abs(share(picking({ x: 7, y: 3 }), 'x') - 0.7)).toBeLessThan(0.015));
  test.each([
    { x: 9, y: 0 },
    { y: 0, x: 9 },
  ])('never take a weight of 0', (pick) => expect(share(picking(pick), 'y')).toBe(0));
  test('refuse all weights 0', () =>
    expect(() => picking({ x: 0, y: 0 })).toThrow('imp › a: every weight of the pick {x, y} is 0'));
  test.each([-1, Number.NaN])('refuse a weight of %d', (y) =>
    expect(() => picking({ x: 1, y })).toThrow('imp › a › on.go › the weight of y: expected a number'),
  );

  test.each([0, -1, Number.NaN])('report a function that gives %d, and stay put', (weight) => {
    const { brain } = picking({ x: () => weight });
    expect(() => brain.send('go')).toThrow('imp › a:');
    expect(brain.states).toEqual(['a']);
  });

  test('depend on the seed, and on nothing else', () => {
    const shares = [1, 1, 2].map((seed) => share(picking({ x: 1, y: 1 }, { seed }), 'x', 1000));
    expect(shares[0]).toBe(shares[1]);
    expect(shares[0]).not.toBe(shares[2]);
  });
});

describe('history', () => {
  const leaveAndReturn = (history, ...events) => {
    const inner = { initial: 'one', states: { one: { on: { next: 'two' } }, two: { on: { next: 'over' } } } };
    const { brain } = started({
      initial: 'fight',
      states: {
        fight: {
          history,
          initial: 'far',
          on: { out: 'stunned' },
          states: { far: { on: { next: 'near' } }, near: inner, over: { final: true } },
        },
        stunned: { on: { back: 'fight' } },
      },
    });
    for (const event of [...events, 'out', 'back']) brain.send(event);
    return brain.states.join(' ');
  };

  test('none starts over', () => expect(leaveAndReturn(undefined, 'next', 'next')).toBe('fight far'));
  test('shallow resumes one level', () => expect(leaveAndReturn('shallow', 'next', 'next')).toBe('fight near one'));
  test('deep resumes all', () => expect(leaveAndReturn('deep', 'next', 'next')).toBe('fight near two'));
  test('a state that ran to its end starts over', () =>
    expect(leaveAndReturn('deep', 'next', 'next', 'next')).toBe('fight far'));
});

describe('completion', () => {
  test('a parallel state is done when all its regions are', () => {
    const region = (p, seconds) => ({
      initial: p,
      states: { [p]: { after: { seconds, to: `${p}End` } }, [`${p}End`]: { final: true } },
    });
    const { brain } = started({
      initial: 'both',
      states: {
        both: { parallel: true, done: 'next', states: { x: region('a', 0.1), y: region('b', 0.5) } },
        next: {},
      },
    });
    expect(ticksUntil(brain, 'next')).toBe(30);
  });

  test('a final state at the top is for good', () => {
    const { brain } = started({
      initial: 'a',
      on: { die: 'dead', rise: { to: 'a', force: true } },
      when: { if: () => true, to: 'a', force: true },
      states: { a: {}, dead: { final: true } },
    });
    brain.send('die');
    brain.send('rise');
    tick(brain, 3);
    expect(brain.states).toEqual(['dead']);
    expect(brain.done).toBe(true);
  });

  test('finish without a done route says so', () => {
    expect(() => started({ initial: 'a', states: { a: { enter: ({ finish }) => finish() } } })).toThrow(
      /imp › a: .*no "done" route/,
    );
  });
});

describe('conditions', () => {
  test('a redirect is asked before entry', () => {
    const { brain, body, take } = started({
      initial: 'a',
      states: { a: { on: { go: 'jump' } }, jump: { redirect: { if: flag('airborne'), to: 'fall' } }, fall: {} },
    });
    body.airborne = true;
    brain.send('go');
    expect(take()).toBe('+a -a +fall');
  });

  test('a guard that must hold starts afresh whenever it fails', () => {
    const { brain, body } = started(
      { initial: 'a', states: { a: { when: { if: flag('lost'), for: 0.5, to: 'b' } }, b: {} } },
      { body: { lost: true } },
    );
    tick(brain, 29);
    body.lost = false;
    tick(brain);
    body.lost = true;
    expect(ticksUntil(brain, 'b')).toBe(30);
  });

  test.each([
    ['left', 60],
    ['entered', 30],
  ])('a cooldown since a state was %s is open at first', (mark, wait) => {
    const { brain } = started({
      initial: 'a',
      states: { a: { when: { since: { [mark]: 'b', seconds: 1 }, to: 'b' } }, b: { after: { seconds: 0.5, to: 'a' } } },
    });
    expect([ticksUntil(brain, 'b'), ticksUntil(brain, 'a'), ticksUntil(brain, 'b')]).toEqual([1, 30, wait]);
  });

  test('a timer whose guard fails stays due', () => {
    const { brain, body } = started({
      initial: 'a',
      states: { a: { after: { seconds: 0.1, if: flag('ready'), to: 'b' } }, b: {} },
    });
    tick(brain, 60);
    body.ready = true;
    expect(ticksUntil(brain, 'b')).toBe(1);
  });

  test("a parent's timer into its own child fires once", () => {
    const { brain, take } = started({ initial: 'a', after: { seconds: 0.1, to: 'b' }, states: { a: {}, b: {} } });
    tick(brain, 60);
    expect(take()).toBe('+a -a +b');
  });

  test('guards combine, and so do their labels', () => {
    const { guard, not, all, any } = brainsFor()({ name: 'imp' });
    const [yes, no] = [guard('yes', () => true), guard('no', () => false)];
    const mixed = all(any(no, yes), not(all(yes, no)));
    expect(mixed.label).toBe('(no or yes) and (not (yes and no))');
    expect(mixed()).toBe(true);
    expect(all(yes, no)()).toBe(false);
    expect(any(no, no)()).toBe(false);
  });
});

test('hooks see the time, and regions share memory', () => {
  const seen = [];
  const { brain } = started(
    {
      parallel: true,
      states: {
        x: { update: ({ memory }) => memory.count++ },
        y: { update: ({ memory, dt, elapsed }) => seen.push([memory.count, dt, elapsed]) },
      },
    },
    { memory: { count: 0 } },
  );
  brain.timeScale = 2;
  tick(brain, 2, 8);
  expect(seen).toEqual([
    [1, 0.25, 0.25],
    [2, 0.25, 0.5],
  ]);
});

test('a wind-up ends at the first cue of a state that also attacks', () => {
  const { brain } = started({
    initial: 'toss',
    states: { toss: { telegraph: 'sword', attack: 'sword', clip: 'throw', at: { seconds: 0.5, do: () => {} } } },
  });
  expect(brain.telegraph).toBe('sword');
  expect(brain.attack).toBe('sword');
  brain.tick(0.5);
  expect(brain.telegraph).toBeUndefined();
  expect(brain.attack).toBe('sword');
  expect(brain.clips).toEqual([{ name: 'throw', time: 0.5 }]);
});

describe('tuning and variants', () => {
  const { machine, tuned, sum } = brainsFor()({
    name: 'knight',
    tuning: {
      windUp: 0.5,
      mood: tunable('calm', { oneOf: ['calm', 'wild'] }),
      odds: { rest: 1 },
      aim: tunable(0.5, { min: 0, max: 1 }),
    },
  });
  const knight = machine({
    initial: 'crouch',
    states: {
      crouch: { after: { seconds: sum(tuned.windUp, 0.5), pick: tuned.odds } },
      rest: { on: { go: 'crouch' } },
    },
  });

  test('a spawn takes overrides of its own', () => {
    expect(ticksUntil(knight.spawn({}, { set: { windUp: 1 } }), 'rest')).toBe(90);
    expect(ticksUntil(knight.spawn({}), 'rest')).toBe(60);
  });

  test('tuning a running brain takes effect on the next visit', () => {
    const brain = knight.spawn({});
    brain.tune({ windUp: 0 });
    expect(ticksUntil(brain, 'rest')).toBe(60);
    brain.send('go');
    expect(ticksUntil(brain, 'rest')).toBe(30);
  });

  test.each([
    [{ windup: 1 }, 'knight: no tunable "windup". Did you mean "windUp"?'],
    [{ windUp: -1 }, 'knight › crouch › after.seconds (windUp): expected a number from 0'],
    [{ windUp: Number.NaN }, 'knight › windUp: expected a number, but got NaN.'],
    [{ aim: 2 }, 'expected a number from 0 to 1, but got 2.'],
    [{ mood: 'sad' }, 'expected "calm" or "wild", but got "sad".'],
    [{ aim: 1, odds: { rest: 0 } }, 'every weight'],
    [{ odds: 3 }, '"odds.rest"'],
  ])('%j is refused, and leaves the brain as it was', (changes, message) => {
    const brain = knight.spawn({});
    expect(() => brain.tune(changes)).toThrow(message);
    expect(brain.tuning).toEqual({ windUp: 0.5, mood: 'calm', odds: { rest: 1 }, aim: 0.5 });
  });

  test('a variant sets, replaces, adds and extends, and leaves its original alone', () => {
    const before = knight.describe();
    const captain = knight.variant({
      name: 'captain',
      set: { windUp: 0 },
      replace: { rest: { after: { seconds: 1, to: 'shield' } } },
      add: { shield: {} },
      extend: { crouch: { on: { hit: 'shield' } } },
      on: { rally: 'crouch' },
    });
    const brain = captain.spawn({});
    expect(captain.name).toBe('captain');
    expect(ticksUntil(brain, 'rest')).toBe(30);
    expect(ticksUntil(brain, 'shield')).toBe(60);
    brain.send('rally');
    expect(brain.is('crouch')).toBe(true);
    brain.send('hit');
    expect(brain.is('shield')).toBe(true);
    expect(knight.describe()).toEqual(before);
  });

  test('a variant cannot replace what is not there, nor add what is', () => {
    expect(() => knight.variant({ replace: { rst: {} } })).toThrow('Did you mean "rest"?');
    expect(() => knight.variant({ add: { rest: {} } })).toThrow('Use "replace"');
  });

  test('a definition and its tuning are frozen', () => {
    expect([knight, knight.spawn({}).tuning, knight.spawn({}).tuning.odds].map(Object.isFrozen)).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe('seeing into a brain', () => {
  const build = () =>
    started(
      ({ guard, tuned, between }) => ({
        initial: 'idle',
        states: {
          idle: {
            after: {
              seconds: tuned.rest,
              choose: [
                { if: guard('calm', () => true), pick: { lunge: 3, idle: 0, toss: 1 } },
                { pick: { toss: () => 1 } },
              ],
            },
          },
          lunge: { attack: 'lunge', committed: true, at: { seconds: between(1, 2), do: () => {} } },
          toss: { after: { seconds: () => 1, to: 'idle' } },
        },
      }),
      { tuning: { rest: [0.5, 0.5] } },
    );

  test('a description is plain data with odds, times and labels', () => {
    const description = build().definition.describe();
    expect(throughJson(description)).toEqual(description);
    const [idle, lunge, toss] = description.root.states;
    expect(idle.transitions[0]).toMatchObject({
      trigger: 'timer',
      seconds: { label: 'rest', min: 0.5, max: 0.5 },
      branches: [
        {
          if: 'calm',
          targets: [
            { to: 'lunge', odds: 0.75 },
            { to: 'idle', odds: 0 },
            { to: 'toss', odds: 0.25 },
          ],
        },
        { if: null, targets: [{ to: 'toss', odds: null }] },
      ],
    });
    expect(lunge).toMatchObject({ attack: 'lunge', committed: true, cues: [{ min: 1, max: 2 }] });
    expect(toss.transitions[0].seconds).toEqual({ label: 'unknown', min: null, max: null });
  });

  test('a trace gives the cause of each transition, until it is told to stop', () => {
    const { brain } = build();
    const entries = [];
    const stop = brain.trace((entry) => entries.push(entry));
    brain.tick(0.5);
    const [to] = brain.states;
    stop();
    brain.stop();
    expect(entries).toEqual([
      {
        event: 'transition',
        time: 0.5,
        from: 'idle',
        name: to,
        cause: { trigger: 'timer', guards: ['calm'], seconds: 0.5, odds: to === 'lunge' ? 0.75 : 0.25 },
      },
      { event: 'exit', time: 0.5, name: 'idle' },
      { event: 'enter', time: 0.5, name: to },
    ]);
  });
});

describe('a wrong definition names the place and the mend', () => {
  const one = (idle, more) => ({ initial: 'idle', states: { idle, squat: {}, ...more } });
  test.each([
    [one({ after: { seconds: 1, to: 'sqat' } }), 'imp › idle: no state "sqat". Did you mean "squat"?'],
    [one({ entre: () => {} }), 'imp › idle: no option "entre". Did you mean "enter"?'],
    [one({ after: { to: 'squat' } }), 'imp › idle › after.seconds: expected a number'],
    [one({ after: { seconds: -1, to: 'squat' } }), 'but got -1'],
    [one({ after: { seconds: [], to: 'squat' } }), 'an empty list'],
    [one({ after: { seconds: 1 } }), 'say where to go'],
    [one({ when: { if: undefined, to: 'squat' } }), 'expected a guard or a function'],
    [one({ when: { for: 1, to: 'squat' } }), '"for" needs a guard'],
    [one({ enter: 'run' }), 'imp › idle › enter: expected a function'],
    [one({ final: true, on: { go: 'squat' } }), 'it is final'],
    [one({ history: 'deep' }), 'it has no inner states'],
    [one({ initial: 'squat', states: { squat: {} } }), 'two states have this name'],
    [one({ states: { sit: {} } }), 'initial: "sit"'],
    [one({ initial: 'squat', states: { sit: {} } }), 'no inner state "squat"'],
    [one({ redirect: { if: () => true, to: 'idle' } }), 'must lead to a sibling'],
    [{ parallel: true, states: { x: { on: { go: 'y' } }, y: {} } }, 'another parallel region'],
    [{ states: {} }, 'at least one state'],
  ])('%#: $1', (config, message) => {
    expect(() => started(config)).toThrow(
      expect.objectContaining({ kind: 'definition', message: expect.stringContaining(message) }),
    );
  });

  test.each([
    [{ memory: { at: new Map() } }, 'imp › memory.at'],
    [{ tuning: { speed: Number.NaN } }, 'imp › speed'],
    [{ tuning: { 'a.b': 1 } }, 'a name without'],
  ])('%j', (options, message) => {
    expect(() => started(one({}), options)).toThrow(message);
  });
});
