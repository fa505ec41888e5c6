import { fightersOf, loadRapier, placesOf, rapierArena, recordDuels } from '../duels.mjs';
import { contest, expectSame } from '../harness.mjs';

export default async ({ quick }) => {
  const rapier = await loadRapier();
  const fights = (await recordDuels({ quick })).map(({ world, start, inputs }) => {
    world.rewind(start);
    for (const input of inputs.slice(0, inputs.length / 2)) world.step(input);
    return { world, start, hash: world.hash(), snapshot: world.snapshot() };
  });
  const arenas = fights.map(({ world }) => rapierArena(rapier, world));
  // Ours goes round more often, as one pass is too short to time or to warm the compiler.
  const [passes, rapierPasses] = quick ? [1, 1] : [500, 20];

  const ours = {
    name: 'foekit',
    count: passes * fights.length,
    run() {
      for (let pass = 0; pass < passes; pass++)
        for (const { world, snapshot } of fights) world.rewind(world.snapshot(snapshot));
    },
    outcome: () =>
      fights.map(({ world, start, hash, snapshot }) => {
        world.rewind(start);
        world.rewind(snapshot);
        expectSame('A snapshot lost something', ['the fight', hash], ['its snapshot', world.hash()]);
        return placesOf(fightersOf(world));
      }),
  };
  const peer = {
    name: 'Rapier',
    count: rapierPasses * arenas.length,
    run() {
      for (let pass = 0; pass < rapierPasses; pass++) {
        for (const arena of arenas) {
          const bytes = arena.world.takeSnapshot();
          arena.world.free();
          arena.world = rapier.World.restoreSnapshot(bytes);
        }
      }
    },
    outcome: () =>
      arenas.map(({ world, bodies }) => placesOf(bodies.map(({ handle }) => world.getRigidBody(handle).translation()))),
  };
  return contest({ per: 'a snapshot and a rewind', aim: 15, ours, peers: [peer], quick });
};
