// `dodge` and `playtest` on trees. A machine that does the same is the measure.
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import { playtest } from 'foekit/lab';
import { describe, expect, test } from 'vitest';
import { dodgeAlone } from '../support/dodge.ts';
import { dummy, room } from '../support/worlds.js';

const { machine, goalSelector, tree, utility, guard } = brainsFor()({ name: 'dummy' });
const hitboxes = { fist: { width: 5, height: 2, x: 2.5 }, everywhere: { width: 200, height: 200 } };
const ring = (brain) => room(dummy({ brain, hitboxes }));
const never = guard('never', () => false);
const rest = { wait: 1 };
const rear = { telegraph: 'jab', wait: 0.5 };
const snap = { attack: 'jab', during: hitbox('fist'), wait: 0.2 };
const jab = { sequence: { rear, pause: { wait: 0.1 }, snap } };
const looping = (sequence) => tree({ loop: true, sequence });

async function judged(brain) {
  const { attacks } = await dodgeAlone(ring(brain), { distances: [2] });
  return attacks.map(({ name, cases: [{ verdict, latestReaction }] }) => [name, verdict, latestReaction]);
}

describe('dodge', async () => {
  const asState = ({ wait, ...rest }, to) => ({ ...rest, after: { seconds: wait, to } });
  const states = {
    rest: asState(rest, 'rear'),
    rear: asState(rear, 'pause'),
    pause: asState({ wait: 0.1 }, 'snap'),
    snap: asState(snap, 'rest'),
  };
  const expected = await judged(machine({ initial: 'rest', states }));

  test.each([
    ['a sequence', looping({ rest, jab })],
    ['an option', utility({ options: { jab: { ...jab, cooldown: 1 }, rest: { weight: 0.1 } } })],
    ['a wind-up of several laps', looping({ rest, rear: { ...rear, wait: 0.2, repeat: 3 }, snap })],
    [
      'a wind-up beside another node',
      looping({
        rest,
        both: { parallel: { rear, hum: { wait: 0.1 } } },
        gap: { sequence: { pause: { wait: 0.1 } } },
        snap,
      }),
    ],
    ['a branch that has to be forced', tree({ loop: true, selector: { jab: { ...jab, if: never }, rest } })],
    [
      'an option that has to be forced, in a goal',
      goalSelector({
        goals: {
          fight: { priority: 1, run: utility({ options: { jab: { ...jab, if: never }, rest: { weight: 0.1 } } }) },
        },
      }),
    ],
    [
      "a state's tree, whose end leads to the blow",
      machine({
        initial: 'rest',
        states: {
          rest: states.rest,
          rear: { run: tree({ sequence: { crouch: rear, pause: { wait: 0.1 } } }), done: 'snap' },
          snap: states.snap,
        },
      }),
    ],
  ])('judges %s as it does a machine', async (_, brain) => {
    expect(expected).toEqual([['jab', 'escape', expect.any(Number)]]);
    expect(await judged(brain)).toEqual(expected);
  });

  test('tells namesakes apart, and finds a blow that can skip its wind-up', async () => {
    const hook = { sequence: { rear: { telegraph: 'hook', wait: 0.9 }, snap: { ...snap, attack: 'hook' } } };
    const later = ['hook', 'escape', expect.closeTo(expected[0][2] + 0.3)];
    expect(await judged(looping({ rest, ...jab.sequence, hook }))).toEqual([...expected, later]);
    const [[, verdict]] = await judged(looping({ rest, first: { pick: { rear, skip: { do() {} } } }, snap }));
    expect(verdict).toBe('instant');
  });
});

describe('playtest', () => {
  const played = (brain) => playtest(ring(brain), { bots: ['idle'], fights: 10, seconds: 5 });
  const blink = { wait: 0.05 };

  test("counts a tree's picks by their places, and no lap as a draw", async () => {
    const move = { pick: { a: { ...blink, weight: 3 }, b: { ...blink, repeat: 3 } } };
    const { picks } = await played(looping({ first: move, second: { sequence: { move } } }));
    expect(picks.map(({ state, branch, conditional }) => [state, branch, conditional])).toEqual([
      ['first', 'pick', false],
      ['second › move', 'pick', false],
    ]);
    for (const { targets } of picks)
      expect(targets[0]).toMatchObject({ declared: 0.75, observed: expect.closeTo(0.75, 1) });
  });

  test.each([
    ['a rule', tree({ loop: true, pick: { a: { ...blink, weight: 99, maxInARow: 1 }, b: blink } })],
    ['a cooldown', tree({ loop: true, pick: { a: { ...blink, weight: 99, cooldown: 0.04 }, b: blink } })],
    [
      "a route's rule",
      machine({
        initial: 'a',
        states: { a: {}, b: {} },
        on: { go: { pick: { a: 99, b: 1 }, maxInARow: { a: 1 } } },
        update: ({ send }) => send('go'),
      }),
    ],
  ])('marks odds that give way to %s as conditional, and counts every draw', async (_, brain) => {
    const { picks } = await played(brain);
    expect(picks).toMatchObject([
      { conditional: true, targets: [{ declared: 0.99, observed: expect.closeTo(0.5, 1) }, {}] },
    ]);
  });

  test("names a hit after its node's attack", async () => {
    const { bots } = await played(
      looping({ rest, roar: { attack: 'roar', sequence: { blow: { during: hitbox('everywhere'), ...blink } } } }),
    );
    expect(Object.keys(bots[0].hitsBy)).toEqual(['roar']);
  });
});
