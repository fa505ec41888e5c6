// The brains of the fixtures. Follow renames here, and change nothing else.
import { brainsFor, slot } from 'foekit';

const kit = (name) =>
  brainsFor()({ name, tuning: { rest: 0.4, speed: 1 }, memory: { blows: 0, angry: false, seen: slot([]) } });
const strike = ({ memory, random }) => {
  memory.blows++;
  memory.seen = [...memory.seen.slice(-2), { at: random.integer(0, 9) }];
};
const often = ({ random }) => random.chance(0.9);

function knight() {
  const { machine, guard, tuned } = kit('knight');
  return machine({
    parallel: true,
    states: {
      arms: {
        initial: 'fight',
        states: {
          fight: {
            history: 'deep',
            initial: 'idle',
            after: { seconds: 3, to: 'pant' },
            states: {
              idle: { after: { seconds: tuned.rest, pick: { lunge: 2, toss: 1 }, maxInARow: 2 } },
              lunge: { enter: strike, after: { seconds: [0.2, 0.3], to: 'idle' } },
              toss: {
                at: [{ seconds: 0.1, every: 0.15, do: strike }],
                when: { since: { left: 'lunge', seconds: 1 }, to: 'idle' },
              },
            },
          },
          pant: { when: { since: { entered: 'toss', seconds: 1.5 }, to: 'fight' } },
        },
      },
      legs: {
        initial: 'walk',
        states: {
          walk: { on: { step: { do: strike } }, when: { if: guard('weary', often), for: 0.5, to: 'stand' } },
          stand: { after: { seconds: 0.5, to: 'walk' } },
        },
      },
      voice: { enter: ({ finish }) => finish() },
    },
  });
}

function sentry() {
  const { goalSelector, machine, tuned } = kit('sentry');
  const volley = machine({
    initial: 'aim',
    states: {
      aim: { after: { seconds: tuned.rest, to: 'loose' } },
      loose: { enter: strike, after: { seconds: 0.2, to: 'spent' } },
      spent: { final: true },
    },
  });
  return goalSelector({
    goals: {
      shoot: { priority: 1, holds: ['arms'], chance: 0.3, run: volley },
      wave: { priority: 2, holds: ['arms'], at: { seconds: 0.2, do: strike } },
      walk: { priority: 3, holds: ['legs'], on: { step: { do: strike } } },
    },
  });
}

function rat() {
  const { tree, tuned } = kit('rat');
  return tree({
    loop: true,
    race: {
      fight: {
        repeat: 4,
        timeout: 9,
        pick: {
          bite: { maxInARow: 1, cooldown: 1, sequence: { rear: { wait: tuned.rest }, snap: { do: strike } } },
          hiss: { maxMisses: 2, wait: [0.1, 0.3] },
        },
      },
      roam: {
        options: {
          walk: { score: { whim: { of: ({ random }) => random.next() } }, wait: 1 },
          sniff: { weight: 0.5, wait: 0.5 },
        },
      },
    },
  });
}

/** This brain has a timer for each way of writing a duration, because those become keys in a save. */
function drummer() {
  const { machine, guard, tuned, sum, between, either } = kit('drummer');
  const calm = guard('calm', ({ memory }) => !memory.angry);
  const lengths = [
    0.5,
    [0.1, 0.25],
    tuned.rest,
    sum(tuned.rest, 1),
    between(1, 2),
    either(calm, 1, 2),
    () => 1,
    () => 2,
  ];
  return machine({
    initial: 'drum',
    states: {
      drum: {
        at: lengths.map((length) => ({ seconds: length, every: length, do: strike })),
        after: { seconds: between(12, 13), pick: { drum: either(calm, 1, 0), bow: 1 } },
        when: { if: calm, for: 60, to: 'bow' },
      },
      bow: { after: { seconds: 1, to: 'drum' } },
    },
  });
}

export const BRAINS = { machine: knight(), goals: sentry(), tree: rat(), timers: drummer() };

const CLIPS = { walk: { seconds: 0.25, loop: true, events: [{ name: 'step', seconds: 0.1 }] } };

export function spawnBrain(definition) {
  const brain = definition.spawn({}, { seed: 7, set: { speed: 2 } });
  brain.timeScale = 0.9;
  return brain;
}

export function tickBrain(brain, ticks) {
  for (let i = 0; i < ticks; i++) brain.tick(1 / 60, CLIPS);
  return brain;
}
