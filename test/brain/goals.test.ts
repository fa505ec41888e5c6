import { brainsFor } from 'foekit';
import { describe, expect, test } from 'vitest';
import { flag, started, throughJson, tick, ticksUntil } from '../support/brains.js';

const RETHINK = 6;
const moving = (priority, name, more) => ({ priority, holds: ['move'], if: flag(name), ...more });

describe('a rethink', () => {
  test('comes at a set interval, while running goals update on every tick', () => {
    const counts = { asked: 0, updated: 0 };
    const { brain } = started({
      goals: {
        idle: { priority: 1, if: () => counts.asked++ < 0 },
        busy: { priority: 1, update: () => counts.updated++ },
      },
    });
    const wait = ticksUntil(brain, 'busy');
    tick(brain, 600 - wait);
    expect(counts).toEqual({ asked: 100, updated: 600 - wait });
  });

  test('is staggered across brains, but in step within one', () => {
    const { goalSelector, machine } = brainsFor()({ name: 'imp' });
    const only = (name) => ({ run: goalSelector({ goals: { [name]: { priority: 1 } } }) });
    const both = machine({ parallel: true, states: { first: only('a'), second: only('b') } });
    const waits = Array.from({ length: 600 }, (_, seed) => {
      const brain = both.spawn({}, { seed });
      const wait = ticksUntil(brain, 'a');
      expect(brain.is('b')).toBe(true);
      return wait;
    });
    for (let wait = 1; wait <= RETHINK; wait++)
      expect(Math.abs(waits.filter((each) => each === wait).length - 100)).toBeLessThan(35);
  });

  test('stops what cannot continue, then tries the idle by priority, ties as declared', () => {
    const { brain, body, take } = started(
      { goals: { low: moving(3, 'all'), tied: moving(2, 'all'), later: moving(2, 'all'), high: moving(1, 'high') } },
      { body: { all: true, high: true } },
    );
    tick(brain, RETHINK);
    body.high = false;
    tick(brain, RETHINK * 3);
    expect(take()).toBe('+high -high +tied');
  });

  test.each([
    [{ chance: 0.2 }, 2000],
    [{ every: 2 }, 500],
  ])('%j thins out its tries', (odds, expected) => {
    let tries = 0;
    tick(started({ goals: { rare: { priority: 1, ...odds, if: () => tries++ < 0 } } }).brain, 60_000);
    expect(Math.abs(tries - expected)).toBeLessThan(4 * Math.sqrt(expected));
  });
});

describe('controls', () => {
  const contest = (holder, challenger) => {
    const { brain, body, take } = started(({ note }) => ({
      goals: {
        holder: { ...holder, exit: note('clean-up') },
        challenger: { ...challenger, if: flag('go'), enter: note('begin') },
      },
    }));
    tick(brain, RETHINK);
    take();
    body.go = true;
    tick(brain, RETHINK * 2);
    return take();
  };
  const [move, both] = [['move'], ['move', 'look']];

  test('a larger number is stopped first, and cleans up once', () => {
    expect(contest({ priority: 2, holds: both }, { priority: 1, holds: move })).toBe(
      'clean-up -holder +challenger begin',
    );
  });
  test('an equal or smaller number keeps them', () => {
    for (const priority of [1, 2]) expect(contest({ priority: 1, holds: move }, { priority, holds: both })).toBe('');
  });
  test('so does a committed goal, or one in a committed state', () => {
    for (const more of [{ committed: true }, { initial: 'a', states: { a: { committed: true } } }]) {
      expect(contest({ priority: 2, holds: move, ...more }, { priority: 1, holds: move })).toBe('');
    }
  });
  test('other controls, or none, run side by side', () => {
    for (const holds of [['look'], []])
      expect(contest({ priority: 1, holds: move }, { priority: 2, holds })).toBe('+challenger begin');
  });

  test('nothing is stopped for a goal that cannot have all that it needs', () => {
    const { brain, body } = started({
      goals: {
        stare: { priority: 1, holds: ['look'] },
        walk: { priority: 3, holds: move },
        fight: { priority: 2, holds: both, if: flag('go') },
      },
    });
    tick(brain, RETHINK);
    body.go = true;
    tick(brain, RETHINK);
    expect(brain.states).toEqual(['stare', 'walk']);
  });
});

