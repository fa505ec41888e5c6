// Files that are opened under other definitions than those that wrote them.
import { brainsFor } from 'foekit';
import { bots } from 'foekit/lab';
import { horde } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson, tick, ticksUntil } from '../support/brains.js';
import { dummy, room } from '../support/worlds.js';
import { BRAINS, tickBrain } from './brains.mjs';
import { fixture } from './fixtures.js';

const { machine, tree, goalSelector } = brainsFor()({ name: 'dummy' });
const waiting = (state) => machine({ initial: 'wait', states: { wait: state, gone: {} } });

function savedAfter(definition, ticks) {
  const brain = definition.spawn([]);
  tick(brain, ticks);
  return JSON.stringify(brain.save());
}

describe('a new length that a function decides', () => {
  const save = savedAfter(waiting({}), 30);
  const noteTime = ({ body, time }) => body.push(time);

  test('is asked in the next tick, and counts from the entry, also through another save', () => {
    const timed = waiting({ after: { seconds: ({ body }) => body.push('asked') * 2, to: 'gone' } });
    const brain = timed.restore([], timed.restore([], save).save());
    expect(brain.body).toEqual([]);
    expect(ticksUntil(brain, 'gone')).toBe(90);
    expect(brain.body).toEqual(['asked']);
  });

  test.each([
    [{ seconds: () => 1 }, [1]],
    [{ seconds: () => 0.25 }, []],
    [{ every: () => 0.5 }, [1, 1.5]],
    [{ seconds: () => 0.25, every: 0.5 }, [1, 1.5]],
  ])('of a cue runs it only where that is still ahead (%#)', (cue, times) => {
    const brain = waiting({ at: { ...cue, do: noteTime } }).restore([], save);
    tick(brain, 60);
    expect(brain.body).toEqual(times);
  });

  test.each(['wait', 'timeout'])("of a node's %s does not end it at once", (key) => {
    const rooted = (first) =>
      tree({ selector: { all: { sequence: { first, gone: { if: () => key === 'wait' } } }, gone: {} } });
    const brain = rooted({ [key]: () => 2 }).restore([], savedAfter(rooted({}), 30));
    expect(ticksUntil(brain, 'gone')).toBe(90);
  });
});

test.each([
  ['is new', undefined],
  ['had no events', { wait: { seconds: 1, loop: true, events: [] } }],
  ['was longer', { wait: { seconds: 5, loop: true, events: [{ name: 'step', seconds: 0 }] } }],
  ['was shorter', { wait: { seconds: 0.1, loop: true, events: [{ name: 'step', seconds: 0 }] } }],
])('a looping clip that %s sends its events on time after a restore', (_, before) => {
  const stepper = waiting({ on: { step: { do: ({ body, time }) => body.push(time) } } });
  const old = stepper.spawn([]);
  for (let i = 0; i < 600; i++) old.tick(1 / 60, before);
  const brain = stepper.restore([], throughJson(old.save()));
  for (let i = 0; i < 120; i++)
    brain.tick(1 / 60, { wait: { seconds: 1, loop: true, events: [{ name: 'step', seconds: 0.5 }] } });
  expect(brain.body).toEqual([10.5, 11.5]);
});

test('picks keep their counts when they are reordered, and gain a choice', () => {
  const picking = (...picks) =>
    machine({
      initial: 'a',
      states: {
        a: { on: Object.fromEntries(picks.map(([event, pick]) => [event, { pick, maxInARow: 1 }])) },
        b: {},
        c: {},
        d: {},
        e: {},
      },
    });
  const old = picking(['one', { b: 1, c: 0 }], ['two', { d: 1, e: 1 }]).spawn([]);
  old.send('one');
  const brain = picking(['two', { d: 1, e: 1, a: 1 }], ['one', { b: 1, c: 0 }]).restore([], old.save());
  expect(brain.save().state.behaviour.states.a.picks).toEqual([
    { d: 0, e: 0, a: 0 },
    { b: -1, c: 1 },
  ]);
});

