// Faster code must play the same fights, and so must every engine. Change a hash only with the rules of its scene.
import { bots } from 'foekit/lab';
import { scenes } from 'foekit/scenes';

export const GOLDEN = {
  duel: 'edc075b8f123f1cd',
  patrol: '436d86f48f99741f',
  archer: '3ad87021e4668c2b',
  crates: '8d2cdd4654ce64ac',
  dungeon: 'd4a503a3368c6d2d',
  hunt: 'e892f71b17556844',
  horde: 'f202f1be5be95fb3',
  duellist: 'baa1a51628f8b2e7',
  barrage: '7b33e04d60d1d19d',
};

/** Every scene's hash after forty seconds of random play. */
export async function playAll() {
  const hashes = {};
  for (const scene of scenes) {
    const set = { [`${scene.heroes[0].kind}.health`]: 1000, ...(scene.name === 'horde' && { count: 150, torch: 60 }) };
    const world = await scene.start({ seed: 1, set });
    const bot = bots.random(world);
    for (let tick = 0; tick < 2400; tick++) world.step(bot(world));
    hashes[scene.name] = world.hash();
  }
  return hashes;
}
