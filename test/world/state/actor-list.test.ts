import fc from 'fast-check';
import { brainsFor } from 'foekit';
import { hitbox, spatialIndex } from 'foekit/body';
import { creature, projectile, scene } from 'foekit/world';
import { afterEach, expect, test, vi } from 'vitest';
import { ActorQuery } from '../../../src/world/state/actor-list.js';
import { dummy, steps, traced, until } from '../../support/worlds.js';

afterEach(() => vi.restoreAllMocks());

const { machine } = brainsFor()({ name: 'brawler' });
const dart = projectile({ name: 'dart', width: 0.3, height: 0.3, health: 1, lifetime: 1 });

function dash({ body, random }) {
  const speed = random.pick([4, 90]);
  body.move(random.between(-speed, speed), random.between(-speed, speed));
  if (random.chance(0.3)) body.fire('dart', { vx: random.between(-200, 200), vy: random.between(-50, 50) });
}

const brain = machine({
  initial: 'dash',
  states: {
    dash: { enter: dash, after: { seconds: 0.2, to: 'swing' } },
    swing: { during: hitbox('club'), after: { seconds: 0.1, to: 'dash' } },
  },
});
const brawler = (team, width, height) =>
  creature({
    ...{ name: team, team, brain, width, height, health: 500, knockback: 20, fires: [dart] },
    hitboxes: { club: { width: 1.5, height: 0.6, x: 2, y: -0.5 } },
  });

test.each(['side', 'top-down'])('%s: a crowd blocks and hits just as if every pair were tried', async (perspective) => {
  const melee = scene({
    name: 'melee',
    perspective,
    hero: dummy(),
    cast: { r: brawler('red', 0.5, 1.7), b: brawler('blue', 1.4, 0.6) },
    layers: { red: { red: true, blue: true }, blue: { blue: true } },
    level: `${`.\n.\n${'..r..b'.repeat(7)}..\n`.repeat(4)}.\n.@\n${'#'.repeat(44)}`,
  });
  const fight = async () => {
    const world = await melee.start();
    const entries = traced(world);
    steps(world, 400);
    return { hits: entries.filter(({ event }) => event === 'hit'), hash: world.hash() };
  };
  const searches = vi.spyOn(ActorQuery.prototype, 'around');
  const searched = await fight();
  expect(searches.mock.calls.length).toBeGreaterThan(1000);
  expect(searched.hits.length).toBeGreaterThan(300);
  vi.spyOn(ActorQuery.prototype, 'isCrowd', 'get').mockReturnValue(false);
  expect(await fight()).toEqual(searched);
});

test('an index finds what a scan does, however far apart things lie', () => {
  const coordinate = fc.tuple(fc.constantFrom(0, 0, -64, 1e11), fc.integer({ min: -40, max: 40 }));
  const point = fc.tuple(coordinate, coordinate).map(([x, y]) => ({ x: x[0] + x[1] / 4, y: y[0] + y[1] / 4 }));
  const points = fc.array(point, { maxLength: 200, size: 'max' });
  const holds = (items, from, radius) => {
    const away = ({ x, y }) => Math.sqrt((x - from.x) * (x - from.x) + (y - from.y) * (y - from.y));
    const scanned = items.filter((item) => away(item) <= radius).sort((a, b) => away(a) - away(b));
    expect(spatialIndex(items).within(from, radius)).toEqual(scanned);
  };
  fc.assert(fc.property(points, point, fc.constantFrom(-1, 0, 2, 9, 70, Infinity), holds), { seed: 1 });
});

