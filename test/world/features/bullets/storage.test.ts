// Bullets in saves, snapshots, replays, state keys and hot reloads.
import fc from 'fast-check';
import { isFoekitError } from 'foekit';
import { pattern } from 'foekit/body';
import { timeline } from 'foekit/inspector';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { damaged } from '../../../support/mutate.js';
import { sized } from '../../../support/size.js';
import { dummyBrain, steps } from '../../../support/worlds.js';
import { countIn, firing, listOf, range, target, turret } from './range.js';

const shard = {
  repeat: 2,
  every: 0.3,
  delay: 0.1,
  aim: 'target',
  count: 2,
  arc: 1,
  bullet: { speed: 20, walls: 'pass' },
};
const storm = {
  repeat: 20,
  every: 0.23,
  spin: 0.3,
  fire: [
    {
      count: 7,
      jitter: 0.2,
      speedJitter: 0.3,
      bullet: {
        speed: [
          [0, 25],
          [1, 12],
        ],
        turn: 0.5,
        radius: 1,
      },
    },
    {
      delay: 0.4,
      count: 2,
      bullet: {
        speed: 18,
        homing: [
          [0, 6],
          [0.8, 0],
        ],
        style: 'seeker',
        tags: ['unblockable'],
      },
    },
    { count: 3, bullet: { speed: 30, lifetime: 0.7, split: shard } },
  ],
};

function version(name = 'storm', patterns = { [name]: storm }) {
  const fire = { ...(name in patterns && { during: pattern(name) }), after: { seconds: 2, to: 'rest' } };
  const brain = dummyBrain({ initial: 'fire', states: { fire, rest: { after: { seconds: 0.3, to: 'fire' } } } });
  const step = ({ body, body: { world } }) => {
    body.move(Number(body.held('right')) * 3, 0);
    if (world.tick % 37 === 0) world.setTile(10 + (world.tick % 20), 14, world.tick % 2 ? 'solid' : 'empty');
  };
  const defences = { mirror: { result: 'reflected', always: true, if: ({ body }) => body.world.tick % 2 === 0 } };
  return range(turret(patterns, { brain, health: 1000 }), { hero: target({ step, defences, controls: ['right'] }) });
}

const inputAt = (tick) => ({ right: tick % 50 < 20 });
const play = (world, until, stepper = world) => {
  while (world.tick < until) stepper.step(inputAt(world.tick));
  return world;
};

test('a world goes on exactly from a save or a snapshot of any tick, whether or not it is looked at', async () => {
  const scene = version();
  const unseen = play(await scene.start(), 300);
  const world = await scene.start();
  const moments = [];
  for (let tick = 0; tick < 300; tick += 7)
    moments.push({ snapshot: play(world, tick).snapshot(), save: JSON.stringify(world.save()), view: world.view() });
  expect(play(world, 300).hash()).toBe(unseen.hash());
  expect(world.actors.map(({ health }) => health < 1000)).toEqual([true, true]);
  for (const { snapshot, save, view } of moments.reverse()) {
    const restored = await scene.restore(save);
    world.rewind(snapshot);
    expect(JSON.stringify(restored.save())).toBe(save);
    for (const each of [world, restored]) {
      expect(each.view().bullets).toEqual(view.bullets);
      expect(play(each, 300).hash()).toBe(unseen.hash());
    }
  }
});

test('a replay plays back, with a pattern that was fired between two ticks', async () => {
  const world = await version().start();
  const recorder = record(world);
  play(world, 100, recorder).actor(2).firePattern('storm');
  play(world, 200, recorder);
  expect(await playReplay(world.scene, JSON.stringify(recorder.replay()))).toMatchObject({ ok: true });
  const slower = version('storm', { storm: { ...storm, every: 0.24 } });
  expect((await playReplay(slower, recorder.replay())).ok).toBe(false);
});

test('the hash and the state key follow the bullets, and not the time for which the pool has run', async () => {
  const { world, foe } = await firing({ delay: 0.1, bullet: { speed: 1 } });
  const start = world.snapshot();
  const after = (ticks, change = () => {}) => {
    world.rewind(start);
    change();
    steps(world, ticks);
    return [world.stateKey(0), world.hash()];
  };
  const aimedElsewhere = () => {
    foe.clearBullets();
    foe.firePattern('shot', { toward: { x: 40, y: 20.1 } });
  };
  const all = [after(3), after(30), after(30, aimedElsewhere), after(30, () => foe.clearBullets()), after(31)];
  expect(new Set(all.flat()).size).toBe(10);
  expect(after(30)).toEqual(all[1]);
  const [afterFlight, afterRest] = [undefined, () => foe.clearBullets()].map((change) => {
    after(30, change);
    aimedElsewhere();
    steps(world, 30);
    return [world.stateKey(0), world.hash()];
  });
  expect(afterFlight).toEqual(afterRest);
});

test('a retuned pattern leaves the bullets in flight as they are, and takes effect when it is next fired', async () => {
  const { world, foe } = await firing({ bullet: { speed: 1 } });
  world.step({}, [{ set: { 'turret.patterns.shot.bullet.speed': 5 } }]);
  foe.firePattern('shot');
  const restored = await world.scene.restore(world.save());
  expect(listOf(restored.view().bullets, 'vx')).toEqual([[1], [5]]);
});

