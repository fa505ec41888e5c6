import { brainsFor } from 'foekit';
import { token, tokenFree } from 'foekit/body';
import { scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { dummy, room } from '../support/worlds.js';

const { machine } = brainsFor()({ name: 'dummy', memory: { alerts: [] } });
/** It has no state for death, and so never gives its token back by itself. */
const greedy = machine({
  initial: 'wait',
  on: { alert: { do: ({ memory }, alert) => (memory.alerts = [...memory.alerts, alert]) } },
  states: { wait: { when: { if: tokenFree('strike', 2), to: 'strike' } }, strike: { during: token('strike') } },
});
const yard = (row) =>
  scene({
    name: 'yard',
    hero: dummy({ name: 'hero' }),
    cast: { D: dummy({ brain: greedy }), R: dummy({ name: 'rival', brain: greedy, team: 'rivals' }) },
    level: `${row.replace(/[^#]/g, '.')}\n${row}\n${'#'.repeat(row.length)}`,
  });
const strikers = (world) =>
  world.actors.filter((actor) => actor.health > 0 && actor.brain?.is('strike')).map(({ id }) => id);

test.each([
  ['dies', (actor) => (actor.health = 0)],
  ['is removed', (actor) => actor.remove()],
])('each team has its own tokens, and one returns when its holder %s', async (_how, end) => {
  const world = await yard('@.D.D.D.D.R').start();
  world.step();
  expect(strikers(world)).toEqual([2, 3, 6]);
  end(world.actor(2));
  world.step();
  world.step();
  expect(strikers(world)).toEqual([3, 4, 6]);
});

test('tokens are saved and rewound', async () => {
  const pack = yard('@.D.D.D');
  const world = await pack.start();
  const before = world.snapshot();
  world.step();
  const restored = await pack.restore(throughJson(world.save()));
  restored.step();
  expect(strikers(restored)).toEqual([2, 3]);
  world.rewind(before);
  expect(world.actor(4).tokensOut('strike')).toBe(0);
});

test('an alert reaches living allies in earshot, and half as far through a wall', async () => {
  const world = await yard('D...D#..D.R.D.D..D.D@').start();
  const [caller, dead] = [8.5, 14.5].map((x) => world.actors.find((actor) => actor.x === x));
  dead.health = 0;
  caller.alertAllies({ x: 1, y: 2 }, 10);
  const told = world.actors.filter(({ brain }) => brain?.memory.alerts.length > 0);
  expect(told.map(({ x }) => x)).toEqual([4.5, 12.5, 17.5]);
  expect(told[0].brain.memory.alerts).toEqual([{ x: 1, y: 2, caller: caller.id }]);
  expect(() => caller.alertAllies({ x: 1 }, 10)).toThrow('alertAllies › point.y: expected a number');
});

test.each([
  ['in a tick', (world) => world.step({}, [{ action: 'call' }])],
  ['between ticks', (world, call) => call({ world })],
])('allies who all pass an alert on hear it once each, %s', async (_when, raise) => {
  const passOn = ({ body, memory }, { caller }) => {
    memory.alerts = [...memory.alerts, caller];
    // Unchecked, each round would have twice the calls of the last.
    body.alertAllies(body, 2);
  };
  const brain = machine({ initial: 'wait', on: { alert: { do: passOn } }, states: { wait: {} } });
  const call = ({ world }) => world.actor(2).alertAllies(world.hero, 2);
  const level = '.\n@.D.D.D.D\n#########';
  const config = { name: 'line', hero: dummy({ name: 'hero' }), cast: { D: dummy({ brain }) }, level };
  const world = await scene({ ...config, actions: { call } }).start();
  raise(world, call);
  raise(world, call);
  expect(world.actors.slice(1).map(({ brain }) => brain.memory.alerts)).toEqual([
    [3, 3],
    [2, 2],
    [3, 3],
    [4, 4],
  ]);
});

test('a token needs a name, and a number that may hold it', async () => {
  expect(() => token()).toThrow('token › name: expected text');
  expect(() => tokenFree(2)).toThrow('tokenFree › name: expected text');
  for (const atOnce of [undefined, Number.NaN, -1, '2'])
    expect(() => tokenFree('strike', atOnce)).toThrow('tokenFree › atOnce: expected a number of 0 or more');
  const brain = machine({ initial: 'a', states: { a: { when: { if: tokenFree('x', () => {}), to: 'b' } }, b: {} } });
  const world = await room(dummy({ brain })).start();
  expect(() => world.step()).toThrow('tokenFree › atOnce: expected a number of 0 or more');
});