test('a search between ticks, as for a gizmo, does not change what a rule finds in the next', async () => {
  const runner = dummy({ name: 'runner', start: ({ body }) => body.move(60) });
  const bomb = dummy({
    name: 'bomb',
    health: 1,
    start: ({ body }) => body.afflict({ name: 'fuse', seconds: 9, damage: 1000 }),
    die: ({ body }) => body.nearest(2.5)?.remove(),
  });
  const lane = (lead) =>
    scene({
      name: 'lane',
      hero: dummy(),
      cast: { r: runner, b: bomb },
      level: `.\n.\n@r${'.'.repeat(lead)}b....\n${'#'.repeat(lead + 7)}`,
    });
  const kindsAfter = async (lead, look) => {
    const world = await lane(lead).start();
    while (world.actor(3).health > 0) {
      look(world);
      world.step();
    }
    return world.actors.map(({ kind }) => kind);
  };
  const fuse = await lane(99).start();
  const ticks = until(fuse, () => fuse.actor(3).health === 0);
  // The runner comes within range on the very tick of the blast.
  expect(await kindsAfter(ticks + 1, () => {})).toEqual(['dummy', 'bomb']);
  expect(await kindsAfter(ticks + 1, (world) => world.hero.within(1))).toEqual(['dummy', 'bomb']);
});

test.each(['switch', 'rewind'])('a tall crowd can be hit in the head after a %s out of top-down', async (how) => {
  const pin = projectile({ name: 'pin', width: 0.3, height: 0.3 });
  const world = await scene({
    name: 'giants',
    hero: dummy({ fires: [pin], contactDamage: 1 }),
    cast: { g: dummy({ name: 'giant', height: 9 }) },
    level: `${'.\n'.repeat(10)}@${'..g'.repeat(14)}\n${'#'.repeat(43)}`,
  }).start();
  const side = world.snapshot();
  world.perspective = 'top-down';
  world.step();
  if (how === 'switch') world.perspective = 'side';
  else world.rewind(side);
  world.hero.fire('pin', { x: 3.5, y: 3 });
  world.step();
  expect(world.actor(2).health).toBe(99);
});

test('searches follow teleports, spawns and changes of kind, one at a time', async () => {
  const level = `@D\n${`${'.'.repeat(60)}\n`.repeat(60)}`;
  const cast = { D: dummy({ becomes: [dummy({ name: 'giant', width: 3 })] }) };
  const field = scene({ name: 'field', perspective: 'top-down', hero: dummy({ name: 'hero' }), cast, level });
  const coordinate = fc.integer({ min: 2, max: 58 });
  const action = fc.tuple(fc.constantFrom('spawn', 'teleport', 'become'), fc.nat(), coordinate, coordinate);
  const holds = async (actions) => {
    const world = await field.start();
    for (const [type, pick, x, y] of actions) {
      const actor = world.actors[pick % world.actors.length];
      if (type === 'spawn') world.spawn('dummy', { x, y });
      else if (type === 'teleport') actor.teleport(x, y);
      else actor.become('giant');
      const away = (other) => Math.sqrt((other.x - actor.x) ** 2 + (other.y - actor.y) ** 2);
      const others = world.actors.filter((other) => other !== actor).sort((a, b) => away(a) - away(b));
      expect(actor.within(x).map(({ id }) => id)).toEqual(
        others.filter((other) => away(other) <= x).map(({ id }) => id),
      );
      expect(actor.nearest(Infinity, ({ id }) => id % 5 === 0)?.id).toBe(others.find(({ id }) => id % 5 === 0)?.id);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(action, { maxLength: 200, size: 'max' }), holds), { seed: 1, numRuns: 30 });
});

test('a hitbox hits each of a crowd once, and a snapshot keeps its own list of victims', async () => {
  const hero = dummy({ name: 'hero', hitboxes: { blast: { width: 200, height: 2 } } });
  const level = `@${'D'.repeat(50)}\n${'#'.repeat(51)}`;
  const world = await scene({ name: 'row', hero, cast: { D: dummy() }, level }).start();
  world.hero.openHitbox('blast');
  world.step();
  const [snapshot, hash] = [world.snapshot(), world.hash()];
  world.spawn('dummy', { x: 9, y: 1 });
  steps(world, 3);
  expect(new Set(world.actors.slice(1).map(({ health }) => health))).toEqual(new Set([99]));
  world.rewind(snapshot);
  expect(world.hash()).toBe(hash);
});
