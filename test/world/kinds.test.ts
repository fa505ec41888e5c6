import { brainsFor } from 'foekit';
import { projectile } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { dummy, ofKind, room, steps } from '../support/worlds.js';

test('a phase begins as health falls to its share, and ends with healing', async () => {
  const world = await room(dummy({ health: 90, phases: [0.7, 1 / 3] })).start();
  const [boss] = ofKind(world, 'dummy');
  const phaseAt = (health) => Object.assign(boss, { health }).phase;
  expect([90, 64, 63, 31, 30, 0, 90].map(phaseAt)).toEqual([1, 1, 2, 2, 3, 3, 1]);
});

test("a kind gives its own actors' brains, and no others", async () => {
  const brain = brainsFor()({ name: 'dummy' }).machine({ initial: 'a', states: { a: {} } });
  const kind = dummy({ brain });
  const world = await room(kind).start();
  expect([...world.actors, undefined].map((actor) => kind.brainOf(actor)?.states)).toEqual([
    undefined,
    ['a'],
    undefined,
  ]);
});

describe("a projectile's die", () => {
  async function thrown(config, shot, afterwards = () => {}) {
    const ends = [];
    const die = ({ body }, hit) => ends.push([Math.round(body.x), hit?.attack].join(' ').trim());
    const stone = projectile({ name: 'stone', width: 0.2, height: 0.2, lifetime: 3, die, ...config });
    const world = await room(dummy({ fires: [stone] })).start();
    ofKind(world, 'dummy')[0].fire('stone', { x: 15, ...shot });
    steps(world, 6);
    afterwards(ofKind(world, 'stone')[0]);
    steps(world, 600);
    expect(ofKind(world, 'stone')).toEqual([]);
    return ends;
  }

  test.each([
    ['at a wall', {}, { vx: 20 }, ['30']],
    ['as it sticks', { walls: 'stick' }, { vx: 20 }, ['30']],
    ['on a victim', {}, { vx: -20 }, ['6']],
    ['at the end of its lifetime', {}, { vx: 1 }, ['18']],
    ['never, if it leaves the level', {}, { vy: -20 }, []],
  ])('runs %s', async (_, config, shot, ends) => expect(await thrown(config, shot)).toEqual(ends));

  test('gets the hit that broke it, and does not run for one that is removed', async () => {
    const smash = (stone) => stone.hurt({ attack: 'smash', damage: 1 });
    expect(await thrown({ health: 1 }, {}, smash)).toEqual(['15 smash']);
    expect(await thrown({}, {}, (stone) => stone.remove())).toEqual([]);
  });

  test('can burst into more', async () => {
    const shard = projectile({ name: 'shard', width: 0.2, height: 0.2 });
    const die = ({ body }) => body.fire('shard', { vy: -1 });
    const bomb = projectile({ name: 'bomb', width: 0.2, height: 0.2, lifetime: 0.5, fires: [shard], die });
    const world = await room(dummy({ fires: [bomb] })).start();
    ofKind(world, 'dummy')[0].fire('bomb');
    steps(world, 30);
    expect(world.actors.map(({ kind }) => kind).slice(2)).toEqual(['shard']);
  });
});
