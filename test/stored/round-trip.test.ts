// Whatever foekit writes, it can open: worlds and replays from the smallest to the limits in docs/formats.md.
import fc from 'fast-check';
import { brainsFor, isFoekitError, slot } from 'foekit';
import { hitbox } from 'foekit/body';
import { tileAt } from 'foekit/level';
import { creature, playReplay, projectile, record, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { secondsBetweenDetails } from '../../src/core/index.js';
import { sized } from '../support/size.js';

const SIZE = { width: 0.6, height: 0.9, health: 1e9 };
const { machine } = brainsFor()({ name: 'orc', tuning: { rest: 0.1 }, memory: { note: slot(null) } });
const brain = machine({
  initial: 'rest',
  states: {
    rest: { after: { seconds: 0.1, to: 'swing' } },
    swing: { attack: 'swing', during: hitbox('axe'), after: { seconds: 0.1, to: 'rest' } },
  },
});
const stone = projectile({ name: 'stone', width: 0.2, height: 0.2, walls: 'pass', lifetime: 1e6, gravity: -1000 });
const orc = creature({ brain, ...SIZE, hitboxes: { axe: { width: 9, height: 9, force: 1000 } }, fires: [stone] });
const hero = creature({ name: 'hero', ...SIZE, knockback: 1e6, controls: ['a', 'b'] });
const game = (changes) =>
  scene({ name: 'any', hero, cast: { O: orc }, memory: { note: slot(null) }, outcome: () => undefined, ...changes });

/** A level as a program might build it. The hero and the orc stand in its first tile. */
function levelOf({ width, height, pattern, terrains }) {
  const tiles = new Uint8Array(width * height).map((_, i) => (i === 0 ? 0 : pattern[i % pattern.length]));
  return { name: 'built', width, height, tiles, terrains, spawns: ['@', 'O'].map((type) => ({ type, x: 0.5, y: 1 })) };
}

async function expectSaveToOpen(fight, world) {
  const text = JSON.stringify(world.save());
  const restored = await fight.restore(text);
  expect(JSON.stringify(restored.save()) === text).toBe(true);
  expect(Buffer.compare(restored.level.tiles, world.level.tiles)).toBe(0);
  const { width, height } = world.level;
  for (let i = 0; i < Math.min(width * height, 300); i++)
    expect(tileAt(restored.level, i % width, i / width)).toBe(tileAt(world.level, i % width, i / width));
  for (const each of [world, restored]) each.step();
  expect(restored.hash()).toBe(world.hash());
}

const upTo = (max) => fc.oneof(fc.constant(max), fc.double({ min: 0, max, noNaN: true }), fc.nat(5));
const within = (max) => fc.tuple(upTo(max), fc.boolean()).map(([size, isNegative]) => (isNegative ? -size : size));
const anyText = fc.string({ unit: 'binary', maxLength: 4 });
const anyName = fc.constantFrom('a', 'constructor', 'toString', '7', 'é 😀', '\ud800', '"\\\n');
const deepest = Array.from({ length: 32 }).reduce((inner) => [inner], 1);
const anyValue = fc.oneof(fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }), fc.constant(deepest));
const anyLetter = fc.oneof(fc.constantFrom('~', 'w', '7', '#', '.', ' ', '\n', 'O'), anyText);
const anyLevel = fc.record({
  width: fc.oneof({ weight: 9, arbitrary: fc.integer({ min: 1, max: 12 }) }, fc.constant(4096)),
  height: fc.integer({ min: 1, max: 6 }),
  pattern: fc.array(fc.oneof(fc.nat(6), fc.nat(40)), { minLength: 1, maxLength: 9 }),
  terrains: fc.option(fc.array(fc.record({ letter: anyLetter, name: anyName }), { maxLength: 5 }), { nil: undefined }),
});

/** Things that a game can do to a world, each with values up to the limits that foekit accepts. */
const DEEDS = [
  [[within(1e8), within(1e8)], (_, body, x, y) => body.teleport(x, y)],
  [[within(1e6), within(1e6)], (_, body, vx, vy) => body.move(vx, vy)],
  [[within(1000)], (_, body, scale) => (body.gravityScale = scale)],
  [[upTo(100)], (_, body, scale) => (body.timeScale = scale)],
  [[upTo(100)], (world, _, scale) => (world.timeScale = scale)],
  [
    [upTo(1e12), within(1000)],
    (world, body, damage, force) => body.hurt({ attack: 'x', damage, force, by: world.hero }),
  ],
  [[within(1e8), within(1e6)], (world, _, y, vy) => world.actor(2)?.fire('stone', { y, vx: vy, vy })],
  [[anyName, upTo(1e6), upTo(100)], (_, body, name, seconds, speed) => body.afflict({ name, seconds, speed })],
  [[anyName, anyValue], (_, body, name, value) => body.equip({ name, slot: name, traits: { value } })],
  [[anyName, within(1e12)], (world, _, name, x) => world.drop({ name, slot: name }, { x, y: x })],
  [[anyText, upTo(1e300)], (world, _, name, carries) => world.actors.at(-1).sound(name, { carries })],
  [[anyText], (_, body, name) => [body.takeToken(name), body.startLoop(name)]],
  [[within(1e300), within(1e300)], (_, body, x, y) => body.lookAt({ x, y })],
  [[anyValue], (world, _, value) => (world.memory.note = value)],
  [[anyValue], (_, body, value) => Object.assign(body.brain?.memory ?? {}, { note: value })],
  [[upTo(1e6)], (_, body, rest) => body.brain?.tune({ rest })],
  [[fc.nat(3), fc.nat(9)], (world, _, x, i) => world.setTile(x, 0, world.level.terrains[i]?.name ?? 'solid')],
  [[anyLevel], (world, _, level) => world.changeLevel(levelOf(level))],
  [[fc.constantFrom('side', 'top-down')], (world, _, view) => (world.perspective = view)],
  [[], (world, body) => body.ride(world.actors.find((other) => other !== body))],
];
const anyDeed = fc.oneof(
  ...DEEDS.map(([values], deed) => fc.record({ deed: fc.constant(deed), values: fc.tuple(...values) })),
);