test('what a state ran is not dropped unseen when it now runs another kind of brain', () => {
  const kinds = [waiting({}), tree({ sequence: { wait: {} } }), goalSelector({ goals: { wait: { priority: 1 } } })];
  for (const before of kinds)
    for (const after of kinds.filter((each) => each !== before))
      expect(() => waiting({ run: after }).restore([], savedAfter(waiting({ run: before }), 30))).toThrow('no field');
});

test.each(Object.entries(BRAINS))(
  'a %s brain whose clock passes the limit still has saves that open',
  (name, definition) => {
    const save = JSON.parse(fixture(`${name}.brain`));
    save.state.time = 1e12;
    const brain = tickBrain(definition.restore({}, save), 100);
    const again = definition.restore({}, throughJson(brain.save()));
    expect(brain.time).toBeGreaterThan(1e12);
    expect(again.time).toBe(1e12);
    expect(again.states).toEqual(brain.states);
  },
);

test('a tunable that the body shares, tuned on the brain, reaches the body after a restore too', async () => {
  const kit = brainsFor()({ name: 'dummy', tuning: { girth: 1 } });
  const arena = room(dummy({ width: kit.tuned.girth, brain: kit.machine({ initial: 'a', states: { a: {} } }) }));
  const world = await arena.start();
  world.actors[1].brain.tune({ girth: 3 });
  const restored = await arena.restore(throughJson(world.save()));
  const sizes = ({ actors: [, { width, brain }] }) => [width, brain.tuning.girth];
  expect(sizes(world)).toEqual([3, 3]);
  expect(sizes(restored)).toEqual([3, 3]);
  expect(restored.hash()).toEqual(world.hash());
});

describe('a replay', async () => {
  const recorder = record(await room(dummy(), { actions: { wave: () => {} } }).start());
  for (let i = 1; i <= 130; i++) recorder.step({}, i === 70 ? [{ action: 'wave' }] : []);
  const replay = throughJson(recorder.replay());

  test('plays past an action that is gone, and says at which tick', async () => {
    expect(await playReplay(room(), replay)).toMatchObject({
      ticks: 130,
      divergence: { tick: 70, reason: expect.stringContaining('no action "wave"') },
    });
  });

  test('passes over a control that is gone, and a value that its tunable no longer takes', async () => {
    const changed = { ...replay, edits: [], inputs: [[130, 'whistle']], set: { 'hero.health': -1 } };
    expect(await playReplay(room(), changed)).toMatchObject({ ok: true, ticks: 130 });
  });

  test('differs in a field that had its default, and so was left out', async () => {
    const pushed = room(dummy({ step: ({ body }) => (body.dodging = true) }));
    expect((await playReplay(pushed, replay)).divergence).toEqual({
      tick: 60,
      reason: 'dummy 2 › dodging is true, but was false',
    });
  });
});

describe('the replay of a crowd', async () => {
  const world = await horde.start({ set: { count: 200, 'hero.health': 1000 } });
  const [recorder, bot] = [record(world), bots.random(world)];
  while (world.tick < 480) recorder.step(bot(world));
  const replay = throughJson(recorder.replay());
  const stated = replay.checkpoints.filter(({ state }) => state).map(({ tick }) => tick);

  test('has a hash for each second, but few saves', async () => {
    expect(replay.checkpoints.length).toBe(9);
    expect(stated.length).toBe(3);
    expect(stated[0]).toBe(0);
    expect(stated.at(-1)).toBe(480);
    expect(await playReplay(horde, replay)).toMatchObject({ ok: true, hash: world.hash() });
  });

  test('gives the first hash that differs, and the field at the next save', async () => {
    expect(await playReplay(horde, { ...replay, inputs: [[480, 'left']] })).toMatchObject({
      hash: world.hash(),
      divergence: { tick: 60, reason: expect.stringContaining(`by tick ${stated[1]}, `) },
    });
  });

  test('does not pass with a wrong hash between saves', async () => {
    const checkpoints = replay.checkpoints.with(1, { tick: 60, hash: '0' });
    expect((await playReplay(horde, { ...replay, checkpoints })).divergence.tick).toBe(60);
  });
});
