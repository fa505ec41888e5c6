// Files that a release wrote. If one fails here, mend the reader or the scene, and never the file.
import { playReplay as playGameReplay } from 'foekit/game';
import { bots } from 'foekit/lab';
import { scenes } from 'foekit/scenes';
import { playReplay } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { BRAINS, spawnBrain, tickBrain } from './brains.mjs';
import { fixture, fixturesOf, VERSIONS } from './fixtures.js';
import { pit } from './game.mjs';
import { assertInvariants } from './invariants.mjs';

const sceneNamed = (name) => scenes.find((scene) => scene.name === name);

/**
 * The replays whose scene's rules have been corrected since they were recorded. `hashesDifferFrom` is the first checkpoint
 * with another hash. `divergesAt` is the tick that playback reports, and is left out if the fight is still the same.
 */
const CHANGED_REPLAYS = {
  // The golem now remembers the attacker that it turns away from. It makes the same moves.
  'v1/archer': { hashesDifferFrom: 1796 },
};

/** Every stored value must come back. A later release may add to them, and write a later version. */
function expectWhole(again, { version: _, ...stored }) {
  expect(throughJson(again)).toMatchObject(stored);
}

test('every scene and kind of brain has fixtures in the version that is written today', async () => {
  const version = `v${(await scenes[0].start()).save().version}`;
  const names = scenes.map(({ name }) => name).sort();
  expect(['save', 'replay', 'brain'].map((type) => fixturesOf(type, version).sort())).toEqual([
    names,
    names,
    Object.keys(BRAINS).sort(),
  ]);
});

describe.each(VERSIONS)('%s', (version) => {
  test.each(fixturesOf('save', version))('the save of %s opens whole, and play goes on', async (name) => {
    const text = fixture(`${name}.save`, version);
    const world = await sceneNamed(name).restore(text);
    expectWhole(world.save(), JSON.parse(text));
    expect(world.outcome).toBeUndefined();

    const [bot, before] = [bots.random(world), world.view().actors];
    for (let i = 0; i < 120; i++) {
      world.step(bot(world));
      assertInvariants(world);
    }
    expect(world.view().actors).not.toEqual(before);
  });

  test.each(fixturesOf('replay', version))('the replay of %s comes to each of its hashes', async (name) => {
    const text = fixture(`${name}.replay`, version);
    const { checkpoints, inputs, edits, engine, ...setup } = JSON.parse(text);
    const last = checkpoints.at(-1);
    const { hashesDifferFrom = Infinity, divergesAt } = CHANGED_REPLAYS[`${version}/${name}`] ?? {};
    const result = await playReplay(sceneNamed(name), text);
    expect(result).toMatchObject({ ok: divergesAt === undefined, ticks: last.tick });
    expect(result.divergence?.tick).toBe(divergesAt);
    if (hashesDifferFrom === Infinity) expect(result.hash).toBe(last.hash);

    // As docs/formats.md has it, with none of the leeway that playReplay gives.
    const open = ({ state }) => sceneNamed(name).restore({ ...setup, format: 'foekit-save', state, engine });
    const world = await open(checkpoints[0]);
    const hashes = new Map([[world.tick, world.hash()]]);
    for (const [ticks, ...held] of inputs) {
      const input = Object.fromEntries(
        held.map((each) => (typeof each === 'string' ? [each, true] : ['pointer', each])),
      );
      for (let i = 0; i < ticks; i++) {
        world.step(input, edits.find(([tick]) => tick === world.tick + 1)?.slice(1));
        if (checkpoints.some(({ tick }) => tick === world.tick)) hashes.set(world.tick, world.hash());
      }
    }
    expect([...hashes.keys()]).toEqual(checkpoints.map(({ tick }) => tick));
    expect(checkpoints.find(({ tick, hash }) => hashes.get(tick) !== hash)?.tick ?? Infinity).toBe(hashesDifferFrom);
    for (const checkpoint of checkpoints.filter(({ state }) => state))
      expectWhole((await open(checkpoint)).save().state, checkpoint.state);
  });

  test.each(fixturesOf('game-replay', version))(
    'the replay of the game %s comes to each of its hashes',
    async (name) => {
      const text = fixture(`${name}.game-replay`, version);
      const { checkpoints, adjustments } = JSON.parse(text);
      const { tick: ticks, hash } = checkpoints.at(-1);
      expect(await playGameReplay(pit, text)).toMatchObject({ ok: true, ticks, hash });
      for (const left of adjustments) {
        const damaged = { ...JSON.parse(text), adjustments: adjustments.filter((each) => each !== left) };
        expect((await playGameReplay(pit, damaged)).ok).toBe(false);
      }
    },
  );

  test.each(fixturesOf('brain', version))('the %s brain opens whole, and goes on as if never saved', (name) => {
    const text = fixture(`${name}.brain`, version);
    const brain = BRAINS[name].restore({}, text);
    expectWhole(brain.save(), JSON.parse(text));

    const unbroken = spawnBrain(BRAINS[name]);
    while (unbroken.time < brain.time) tickBrain(unbroken, 1);
    const { blows } = brain.memory;
    expect(tickBrain(brain, 600).save()).toEqual(tickBrain(unbroken, 600).save());
    expect(brain.memory.blows).toBeGreaterThan(blows);
  });
});
