// Saves that are opened after parts of their definitions were taken out, swapped or added.
import { brainsFor } from 'foekit';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson, tick } from '../support/brains.js';
import { dummy, room, steps } from '../support/worlds.js';

const { machine, tree, goalSelector } = brainsFor()({ name: 'dummy' });
const waiting = (state) => machine({ initial: 'wait', states: { wait: state, gone: {} } });
const note =
  (name) =>
  ({ body, time }) =>
    body.push(`${name} ${time}`);

function goneOn(before, after, ticks) {
  const old = before.spawn([]);
  tick(old, 60);
  const brain = after.restore([], throughJson(old.save()));
  tick(brain, ticks);
  return brain;
}

describe('repeating cues', () => {
  const left = { seconds: 0.1, every: 0.5, do: note('left') };
  const right = { seconds: 0.3, every: 0.5, do: note('right') };

  test.each([
    ['swapped', [left, right], [right, left], ['left 1.1', 'right 1.3']],
    ['removed', [left, right], [right], ['right 1.3']],
    ['added', [right], [left, right], ['left 1.1', 'right 1.3']],
    ['retimed', [left], [{ ...left, seconds: 0.2 }], ['left 1.2']],
  ])('keep their own beats when they are %s', (_, before, after, beats) => {
    expect(goneOn(waiting({ at: before }), waiting({ at: after }), 30).body).toEqual(beats);
  });

  test('that a finished machine left long overdue are saved as they were', () => {
    const definition = machine({ initial: 'dead', at: left, states: { dead: { final: true } } });
    const brain = definition.spawn([]);
    brain.tick(60);
    expect(definition.restore([], brain.save()).save()).toEqual(brain.save());
  });

  test('do not catch up on what was due before the tick', () => {
    const definition = waiting({ at: left });
    const brain = definition.spawn([]);
    brain.tick(1);
    const save = JSON.stringify(brain.save()).replace(/("every[^"]*"):[\d.]+/, '$1:-1e9');
    const restored = definition.restore([], save);
    tick(restored, 30);
    expect(restored.body).toEqual([`left ${61 / 60}`, 'left 1.5']);
  });
});

describe('a pick keeps its counts', () => {
  const picking = (on) => machine({ initial: 'a', states: { a: { on }, b: {}, c: {}, d: {}, e: {} } });
  const ruled = (pick) => ({ pick, maxInARow: 1 });

  test("when another's rule is removed", () => {
    const two = ruled({ d: 1, e: 0 });
    const old = picking({ one: ruled({ b: 1, c: 1 }), two }).spawn([]);
    old.send('two');
    const brain = picking({ one: { pick: { b: 1, c: 1 } }, two }).restore([], old.save());
    expect(brain.save().state.behaviour.states.a.picks).toEqual([{ d: -1, e: 1 }]);
  });

  test('when a state is renamed', () => {
    const old = picking({ one: ruled({ a: 1, b: 0 }) }).spawn([]);
    old.send('one');
    const states = { a: { on: { one: ruled({ a: 1, z: 0 }) } }, z: {} };
    const brain = machine({ initial: 'a', renamed: { b: 'z' }, states }).restore([], old.save());
    expect(brain.save().state.behaviour.states.a.picks).toEqual([{ a: -1, z: 1 }]);
  });

  test('when a node is renamed', () => {
    const rooted = (name, renamed) => tree({ renamed, pick: { [name]: { maxInARow: 1 }, other: { weight: 0 } } });
    const brain = goneOn(rooted('bite'), rooted('nip', { bite: 'nip' }), 0);
    expect(brain.save().state.behaviour.nodes[''].draws).toEqual({ nip: -1, other: 1 });
  });
});

test.each([
  ['machine', waiting({})],
  ['tree', tree({ sequence: { wait: {} } })],
  ['goal selector', goalSelector({ goals: { wait: { priority: 1 } } })],
])('a kind that has gained a %s starts it', async (_, brain) => {
  const world = await room(dummy({ brain })).restore((await room().start()).save());
  steps(world, 10);
  expect(world.actors[1].brain.states).toEqual(['wait']);
});

test('a replay and a save pass over a removed tunable that one actor had been given', async () => {
  const arena = (tuning) => {
    const brain = brainsFor()({ name: 'dummy', tuning }).machine({ initial: 'a', states: { a: {} } });
    return room(dummy({ brain }));
  };
  const world = await arena({ zeal: 1, wit: 1 }).start();
  world.spawn('dummy', { x: 20, y: 10, set: { zeal: 2, health: 7 } }).brain.tune({ wit: 3 });
  const recorder = record(world);
  for (let i = 0; i < 70; i++) recorder.step({});
  expect(await playReplay(arena({}), recorder.replay())).toMatchObject({ ok: true, ticks: 70 });
  expect((await arena({}).restore(world.save())).save().state.actors[2].set).toEqual({ health: 7 });
});
