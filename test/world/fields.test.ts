// Each row of the tables of fields must be in snapshots, saves, the hash and the search's state key.
import { creature, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { EXTRA_FIELDS, SURROUNDING_FIELDS } from '../../src/world/features/tables.js';
import { ACTOR_FIELDS } from '../../src/world/state/fields.js';
import { changeSurroundings } from '../../src/world/state/state.js';

const kind = (name, more) =>
  creature({ name, width: 1, height: 1, health: 5, hitboxes: { club: { width: 1, height: 1 } }, ...more });
const ogre = kind('ogre', { parts: { tail: { kind: kind('tail') } } });
const yard = scene({ name: 'yard', hero: kind('knight'), cast: { o: ogre }, level: '.@..o.\n######' });

const hat = { name: 'hat', slot: 'head' };
/** A value for each field that is not a plain number or a flag. */
const SAMPLES = {
  rawFacing: 1,
  expiresIn: 705_600,
  openHitboxes: [{ name: 'club', attack: 'swing', victims: [1] }],
  loops: ['hum'],
  pierced: [1],
  heading: { x: 0, y: 1 },
  gaze: { x: 0, y: -1 },
  statuses: [{ name: 'slow', since: 0, until: Infinity, damage: 0, speed: 0.5 }],
  gear: { head: hat },
  combat: {
    defences: ['guard'],
    respites: [{ attacker: 1, hitbox: 'club', until: 705_600 }],
    warnings: [{ name: 'club', since: 705_600 }],
    aims: [{ name: 'club', at: { x: 1, y: 2 }, direction: { x: 0, y: 1 }, isTurned: true }],
    poiseLost: 3,
    poiseLostAt: 705_600,
    hitStopFor: 705_600,
    grab: { victim: 1, hitbox: 'club', attack: 'swing', until: 705_600 },
    heldBy: 1,
    parts: { tail: 3 },
    partName: 'tail',
    detached: true,
    target: 1,
    threat: [2, 5],
  },
  route: { points: [{ x: 1, y: 1 }], loop: true },
  sky: { hour: 3, dayLength: 60, raining: true },
  drops: [{ x: 1, y: 1, item: hat }],
  noises: [{ name: 'bang', x: 1, y: 1, carries: 4, source: 1, tick: 0 }],
  attackFilter: { actor: 2, muted: [] },
  tokens: { '2 pounce': { name: 'pounce', holder: 2 } },
};

function otherValue(name, value) {
  if (name in SAMPLES) return SAMPLES[name];
  if (typeof value === 'number') return value === 0 ? 1 : value / 2;
  if (typeof value === 'boolean') return !value;
  throw new Error(`Add a value for ${name} to SAMPLES.`);
}

const ogreOf = (world) => world.actors[1];
const extrasOf = (world) => ogreOf(world).ensureExtras();

describe.each([
  ['an actor', ACTOR_FIELDS, ogreOf, (world, change) => Object.assign(ogreOf(world), change)],
  ["an actor's extras", EXTRA_FIELDS, extrasOf, (world, change) => Object.assign(extrasOf(world), change)],
  ["a world's surroundings", SURROUNDING_FIELDS, (world) => world.surroundings, changeSurroundings],
])('the field of %s', (_, table, ownerIn, change) => {
  test.each(Object.keys(table))('%s is rewound, saved, hashed and part of the state key', async (name) => {
    const world = await yard.start();
    const before = ownerIn(world)[name];
    const first = { snapshot: world.snapshot(), hash: world.hash(), key: world.stateKey(0) };
    const value = otherValue(name, before);
    expect(value).not.toEqual(before);
    change(world, { [name]: value });

    expect(world.hash(), 'the hash').not.toBe(first.hash);
    expect(world.stateKey(0) === first.key, 'whether the state key ignores it').toBe(table[name].isCosmetic ?? false);
    expect(ownerIn(await yard.restore(JSON.stringify(world.save())))[name], 'after a save').toEqual(value);
    const second = world.snapshot();
    world.rewind(first.snapshot);
    expect(ownerIn(world)[name], 'after a rewind; see storage/snapshot.ts').toEqual(before);
    world.rewind(second);
    expect(ownerIn(world)[name], 'after a second rewind; see storage/snapshot.ts').toEqual(value);
  });
});

test('an actor has no field that is outside the tables, apart from those that are listed here', async () => {
  const world = await yard.start();
  const outside = (object, table) => Object.keys(object).filter((name) => !(name in table));
  const identity = ['world', 'id', 'tunedKind', 'origin', 'spec', 'brain', 'extras'];
  expect(outside(ogreOf(world), ACTOR_FIELDS)).toEqual([
    ...identity,
    'fromX',
    'fromY',
    'wasHurt',
    'blockedSides',
    'stopTracing',
  ]);
  expect(outside(extrasOf(world), EXTRA_FIELDS)).toEqual(['fromZ', 'headingX', 'headingY', 'headingPoint']);
});

test('an actor can be spread as a point', async () => {
  expect({ ...(await yard.start()).hero }).toMatchObject({ id: 1, x: 1.5, y: 1, vx: 0, vy: 0, onFloor: true });
});
