import { loadRapier, placesOf, rapierArena, recordDuels, replayer } from '../duels.mjs';
import { contest } from '../harness.mjs';

export default async ({ quick }) => {
  const rapier = await loadRapier();
  const fights = await recordDuels({ quick });
  const arenas = fights.map(({ world, places }) => ({ ...rapierArena(rapier, world), places }));
  const ours = replayer(fights);
  const peer = {
    name: 'Rapier',
    count: ours.count,
    run() {
      for (const { world, bodies, places } of arenas) {
        for (const place of places) {
          bodies[0].setNextKinematicTranslation(place[0]);
          bodies[1].setNextKinematicTranslation(place[1]);
          world.step();
        }
      }
    },
    outcome: () => arenas.map(({ bodies }) => placesOf(bodies.map((body) => body.translation()))),
  };
  return contest({ per: 'a tick', aim: 4, ours, peers: [peer], quick });
};
