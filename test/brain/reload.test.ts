import { brainsFor, reloadBrain, slot, tunable } from 'foekit';
import { chaser } from 'foekit/bestiary';
import { duel } from 'foekit/scenes';
import { expect, test } from 'vitest';

const define = (states, kit = {}) =>
  brainsFor()({ name: 'bat', tuning: { rest: 2, speed: 1 }, memory: { naps: 0, home: { x: 0 } }, ...kit }).machine({
    initial: Object.keys(states)[0],
    states,
  });
const sleepy = (more = {}) => ({
  up: { after: { seconds: 1, to: 'down' } },
  down: {
    enter: ({ memory }) => memory.naps++,
    update: ({ body, random }) => body.push(random.between(0, 1)),
    after: { seconds: 2, to: 'up' },
    ...more,
  },
});
const play = (brain, seconds) => {
  for (let i = 0; i < seconds * 4; i++) brain.tick(0.25);
};

test('a brain that takes an equal definition plays on exactly as one that does not', () => {
  const [kept, reloaded] = [0, 1].map(() => define(sleepy()).spawn([], { seed: 5, set: { speed: 3 } }));
  const traces = [kept, reloaded].map((brain) => {
    const entries = [];
    brain.timeScale = 2;
    brain.trace((entry) => entries.push(entry));
    return entries;
  });
  const { memory } = reloaded;
  for (let i = 0; i < 40; i++) {
    expect(reloadBrain(reloaded, define(sleepy()))).toEqual([]);
    for (const brain of [kept, reloaded]) brain.tick(0.2);
  }
  expect(reloaded.save()).toEqual(kept.save());
  expect(reloaded.body).toEqual(kept.body);
  expect(traces[1]).toEqual(traces[0]);
  expect(traces[0].length).toBeGreaterThan(20);
  expect(reloaded.memory).toBe(memory);
});

test('new hooks and routes apply to the running state, whose timer goes on', () => {
  const brain = define(sleepy()).spawn([]);
  play(brain, 2);
  const update = ({ body }) => body.push('new');
  reloadBrain(brain, define({ ...sleepy({ update, after: { seconds: 2, to: 'away' } }), away: {} }));
  play(brain, 0.75);
  expect([brain.states, brain.body.at(-1), brain.memory.naps]).toEqual([['down'], 'new', 1]);
  play(brain, 0.25);
  expect(brain.states).toEqual(['away']);
});

test('it says what it could not keep, and leaves a state that is gone by the old exit hook', () => {
  const brain = define(sleepy({ exit: ({ body }) => body.push('left') })).spawn([], { set: { rest: 9, speed: 3 } });
  play(brain, 1.5);
  brain.memory.home = { x: 4 };
  const kit = { tuning: { rest: tunable(2, { max: 5 }) }, memory: { naps: 'none', home: { x: 0, y: 7 }, mood: 1 } };
  expect(reloadBrain(brain, define({ up: {} }, kit))).toEqual([
    'bat lost the value 9 of rest, which no longer takes that value.',
    'bat lost the value 3 of speed, which is gone.',
    'bat forgot naps, whose type has changed.',
    'bat was in down, which is gone from there. It is now in up.',
  ]);
  expect(brain.body.at(-1)).toBe('left');
  expect([brain.memory, brain.tuning, brain.time]).toEqual([
    { naps: 'none', home: { x: 4, y: 7 }, mood: 1 },
    { rest: 2 },
    1.5,
  ]);
});

test('renamed tunables, timers and memory keys are followed, and a value that would make a time negative is dropped', () => {
  const version = (name, kit) => {
    const { machine, tuned } = brainsFor()({ name: 'bat', tuning: { [name]: 2, lead: 1 }, ...kit });
    const lead = name === 'nap' ? { after: { seconds: tuned.lead, to: 'up' } } : {};
    return machine({ initial: 'up', states: { up: { after: { seconds: tuned[name], to: 'down' } }, down: lead } });
  };
  const brain = version('rest', { memory: { naps: 0 } }).spawn({}, { set: { rest: 3, lead: -1 } });
  brain.memory.naps = 4;
  play(brain, 1);
  brain.tune({ rest: 8 });
  const renamed = { tunables: { rest: 'nap' }, memory: { naps: 'sleeps' } };
  expect(reloadBrain(brain, version('nap', { memory: { sleeps: 0 }, renamed }))).toEqual([
    'bat lost the value -1 of lead, which no longer takes that value.',
  ]);
  expect([brain.tuning, brain.memory]).toEqual([{ nap: 8, lead: 1 }, { sleeps: 4 }]);
  play(brain, 2);
  expect(brain.states).toEqual(['down']);
});

test('memory that a save would refuse is kept as it is', () => {
  const version = () => define({ up: {} }, { memory: { target: slot(null) } });
  const brain = version().spawn({});
  brain.memory.target = new Map();
  const { target } = brain.memory;
  reloadBrain(brain, version());
  expect(brain.memory.target).toBe(target);
});

test('a machine can become a tree, and a stopped brain stays stopped', () => {
  const [running, stopped] = [0, 1].map(() => define(sleepy()).spawn([]));
  stopped.stop();
  const tree = brainsFor()({ name: 'bat' }).tree({ sequence: { flap: { update: ({ body }) => body.push('flap') } } });
  expect(reloadBrain(running, tree)[0]).toContain('starts again');
  reloadBrain(stopped, define(sleepy()));
  for (const brain of [running, stopped]) play(brain, 0.5);
  expect([running.body, stopped.body, stopped.done]).toEqual([['flap'], [], true]);
});

test('a hook that throws does not leave the brain between two versions', () => {
  const exit = () => {
    throw new Error('oops');
  };
  const brain = define({ up: { exit } }).spawn([]);
  expect(() => reloadBrain(brain, define(sleepy()))).toThrow('oops');
  play(brain, 1);
  expect(brain.states).toEqual(['down']);
});

test('a bad call is refused, and changes nothing', async () => {
  const brain = define({ up: { update: () => reloadBrain(brain, define(sleepy())) } }).spawn([]);
  expect(() => reloadBrain(brain, chaser)).toThrow('reloadBrain › bat: expected a brain made by machine()');
  expect(() => brain.tick(0.1)).toThrow("reloadBrain() cannot be called from the brain's own hooks");
  expect(() => reloadBrain({}, define(sleepy()))).toThrow('reloadBrain: expected a brain from spawn()');
  const snapshot = brain.snapshot();
  reloadBrain(brain, define(sleepy()));
  expect(() => brain.rewind(snapshot)).toThrow('same definition');
  const { actors } = await duel.start();
  expect(() => reloadBrain(actors[1].brain, define(sleepy()))).toThrow('this brain belongs to a kind');
});