test('any world that a game can make has a save that opens, and a replay that agrees', async () => {
  const accepted = new Set();
  const anyFight = fc.record({
    level: anyLevel,
    terrain: fc.dictionary(fc.constantFrom('~', 'w', '7', 'é'), anyName, { maxKeys: 3 }),
    perspective: fc.constantFrom('side', 'top-down'),
    seed: fc.maxSafeInteger(),
    turns: fc.array(fc.tuple(anyDeed, fc.boolean(), fc.constantFrom(0, 1, 1, 3, 130)), { maxLength: 10 }),
  });
  const play = async ({ level, terrain, perspective, seed, turns }) => {
    const fight = game({ level: levelOf(level), terrain, perspective });
    const world = await fight.start({ seed });
    const recorder = record(world);
    for (const [{ deed, values }, isHero, ticks] of turns) {
      try {
        DEEDS[deed][1](world, (isHero ? undefined : world.actor(2)) ?? world.hero, ...values);
        accepted.add(deed);
      } catch (error) {
        if (!isFoekitError(error)) throw error;
      }
      for (let i = 0; i < ticks; i++) recorder.step({ a: i % 2 === 0, pointer: { x: i / 3, y: -1e12 } });
    }
    const replay = JSON.stringify(recorder.replay());
    expect(await playReplay(fight, replay)).toMatchObject({ divergence: undefined, hash: world.hash() });
    await expectSaveToOpen(fight, world);
  };
  await fc.assert(fc.asyncProperty(anyFight, play), {
    seed: 18,
    numRuns: sized(400, 20_000),
  });
  expect(accepted.size).toBe(DEEDS.length);
});

describe('at a limit', () => {
  test('the largest level, covered by the most terrains, opens', async () => {
    const terrains = Array.from({ length: 253 }, (_, i) => ({
      letter: String.fromCharCode(0x4e00 + i),
      name: `t${i}`,
    }));
    const pattern = Array.from({ length: 255 }, (_, i) => i + 1);
    const fight = game({ level: levelOf({ width: 4096, height: sized(300, 4096), pattern, terrains }) });
    await expectSaveToOpen(fight, await fight.start());
  });

  test('the most actors and drops open', async () => {
    const fight = game({ level: '@.O', perspective: 'top-down' });
    const world = await fight.start();
    while (world.actors.length < sized(5000, 50_000)) world.actor(2).fire('stone', { x: world.actors.length * 3 });
    for (let x = 0; x < 250; x++) world.drop({ name: 'coin', slot: 'hand' }, { x, y: 0 });
    await expectSaveToOpen(fight, world);
  });

  test.each([1000, 19_999, 20_001, 3e6])('the states of 24 hours stay near 100 MB, at %i bytes each', (bytes) => {
    let total = 0;
    for (let second = 0; second < 86_400; second += secondsBetweenDetails(bytes, second) + 1) total += bytes;
    expect(total).toBeLessThan(110e6);
  });
});

describe('past a limit, nothing is written that would not open', () => {
  const refusal = (message) => ({ kind: 'save', message: expect.stringContaining(message) });
  const thrownBy = (work) => Promise.resolve().then(work);

  test('a level that is too wide', async () => {
    const world = await game({ level: levelOf({ width: 4097, height: 1, pattern: [0] }) }).start();
    await expect(thrownBy(() => world.save())).rejects.toMatchObject(refusal('at most 4096 tiles wide'));
    await expect(thrownBy(() => record(world))).rejects.toMatchObject(refusal('at most 4096 tiles wide'));
  });

  test('a field that was given a bad value directly', async () => {
    const world = await game({ level: '@.O' }).start();
    world.hero.vx = Number.NaN;
    await expect(thrownBy(() => world.save())).rejects.toMatchObject(refusal('any › save › state.actors[0].vx'));
  });

  test('a save or a replay of too many bytes, though not of too many characters', async () => {
    const world = await game({ level: '@.O', actions: { say() {} } }).start();
    const recorder = record(world);
    const text = '語'.repeat(90e6);
    world.memory.note = text;
    await expect(thrownBy(() => world.save())).rejects.toMatchObject(refusal('over the limit of 256 MB'));
    world.memory.note = null;
    recorder.step({}, [{ action: 'say', payload: text }]);
    await expect(thrownBy(() => recorder.replay())).rejects.toMatchObject(refusal('over the limit of 256 MB'));
  });
});
