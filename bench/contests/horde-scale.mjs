import { horde } from 'foekit/scenes';
import { contest } from '../harness.mjs';

/** A contestant that plays the same first seconds again in each round. Its work is the ticks of all its actors. */
async function hordeOf(count, { ticks, repeats }) {
  const world = await horde.start({ set: { count } });
  const start = world.snapshot();
  let actorTicks = 0;
  for (let i = 0; i < ticks; i++) {
    world.step();
    actorTicks += world.actors.length;
  }
  const hash = world.hash();
  return {
    name: `${count.toLocaleString('en')} actors`,
    count: actorTicks * repeats,
    run() {
      for (let repeat = 0; repeat < repeats; repeat++) {
        world.rewind(start);
        for (let i = 0; i < ticks; i++) world.step();
      }
    },
    outcome() {
      if (world.outcome || world.actors.length < 0.9 * count) throw new Error(`The horde of ${count} did not last.`);
      if (world.hash() !== hash) throw new Error(`The horde of ${count} went another way.`);
      return { ticks: world.tick };
    },
  };
}

export default async ({ quick }) => {
  const [many, ticks] = quick ? [200, 10] : [10_000, 60];
  const ours = await hordeOf(many, { ticks, repeats: 1 });
  const peers = [await hordeOf(many / 10, { ticks, repeats: 10 })];
  return contest({ per: "one actor's tick", aim: 0.8, ours, peers, quick, rounds: 9 });
};