describe('stopping', () => {
  test('enabled is asked on every tick, and overrules committed', () => {
    const { brain, body, entries } = started(
      { rethink: 1, goals: { bow: { priority: 1, committed: true, enabled: flag('armed') } } },
      { body: { armed: true } },
    );
    ticksUntil(brain, 'bow');
    body.armed = false;
    tick(brain);
    expect(entries.at(-1)).toMatchObject({ event: 'stop', name: 'bow', reason: 'disabled' });
  });

  test('a goal that disables itself and enables another skips none, stops once, and frees its controls', () => {
    const { brain, take } = started(
      ({ note }) => ({
        goals: {
          bow: {
            priority: 1,
            holds: ['move'],
            enabled: flag('armed'),
            update: ({ body }) => {
              body.armed = false;
            },
            exit: note('clean-up'),
          },
          melee: { priority: 1, holds: ['move'], enabled: ({ body }) => !body.armed },
          watch: { priority: 2, update: note('.') },
        },
      }),
      { body: { armed: true } },
    );
    ticksUntil(brain, 'melee');
    expect(take()).toBe('+bow +watch . clean-up -bow . . . . +melee .');
  });

  test('a goal ends when it finishes, or when its machine does', () => {
    const { brain, take } = started(
      ({ machine }) => {
        const errand = machine({
          initial: 'going',
          states: { going: { after: { seconds: 0.05, to: 'there' } }, there: { final: true } },
        });
        const once = ({ memory }) => memory.runs++ === 0;
        return {
          goals: {
            errand: { priority: 1, if: once, while: () => true, run: errand },
            blink: { priority: 2, if: ({ memory }) => memory.runs === 1, enter: ({ finish }) => finish() },
          },
        };
      },
      { memory: { runs: 0 } },
    );
    tick(brain, 30);
    expect(take()).toBe('+errand +going +blink -blink -going +there -there -errand');
  });
});

describe('a state that runs a selector', () => {
  const nested = (goal) =>
    started(({ goalSelector, note }) => ({
      initial: 'hunt',
      on: { stun: 'stunned', die: { to: 'stunned', force: true } },
      states: {
        hunt: {
          attack: 'bite',
          exit: note('hunt over'),
          run: goalSelector({
            goals: {
              pounce: { priority: 1, exit: note('clean-up'), ...goal },
              asleep: { priority: 2, if: () => false, notice: { noise: note('noticed') } },
            },
          }),
        },
        stunned: { enter: note('ouch') },
      },
    }));

  test('cleans up its goals, inner to outer, before the next state starts', () => {
    const { brain, take } = nested({ initial: 'leap', states: { leap: {} } });
    tick(brain, RETHINK);
    expect(take()).toBe('+hunt +pounce +leap');
    expect(brain.states).toEqual(['hunt', 'pounce', 'leap']);
    expect(brain.attack).toBe('bite');
    brain.send('stun');
    expect(take()).toBe('-leap clean-up -pounce hunt over -hunt +stunned ouch');
  });

  test('waits for a committed goal, unless forced', () => {
    const { brain } = nested({ committed: true });
    tick(brain, RETHINK);
    brain.send('stun');
    expect(brain.is('pounce')).toBe(true);
    brain.send('die');
    expect(brain.states).toEqual(['stunned']);
  });

  test('passes events to running goals, and to idle ones that notice them', () => {
    const { brain, take } = nested({ initial: 'a', states: { a: { on: { noise: 'b' } }, b: {} } });
    tick(brain, RETHINK);
    take();
    brain.send('noise');
    expect(take()).toBe('-a +b noticed');
  });

  test('describes it as plain data', () => {
    const { root } = nested({ holds: ['move'], every: 6 }).definition.describe();
    expect(throughJson(root)).toEqual(root);
    expect(root.states[0].run).toMatchObject({
      type: 'goals',
      rethink: { min: 0.1 },
      goals: [
        { name: 'pounce', holds: ['move'], every: { max: 6 } },
        { name: 'asleep', if: 'unknown' },
      ],
    });
  });
});

test('a variant adds and replaces goals, and an older save opens in it', () => {
  const { definition, brain } = started({
    goals: { walk: { priority: 2, holds: ['move'] }, rest: { priority: 3, if: () => false } },
  });
  tick(brain, RETHINK);
  const restored = definition
    .variant({ add: { run: { priority: 1, holds: ['move'] } }, replace: { rest: { priority: 3 } } })
    .restore({}, brain.save());
  expect(restored.states).toEqual(['walk']);
  tick(restored, RETHINK);
  expect(restored.states).toEqual(['run', 'rest']);
  const renaming = (renamed) =>
    started({ renamed, goals: { stroll: { priority: 1 } } }).definition.restore({}, brain.save());
  expect(() => renaming({})).toThrow('no goal "walk"');
  expect(renaming({ walk: 'stroll' }).states).toEqual(['stroll']);
});

test.each([
  [{ goals: { walk: {} } }, 'imp › walk › priority: expected a number'],
  [{ goals: { walk: { priority: 1, hold: [] } } }, 'Did you mean "holds"?'],
  [{ goals: { walk: { priority: 1, chance: -1 } } }, 'imp › walk › chance'],
  [{ goals: { walk: { priority: 1, run: {} } } }, 'imp › walk › run'],
  [
    {
      initial: 'a',
      states: { a: { run: brainsFor()({ name: 'other', memory: { anger: 0 } }).goalSelector({ goals: {} }) } },
    },
    'it needs "anger"',
  ],
])('wrong definition %#', (config, message) => expect(() => started(config)).toThrow(message));

test('a hook that throws names the goal', () => {
  const { brain } = started({ goals: { walk: { priority: 1, update: ({ body }) => body.no.way } } });
  expect(() => tick(brain, 10)).toThrow('imp › walk: update threw');
});
