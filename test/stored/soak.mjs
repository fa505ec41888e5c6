// Plays a scene twice side by side, restoring one of the two at random ticks, and checks every tick of both.
import assert from 'node:assert/strict';
import { bots } from 'foekit/lab';
import { assertInvariants } from './invariants.mjs';
import { playMove, randomIntegers, randomMoves, settingsFor } from './random-play.mjs';

const MAX_FIGHT_TICKS = 3 * 3600;
/** Deaths play out for this many ticks after the outcome. */
const TICKS_AFTER_OUTCOME = 120;
const MAX_DETOUR_TICKS = 30;

/** The ways to restore a world. Each returns the world to go on playing in. */
const RESTORES = {
  save: (world) => world.scene.restore(JSON.stringify(world.save())),
  rewind(world, randomBelow) {
    const snapshot = world.snapshot();
    const bot = bots.random({ scene: world.scene, seed: randomBelow(1000) });
    for (let left = randomBelow(MAX_DETOUR_TICKS); left >= 0; left--) world.step(bot(world));
    world.rewind(snapshot);
    return world;
  },
  transplant(world, _, spare) {
    spare.rewind(world.snapshot());
    return spare;
  },
};

/**
 * A fight that has ended is followed by a new one. The world that is never restored within a fight is one object
 * throughout, so that any leak in it shows. `gap` is the mean number of ticks between restores.
 */
export async function soak(scene, { seed, ticks, gap, set: more, onTick }) {
  const randomBelow = randomIntegers(seed);
  const counts = { fights: 0, hits: 0, save: 0, rewind: 0, transplant: 0 };
  const start = () => scene.start({ seed: seed * 10_000 + counts.fights, set: { ...settingsFor(scene), ...more } });
  const steady = await start();
  let spare = await start();
  // A world that is dropped keeps its Rapier engine until 128 others have run, and the changing size of that pool would
  // hide a leak.
  const unstepped = spare.snapshot();
  const freeEngine = (world) => world.rewind(unstepped);
  for (let played = 0; played < ticks; counts.fights++) {
    let restored = await start();
    steady.rewind(restored.snapshot());
    const bot = bots.random(steady);
    const nextMove = randomMoves(scene, randomBelow);
    try {
      for (let end = MAX_FIGHT_TICKS; steady.tick < end && played < ticks; played++) {
        onTick?.(played);
        const move = nextMove(steady, bot(steady));
        const effects = playMove(steady, move);
        assert.equal(playMove(restored, move).length, effects.length, 'the effects differ');
        assertInvariants(steady);
        counts.hits += effects.filter(({ type }) => type === 'hit').length;
        if (steady.outcome) end = Math.min(end, steady.tick + TICKS_AFTER_OUTCOME);
        if (randomBelow(gap) > 0) continue;
        assert.equal(restored.hash(), steady.hash(), 'the hashes differ');
        const way = Object.keys(RESTORES)[randomBelow(3)];
        const before = restored;
        restored = await RESTORES[way](restored, randomBelow, spare);
        if (restored === spare) spare = before;
        else if (restored !== before) freeEngine(before);
        counts[way]++;
      }
      assert.equal(JSON.stringify(restored.view()), JSON.stringify(steady.view()), 'the views differ');
      assert.equal(restored.hash(), steady.hash(), 'the hashes differ');
      freeEngine(restored);
    } catch (cause) {
      throw new Error(`${scene.name}, seed ${steady.seed}, tick ${steady.tick}: ${cause.message}`, { cause });
    }
  }
  return counts;
}
