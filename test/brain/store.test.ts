import { brainsFor, slot } from 'foekit';
import { describe, expect, test } from 'vitest';
import { throughJson, tick, ticksUntil } from '../support/brains.js';

const kit = (memory) =>
  brainsFor()({ name: 'knight', tuning: { speed: 1 }, memory: { lunges: 0, seen: slot([]), ...memory } });
const note =
  (text) =>
  ({ body }) =>
    body.push(text);
const states = {
  fight: {
    history: 'deep',
    initial: 'idle',
    on: { stun: 'stunned' },
    states: {
      idle: { enter: note('idle'), after: { seconds: [0, 0.1, 0.25], pick: { crouch: 2, toss: 1 } } },
      crouch: { exit: note('up'), when: { if: ({ random }) => random.chance(0.9), for: 0.1, to: 'lunge' } },
      lunge: {
        committed: true,
        enter: ({ memory, random }) => {
          memory.seen = [...memory.seen.slice(-2), { at: random.next() }];
          memory.lunges++;
        },
        after: { seconds: 0.2, to: 'idle' },
      },
      toss: {
        at: [
          { seconds: 0.1, do: note('one') },
          { seconds: 0.1, do: note('two') },
        ],
        when: { since: { left: 'lunge', seconds: 0.7 }, to: 'idle' },
      },
    },
  },
  stunned: { update: ({ elapsed, finish }) => elapsed > 0.1 && finish(), done: 'fight' },
};
const knight = kit().machine({ initial: 'fight', states });

function live(between) {
  const body = [];
  let brain = knight.spawn(body, { seed: 7, set: { speed: 2 } });
  brain.timeScale = 0.9;
  for (let i = 0; i < 1500; i++) {
    if (i % 97 === 0) brain.send('stun');
    tick(brain);
    brain = between(brain, body);
    body.push(brain.states.at(-1));
  }
  return { body, save: brain.save(), tuning: brain.tuning };
}

describe('the same future, and no hook run', () => {
  const unbroken = live((brain) => brain);

  test('the run covers every state', () =>
    expect(unbroken.body).toEqual(expect.arrayContaining(['crouch', 'lunge', 'toss', 'stunned', 'two'])));
  test('through JSON at every tick', () =>
    expect(live((brain, body) => knight.restore(body, throughJson(brain.save())))).toEqual(unbroken));

  test('through a reused snapshot at every tick, with a detour each time', () => {
    let snapshot;
    const detour = (brain, body) => {
      const { length } = body;
      snapshot = brain.snapshot(snapshot);
      brain.tune({ speed: 9 });
      tick(brain, 11);
      body.length = length;
      brain.rewind(snapshot);
      return brain;
    };
    expect(live(detour)).toEqual(unbroken);
  });

  test('through a definition whose states are in another order', () => {
    const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());
    const reordered = kit().machine({
      initial: 'fight',
      states: reversed({ ...states, fight: { ...states.fight, states: reversed(states.fight.states) } }),
    });
    expect(live((brain, body) => reordered.restore(body, brain.save()))).toEqual(unbroken);
  });
});

describe('a save in a changed definition', () => {
  const old = kit()
    .machine({ initial: 'crouch', states: { crouch: { after: { seconds: 1, to: 'lunge' } }, lunge: {} } })
    .spawn([]);
  old.memory.lunges = 3;
  tick(old, 20);
  const save = throughJson(old.save());

  test('new memory, parents, children and cues start from their defaults', () => {
    const crouch = {
      initial: 'low',
      at: [
        { seconds: 0.1, do: note('past') },
        { seconds: 0.5, do: note('ahead') },
      ],
      after: { seconds: 1, to: 'lunge' },
      states: { low: { enter: note('hook') } },
    };
    const brain = kit({ anger: 5 })
      .machine({ initial: 'lunge', states: { lunge: {}, busy: { initial: 'crouch', states: { crouch } } } })
      .restore([], save);
    expect(brain.states).toEqual(['busy', 'crouch', 'low']);
    expect({ ...brain.memory }).toEqual({ lunges: 3, seen: [], anger: 5 });
    expect(ticksUntil(brain, 'lunge')).toBe(40);
    expect(brain.body).toEqual(['ahead']);
  });

  test('an unknown state is an error, unless the definition says what it became', () => {
    const config = { initial: 'lunge', states: { squat: { after: { seconds: 1, to: 'lunge' } }, lunge: {} } };
    expect(() => kit().machine(config).restore([], save)).toThrow(/knight: no state "crouch".*"renamed"/);
    expect(
      ticksUntil(
        kit()
          .machine({ ...config, renamed: { crouch: 'squat' } })
          .restore([], save),
        'lunge',
      ),
    ).toBe(40);
  });
});

describe('bad input', () => {
  const brain = knight.spawn([]);
  tick(brain, 100);
  const save = throughJson(brain.save());

  test.each([
    [null, 'expected an object'],
    [{}, 'has no "format"'],
    [{ ...save, version: 99 }, 'Update foekit'],
    [{ ...save, name: 'imp' }, 'this save is of "imp"'],
    [{ ...save, state: { ...save.state, memory: { lunges: 'x' } } }, 'knight › memory.lunges'],
  ])('save %#', (data, message) => expect(() => knight.restore([], data)).toThrow(message));

  test("another definition's snapshot is refused, and changes nothing", () => {
    const other = kit()
      .machine({ initial: 'a', states: { a: {} } })
      .spawn([]);
    expect(() => brain.rewind(other.snapshot())).toThrow('same definition');
    expect(brain.save()).toEqual(save);
  });

  test('memory has fixed keys, and what JSON would lose is refused', () => {
    const fresh = knight.spawn([]);
    expect(() => {
      fresh.memory.lunge = 1;
    }).toThrow(TypeError);
    expect(() => fresh.memory.seen.push(1)).toThrow(TypeError);
    fresh.memory.lunges = Number.NaN;
    expect(() => fresh.save()).toThrow('knight › memory.lunges: NaN cannot be saved');
  });

  test('a brain cannot be ticked or saved from its own hook', () => {
    const body = {};
    body.brain = kit()
      .machine({ initial: 'a', states: { a: { update: () => body.brain.save() } } })
      .spawn(body);
    expect(() => tick(body.brain)).toThrow("save() cannot be called from the brain's own hooks");
  });
});

test('an optional memory key is saved only while it is not null', () => {
  const { machine } = brainsFor()({ name: 'knight', memory: { rival: slot(null, { optional: true }) } });
  const definition = machine({ initial: 'idle', states: { idle: {} } });
  const brain = definition.spawn({});
  expect(JSON.stringify(brain.save())).not.toContain('rival');
  brain.memory.rival = 7;
  expect(definition.restore({}, brain.save()).memory.rival).toBe(7);
  expect(() => slot(0, { optional: true })).toThrow('null as the initial value');
});
