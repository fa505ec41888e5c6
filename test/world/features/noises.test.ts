import { distanceBetween, hear, middleOf } from 'foekit/body';
import { castRay } from 'foekit/level';
import { scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { dummy, room, steps } from '../../support/worlds.js';
import { machine, yard } from './allies.js';

test.each([
  [12, 'slash'],
  [2, undefined],
])('a creature hears the hero slash from x = %i: %s', async (x, name) => {
  const world = await room().start();
  world.hero.teleport(x, 10);
  const heard = () => hear({ level: world.level, x: 15.5, y: 9 }, world.noises)?.name;
  world.step({ slash: true, aimLeft: true });
  expect(heard()).toBe(name);
  steps(world, 15);
  expect(heard()).toBeUndefined();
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

test('in a noisy crowd each actor hears what a test of every noise finds, also after a rewind', async () => {
  const world = await yard(`@${'.D..D#D'.repeat(12)}`).start();
  const clearest = (body, noises) => {
    const ear = middleOf(body);
    const marginOf = (noise) =>
      noise.carries / (castRay(body.level, ear, noise) === 1 ? 1 : 2) - distanceBetween(ear, noise);
    const others = noises.filter((noise) => noise.source !== body.id && marginOf(noise) >= 0);
    return others.sort((a, b) => marginOf(a) - marginOf(b)).at(-1);
  };
  const isQuiet = ({ carries }) => carries < 5;
  let made = [];
  const play = (ticks) => {
    for (let i = 0; i < ticks; i++) {
      world.step();
      for (const actor of world.actors) {
        const carries = [0, 1, 3, 4, 4.5, 9, 30][(actor.id * world.tick) % 7];
        actor.sound('step', { carries });
        made = made.filter(({ tick }) => world.tick - tick < 15);
        made.push({ name: 'step', ...middleOf(actor), carries, source: actor.id, tick: world.tick });
        expect(hear(actor, world.noises)).toEqual(clearest(actor, made));
        expect(hear(actor, world.noises, isQuiet)).toEqual(clearest(actor, made.filter(isQuiet)));
      }
      expect(world.noises).toEqual(made);
    }
  };
  play(18);
  const [snapshot, hash, before] = [world.snapshot(), world.hash(), made];
  world.hero.sound('shout', { carries: 50 });
  steps(world, 2);
  world.rewind(snapshot);
  expect(world.hash()).toBe(hash);
  made = before;
  play(2);
});

test('a loop over the noises ends, although it answers each with another', async () => {
  const { hero, world } = (await room().start()).hero;
  for (let i = 0; i < 200; i++) hero.sound('step', { carries: 1 });
  for (const { name } of world.noises) hero.sound(name, { carries: 1 });
  expect(world.noises).toHaveLength(400);
});

test('an alert in a crowd reaches just the allies in earshot', async () => {
  const world = await yard(`@${'D'.repeat(40)}`).start();
  world.actor(20).alertAllies(world.hero, 3);
  const told = world.actors.filter(({ brain }) => brain?.memory.alerts.length > 0);
  expect(told.map(({ id }) => id)).toEqual([17, 18, 19, 21, 22, 23]);
});
