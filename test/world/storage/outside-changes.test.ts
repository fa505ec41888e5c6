// A game may change a world between two of a recorder's steps. The replay must then still show what happened.
import fc from 'fast-check';
import { timeline } from 'foekit/inspector';
import { propsOf } from 'foekit/physics';
import { crates, patrol } from 'foekit/scenes';
import { playReplay, record, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { throughJson } from '../../support/brains.js';
import { sized } from '../../support/size.js';
import { dummy } from '../../support/worlds.js';

const CHANGES = {
  spawn: (world) => world.spawn('patroller', { x: world.hero.x, y: world.hero.y }),
  health: (world) => (world.hero.health -= 0.25),
  position: (world) => (world.hero.y -= 0.125),
  tile: (world) => world.setTile(3, 0, world.level.tiles[3] === 2 ? 'empty' : 'oneWay'),
  tuning: (world) => world.actors[1].brain.tune({ sight: 20 + world.tick }),
  timeScale: (world) => (world.timeScale = 1.5 - world.timeScale),
  gear: (world) => world.hero.equip({ name: `hat ${world.tick}`, slot: 'head' }),
  random: (world) => world.random.between(0, 1),
};
const changedTicks = ({ checkpoints }) => checkpoints.filter(({ changed }) => changed).map(({ tick }) => tick);

async function expectAgreement(scene, world, recorder) {
  const replay = throughJson(recorder.replay());
  expect(await playReplay(scene, replay)).toMatchObject({
    divergence: undefined,
    ticks: world.tick,
    hash: world.hash(),
  });
  return replay;
}

test.each(Object.keys(CHANGES))('a change of %s is in the replay, whenever it is made', async (name) => {
  const world = await patrol.start();
  const recorder = record(world);
  const ticks = [0, 1, 61, 121, 130];
  for (let tick = 0; tick <= 130; tick++) {
    if (tick > 0) recorder.step({ right: true });

    if (ticks.includes(tick)) CHANGES[name](world);
  }
  expect(changedTicks(await expectAgreement(patrol, world, recorder))).toEqual(ticks);
});

test('a change that is undone, and a world that is only looked at, add nothing', async () => {
  const world = await patrol.start();
  const recorder = record(world);
  for (let tick = 0; tick < 100; tick++) {
    recorder.step({ left: true });
    world.view();
    world.gizmos();
    world.save();
    const before = world.snapshot();
    CHANGES.spawn(world);
    if (tick % 2) recorder.replay();
    world.rewind(before);
  }
  expect(changedTicks(await expectAgreement(patrol, world, recorder))).toEqual([]);
});

test('a moved prop goes on exactly', async () => {
  const world = await crates.start();
  const recorder = record(world);
  for (let tick = 0; tick < 100; tick++) {
    if (tick % 30 === 10)
      propsOf(world)
        .all.find(({ mode }) => mode === 'dynamic')
        .move(3, -8);
    recorder.step();
  }
  expect(changedTicks(await expectAgreement(crates, world, recorder))).toEqual([10, 40, 70]);
});

test('the ticks before a change are still checked', async () => {
  const world = await patrol.start();
  const recorder = record(world);
  for (let tick = 0; tick < 20; tick++) recorder.step({ right: true });
  CHANGES.health(world);
  recorder.step();
  const replay = { ...recorder.replay(), inputs: [[20, 'left'], [1]] };
  expect((await playReplay(patrol, replay)).divergence?.tick).toBe(20);
});

test.each([20, 60])('a change at tick %i does not hide how a large, patched game differs before it', async (at) => {
  const game = (damage, memory) =>
    scene({
      name: 'large',
      hero: patrol.kinds[0],
      cast: { d: dummy() },
      level: '.\n.\n@....d\n######',
      memory: { log: 'x'.repeat(100_000), ...memory },
      step({ world }) {
        if (world.tick === 10) world.hero.health -= damage;
      },
    });
  const world = await game(1).start();
  const recorder = record(world);
  while (world.tick < 70) {
    recorder.step();
    if (world.tick === at) CHANGES.position(world);
  }
  expect((await playReplay(game(1, { added: 0 }), recorder.replay())).divergence).toBeUndefined();
  expect((await playReplay(game(2, { added: 0 }), recorder.replay())).divergence?.tick).toBe(at);
});

test('a snapshot from after a change that has since been rewound away is not part of the recording', async () => {
  const world = await patrol.start();
  const recorder = record(world);
  const start = world.snapshot();
  recorder.step();
  CHANGES.health(world);
  recorder.step();
  const changed = world.snapshot();
  world.rewind(start);
  for (let tick = 0; tick < 2; tick++) recorder.step();
  world.rewind(changed);
  expect(() => recorder.step()).toThrow('not in this recording');
});

test('a change after a rewind is noticed even if the snapshot has been written over since', async () => {
  const world = await patrol.start();
  const recorder = record(world);
  recorder.step();
  const snapshot = world.snapshot();
  recorder.step();
  world.rewind(snapshot);
  CHANGES.health(world);
  world.snapshot(snapshot);
  recorder.step();
  expect(changedTicks(await expectAgreement(patrol, world, recorder))).toEqual([1]);
});

test.each(Object.keys(CHANGES))('a timeline keeps a change of %s, through a seek and a file', async (name) => {
  const line = timeline(await patrol.start(), { input: () => ({ right: true }) });
  const ticks = [1, 60, 75, 130];
  const hashes = [];
  for (let tick = 1; tick <= 130; tick++) {
    line.step();
    if (ticks.includes(tick)) CHANGES[name](line.world);
    hashes[tick] = line.world.hash();
  }
  for (const tick of [30, 80, 60, 130]) {
    line.seek(tick);
    expect(line.world.hash()).toBe(hashes[tick]);
  }
  await line.open(await expectAgreement(patrol, line.world, line));
  line.seek(130);
  expect(changedTicks(await expectAgreement(patrol, line.world, line))).toEqual(ticks);
});

test('a change in the past of a timeline is kept by taking over, and undone by a seek', async () => {
  const line = timeline(await patrol.start());
  for (let tick = 0; tick < 50; tick++) line.step();
  const { health } = line.world.hero;
  line.seek(10);
  CHANGES.health(line.world);
  line.seek(20);
  expect(line.world.hero.health).toBe(health);
  CHANGES.health(line.world);
  line.takeOver();
  line.step();
  expect(changedTicks(await expectAgreement(patrol, line.world, line))).toEqual([20]);
});

test('any mix of steps, changes and rewinds gives a replay that agrees', async () => {
  const action = fc.oneof(
    fc.record({ steps: fc.integer({ min: 1, max: 70 }), control: fc.constantFrom('left', 'right', 'jump') }),
    fc.record({ change: fc.constantFrom(...Object.keys(CHANGES)) }),
    fc.record({ back: fc.nat(3) }),
    fc.constantFrom({ keep: true }, { write: true }),
  );
  const play = async (actions) => {
    const world = await patrol.start({ set: { 'hero.health': 500 } });
    const recorder = record(world);
    const kept = [world.snapshot()];
    for (const { steps = 0, control, change, back, keep, write } of actions) {
      for (let i = 0; i < steps; i++) recorder.step({ [control]: true });
      CHANGES[change]?.(world);
      if (keep) kept.push(world.snapshot());
      if (write) recorder.replay();
      if (back === undefined) continue;
      kept.length = Math.max(kept.length - back, 1);
      world.rewind(kept.at(-1));
    }
    await expectAgreement(patrol, world, recorder);
  };
  await fc.assert(fc.asyncProperty(fc.array(action, { maxLength: 14, size: 'max' }), play), {
    seed: 18,
    numRuns: sized(200, 3000),
  });
});
