// Flaws that depend on a random draw. The hero can only run and jump, and every hitbox is as wide as the room.
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import {
  blow,
  bossOf,
  jumper,
  machineOf,
  type Pair,
  pressAfter,
  room,
  TELL,
  versions,
  wait,
  windUp,
} from './support.ts';

const jumpsTheSweep = pressAfter(62, 'jump', 'sweep');
/** Long enough for a draw of 1% to come up. */
const LONG_PROOF = 900;

/** A rare sweep covers the whole room, so nothing escapes it. Once mended, it is only a longer low sweep. */
const rareBlow = (isFlawed: boolean, to: string) => blow('sweep', isFlawed ? 'everywhere' : 'low', 12, to);

/** `isRare` draws when the wind-up begins. */
function rareInMachine(name: string, isRare: (random) => boolean) {
  return (isFlawed: boolean) => {
    const states = {
      rest: wait(45, 'raise'),
      raise: {
        telegraph: 'sweep',
        enter: ({ memory, random }) => {
          memory.isRare = isRare(random);
        },
        after: { seconds: TELL / 60, choose: [{ if: ({ memory }) => memory.isRare, to: 'rare' }, { to: 'usual' }] },
      },
      usual: blow('sweep', 'low', 6, 'rest'),
      rare: rareBlow(isFlawed, 'rest'),
    };
    return room(name, jumper, [bossOf(machineOf(states, 'boss', { isRare: false }))]);
  };
}

function rarePick(isFlawed: boolean) {
  const sweep = (weight: number, box: string) => ({ weight, attack: 'sweep', during: hitbox(box), wait: 0.1 });
  const brain = brainsFor()({ name: 'boss' }).tree({
    loop: true,
    sequence: {
      rest: { wait: 0.75 },
      raise: { telegraph: 'sweep', wait: TELL / 60 },
      swing: { pick: { usual: sweep(99, 'low'), rare: sweep(1, isFlawed ? 'everywhere' : 'low') } },
    },
  });
  return room('rare-pick', jumper, [bossOf(brain)]);
}

/** A jump clears the sweep for 36 ticks, which is 0.6 s. Of the lengths from 0.1 s to 0.605 s, 1% are longer. */
function endOfRange(isFlawed: boolean) {
  const { between } = brainsFor()({ name: 'boss' });
  const states = {
    rest: wait(45, 'raise'),
    raise: windUp('sweep', 'swing'),
    swing: {
      attack: 'sweep',
      during: hitbox('low'),
      after: { seconds: between(0.1, isFlawed ? 0.605 : 0.4), to: 'rest' },
    },
  };
  return room('end-of-range', jumper, [bossOf(machineOf(states))]);
}

/**
 * The boss leans before it swings low or high. To clear the low swing the hero's head must be over 2.8 tiles up, where the
 * high swing hits it. If the lean comes 6 ticks before the swing, he must choose before he can have seen it.
 */
function lateLean(isFlawed: boolean) {
  const lean = isFlawed ? 6 : 36;
  const states = {
    rest: wait(45, 'raise'),
    raise: { telegraph: 'swing', after: { seconds: (TELL - lean) / 60, pick: { leanLow: 1, leanHigh: 1 } } },
    leanLow: windUp('swing', 'low', lean),
    leanHigh: windUp('swing', 'high', lean),
    low: blow('swing', 'low', 6, 'rest'),
    high: blow('swing', 'high', 6, 'rest'),
  };
  return room('late-lean', jumper, [bossOf(machineOf(states))]);
}

const rare = { script: jumpsTheSweep, seconds: LONG_PROOF };

export const draws: Pair[] = [
  {
    name: 'a chance of 1%',
    ...versions(rareInMachine('rare-chance', (random) => random.chance(0.01))),
    why: 'One sweep in 100 covers the whole room.',
    ...rare,
  },
  {
    name: 'one integer in 100',
    ...versions(rareInMachine('rare-integer', (random) => random.integer(1, 100) === 37)),
    why: 'The sweep covers the whole room when the boss draws 37.',
    ...rare,
  },
  {
    name: 'a pick of 1% in a tree',
    ...versions(rarePick),
    why: 'The sweep with a weight of 1 in 100 covers the whole room.',
    ...rare,
  },
  {
    name: 'the end of a range',
    ...versions(endOfRange),
    why: 'The longest 1% of the sweeps outlast a jump.',
    script: jumpsTheSweep,
  },
  {
    name: 'tells that differ too late',
    ...versions(lateLean),
    why: 'A low and a high swing need opposite answers, and look the same until 0.1 s before they land.',
    script: ({ age }) => (age('swing') < TELL + 15 ? { jump: age('leanLow') === 23 } : undefined),
  },
];