describe('a hot reload', () => {
  async function reloaded(scene) {
    const history = timeline(await version().start());
    for (let tick = 0; tick < 50; tick++) history.step();
    const { bullets } = history.world.view();
    await history.reload(scene);
    const isNew = ({ fromSplit, age }) => !fromSplit && age < 0.5;
    const shown = history.world.view().bullets;
    for (let tick = 0; tick < 40; tick++) history.step();
    return {
      world: history.world,
      bullets,
      shown,
      newVolleys: history.world.save().state.bullets?.volleys.filter(isNew),
    };
  }

  test('to the same scene changes nothing', async () => {
    const twin = await version().start();
    steps(twin, 90);
    expect((await reloaded(version())).world.hash()).toBe(twin.hash());
  });

  test.each([
    ['retuned', version('storm', { storm: { ...storm, spin: 1 } }), true],
    ['renamed', version('gale'), true],
    ['removed', version('storm', { other: storm }), false],
  ])('in which the pattern is %s keeps the bullets in flight', async (_, scene, isFiring) => {
    const { bullets, shown, newVolleys } = await reloaded(scene);
    expect(listOf(shown, 'x', 'y', 'vx', 'vy').slice(0, bullets.count)).toEqual(listOf(bullets, 'x', 'y', 'vx', 'vy'));
    expect(newVolleys.some(({ team }) => team === 'foe')).toBe(isFiring);
  });

  test('to a scene with no pattern at all removes the bullets', async () => {
    const { bullets, shown } = await reloaded(version('storm', {}));
    expect([bullets.count > 0, shown.count]).toEqual([true, 0]);
  });
});

test('a save opens after its pattern has been renamed, and the old pattern fires no more', async () => {
  const { world } = await firing({ repeat: 9, every: 0.5, bullet: { speed: 1 } });
  const restored = await range(turret({ other: storm })).restore(world.save());
  steps(restored, 120);
  expect(countIn(restored)).toBe(1);
});

describe('a damaged save', () => {
  const saved = async () => JSON.parse(JSON.stringify(play(await version().start(), 60).save()));
  const manyStarts = Array(1000).fill([0, 0, 1, 0]).flat();
  const splitting = ({ types, volleys }, split) => {
    const bullet = types.push({ speed: 0, lifetime: 2, split: { ...split, bullet: { speed: 1 } } }) - 1;
    Object.assign(volleys[0], { bullet, starts: manyStarts });
  };

  test.each([
    [(bullets) => Object.assign(bullets, { volleys: 3 }), 'volleys: expected a list'],
    [({ volleys }) => volleys[0].starts.pop(), 'volleys[0].starts: expected 4 numbers for each bullet'],
    [({ volleys }) => volleys[0].starts.fill(0), 'volleys[0].starts[2]: a direction cannot have the length 0'],
    [({ volleys }) => Object.assign(volleys[0], { bullet: 99 }), 'volleys[0].bullet: expected an index below'],
    [
      ({ volleys }) => Object.assign(volleys[0], { age: 500 }),
      "volleys[0].age: expected an age below the bullet's lifetime",
    ],
    [({ types }) => Object.assign(types[0], { radius: -1 }), 'types[0].radius: expected a number from 0.01'],
    [({ patterns }) => Object.assign(patterns[0], { repeat: 1e6, count: 9 }), 'patterns[0]: it fires 9000000 bullets'],
    [(bullets) => splitting(bullets, { count: 1000 }), 'volleys[0]: it would fire more than 100000 bullets at once'],
    [(bullets) => splitting(bullets, { repeat: 1e5 }), 'volleys[0]: it would fire more than 1000000 bullets in all'],
    [
      ({ patterns, emitters }) => {
        patterns[emitters[0].pattern] = { repeat: 1e6, bullet: { speed: 1 } };
        emitters[0].starts = manyStarts;
      },
      'emitters[0]: it would fire more than 1000000 bullets in all',
    ],
    [({ emitters }) => Object.assign(emitters[0], { fired: 1e6 }), 'emitters[0].fired: expected a whole number from 0'],
  ])('is refused with the place of the damage (%#)', async (damage, message) => {
    const save = await saved();
    damage(save.state.bullets);
    await expect(version().restore(save)).rejects.toMatchObject({
      kind: 'save',
      message: expect.stringContaining(`state.bullets.${message}`),
    });
  });

  test('is either refused, or can be played and saved again', async () => {
    const [scene, save] = [version(), await saved()];
    const property = fc.asyncProperty(damaged(save.state.bullets), async (bullets) => {
      const world = await scene.restore({ ...save, state: { ...save.state, bullets } }).catch((error) => error);
      if (world instanceof Error) return isFoekitError(world) && world.kind === 'save';
      steps(world, 40);
      return (await scene.restore(world.save())).hash() === world.hash();
    });
    await expect(fc.assert(property, { seed: 1, numRuns: sized(600, 6000) })).resolves.toBeUndefined();
  });
});
