// Plays a scene twice side by side, restoring one of the two at random ticks, and checks every tick of both.
import assert from 'node:assert/strict';
import { bots } from 'foekit/lab';
import { assertSound } from './soundness.mjs';
import { diceFor, setFor, stir, take } from './stirring.mjs';

const LONGEST_FIGHT = 3 * 3600;
/** Deaths play out for this many ticks after the outcome. */
const AFTERMATH = 120;
const LONGEST_DETOUR = 30;

/** Each returns the world to go on in. */
const RESTORES = {
  save: (world) => world.scene.restore(JSON.stringify(world.save())),
  rewind(world, dice) {
    const snapshot = world.snapshot();
    const bot = bots.random({ scene: world.scene, seed: dice(1000) });
    for (let left = dice(LONGEST_DETOUR); left >= 0; left--) world.step(bot(world));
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
 * throughout, so that whatever it hoards shows. `gap` is the mean number of ticks between restores.
 */
export async function soak(scene, { seed, ticks, gap, set: more, onTick }) {
  const dice = diceFor(seed);
  const counts = { fights: 0, hits: 0, save: 0, rewind: 0, transplant: 0 };
  const start = () => scene.start({ seed: seed * 10_000 + counts.fights, set: { ...setFor(scene), ...more } });
  const steady = await start();
  let spare = await start();
  // A world that is let go keeps its Rapier engine until 128 others have run, and that pool's swings would hide a leak.
  const unstepped = spare.snapshot();
  const letGo = (world) => world.rewind(unstepped);
  for (let played = 0; played < ticks; counts.fights++) {
    let restored = await start();
    steady.rewind(restored.snapshot());
    const bot = bots.random(steady);
    const stirring = stir(scene, dice);
    try {
      for (let end = LONGEST_FIGHT; steady.tick < end && played < ticks; played++) {
        onTick?.(played);
        const move = stirring(steady, bot(steady));
        const effects = take(steady, move);
        assert.equal(take(restored, move).length, effects.length, 'the effects differ');
        assertSound(steady);
        counts.hits += effects.filter(({ type }) => type === 'hit').length;
        if (steady.outcome) end = Math.min(end, steady.tick + AFTERMATH);
        if (dice(gap) > 0) continue;
        assert.equal(restored.hash(), steady.hash(), 'the hashes differ');
        const way = Object.keys(RESTORES)[dice(3)];
        const before = restored;
        restored = await RESTORES[way](restored, dice, spare);
        if (restored === spare) spare = before;
        else if (restored !== before) letGo(before);
        counts[way]++;
      }
      assert.equal(JSON.stringify(restored.view()), JSON.stringify(steady.view()), 'the views differ');
      assert.equal(restored.hash(), steady.hash(), 'the hashes differ');
      letGo(restored);
    } catch (cause) {
      throw new Error(`${scene.name}, seed ${steady.seed}, tick ${steady.tick}: ${cause.message}`, { cause });
    }
  }
  return counts;
}
