import { brainsFor } from 'foekit';
import { describe, expect, test } from 'vitest';
import { partsOf } from '../../src/brain/internal.js';
import { started, throughJson, tick } from '../support/brains.js';

const only = (state) => ({ initial: 'a', states: { a: state, b: {} } });

describe('lists of hooks', () => {
  test('run in order, inside those of "during"', () => {
    const { brain, take } = started(({ note }) =>
      only({
        during: [{ enter: note('in'), update: note('shared'), exit: note('out') }, { update: note('also') }],
        enter: [note('e1'), note('e2')],
        update: [note('u1'), note('u2')],
        exit: [note('x1'), note('x2')],
      }),
    );
    tick(brain);
    brain.stop();
    expect(take()).toBe('+a in e1 e2 shared also u1 u2 x1 x2 out -a');
  });

  test("a variant's hooks join a state's own", () => {
    const { definition, take } = started(({ note }) => only({ enter: note('own') }));
    take();
    const body = [];
    definition.variant({ extend: { a: { enter: () => body.push(take()) } } }).spawn(body);
    expect(body).toEqual(['own']);
  });

  test.each([
    [{ enter: [undefined] }, 'imp › a › enter'],
    [{ during: { entr() {} } }, 'Did you mean "enter"'],
  ])('a wrong one is refused: %j', (state, message) => {
    expect(() => started(only(state))).toThrow(message);
  });
});

test('a hook can ask a guard, or a combination of guards', () => {
  const { guard, not, all } = brainsFor()({ name: 'imp' });
  const big = guard('big', ({ body }) => body > 5);
  const odd = guard('odd', ({ body }) => body % 2 === 1);
  expect([6, 7, 3].map((body) => all(big, not(odd))({ body }))).toEqual([true, false, false]);
});

test('a goal with "while: true" outlasts its "if"', () => {
  const goals = (more) => ({ rethink: 0, goals: { eat: { priority: 1, if: ({ body }) => body.hungry, ...more } } });
  const isStillEating = (more) => {
    const { brain, body } = started(goals(more), { body: { hungry: true } });
    tick(brain, 2);
    body.hungry = false;
    tick(brain, 2);
    return brain.is('eat');
  };
  expect([isStillEating({}), isStillEating({ while: true })]).toEqual([false, true]);
});

describe('a repeating cue', () => {
  const shoot = ({ body, elapsed }) => body.push(Math.round(elapsed * 60));
  const spiral = (cue, more = {}) => started(only({ at: { ...cue, do: shoot }, ...more }), { body: [] });

  test('runs from entry, or from "seconds", up to the deadline', () => {
    const after = { seconds: 1, to: 'b' };
    const fights = [spiral({ every: 0.25 }, { after }), spiral({ seconds: 0.5, every: 0.2 }, { after })];
    for (const { brain } of fights) tick(brain, 120);
    expect(fights.map(({ body }) => body)).toEqual([
      [0, 15, 30, 45, 60],
      [30, 42, 54],
    ]);
  });

  test.each([1, 7, 60, 144])('keeps its rhythm at %i Hz', (rate) => {
    const { brain, body } = spiral({ every: 0.035 });
    tick(brain, 7 * rate, rate);
    expect(body).toHaveLength(201);
  });

  test('a long tick stops it at the deadline', () => {
    const { brain, body } = spiral({ every: 0.25 }, { after: { seconds: 0.6, to: 'b' } });
    brain.tick(10);
    expect(body).toHaveLength(3);
  });

  test('goes on in a final state, and in a node until it times out', () => {
    const dead = spiral({ every: 0.5 }, { final: true });
    const node = started({ at: { every: 0.5, do: shoot }, timeout: 1.2 }, { body: [] });
    for (const { brain } of [dead, node]) brain.tick(2);
    expect(dead.body.length).toBe(5);
    expect(node.body.length).toBe(3);
  });

  test('ends a wind-up at its first run', () => {
    const { brain } = spiral({ seconds: 0.5, every: 0.1 }, { telegraph: 'rain', attack: 'rain' });
    tick(brain, 29);
    expect(brain.telegraph).toBe('rain');
    tick(brain);
    expect(brain.telegraph).toBeUndefined();
  });

  test.each([1 / 60, 0.25, 5])('that calls finish is the last of its state, in ticks of %d s', (dt) => {
    const volley = { every: 0.01, do: ({ body, finish }) => body.push('shot') === 3 && finish() };
    const fights = [
      started(only({ at: [volley, { seconds: 0.2, do: shoot }], done: 'b' }), { body: [] }),
      started({ at: volley, wait: 1 }, { body: [] }),
    ];
    for (const { brain, body } of fights) {
      for (let i = 0; i < 3; i++) brain.tick(dt);
      expect(body).toEqual(['shot', 'shot', 'shot']);
    }
  });

  test('counts down to its next beat, however long it has run', () => {
    const { brain } = spiral({ every: 0.5 });
    brain.tick(60.125);
    expect(partsOf(brain.program.behaviour)[0].children[0].countdowns(brain)).toEqual([
      { type: 'cue', label: '0.5', elapsed: 0.125, length: 0.5 },
    ]);
  });

  test('has the same future with a save at every tick', () => {
    const { definition, brain, body } = spiral({ seconds: 0.1, every: [0.05, 0.13] });
    const other = [];
    let saved = definition.restore(other, brain.save());
    for (let i = 0; i < 90; i++) {
      saved = definition.restore(other, throughJson(saved.save()));
      tick(saved);
      tick(brain);
    }
    expect(other).toEqual(body);
    expect(body.length).toBeGreaterThan(10);
  });

  test('that is new to a save starts from there, without catching up', () => {
    const old = spiral({ seconds: 0.5 });
    tick(old.brain, 600);
    const body = [];
    tick(spiral({ seconds: 0.5, every: 0.5 }).definition.restore(body, old.brain.save()), 60);
    expect(body).toEqual([630, 660]);
  });

  test('is described, and needs a gap', () => {
    const [cue] = spiral({ every: 0.25 }).definition.describe().root.states[0].cues;
    expect(cue.min).toBe(0);
    expect(cue.every.min).toBe(0.25);
    expect(() => spiral({ every: 0 })).toThrow('imp › a › at.every');
    expect(() => spiral({})).toThrow('imp › a › at.seconds');
  });
});
