import { contest } from '../harness.mjs';
import { Body, hero, KINDS } from './rules.mjs';

/**
 * Loads a contestant's file once for each kind. Kinds in a game do not share their code, and one copy would let the
 * compiler inline every hook.
 */
export function kindsOf(file) {
  return Promise.all(Array.from({ length: KINDS }, (_, kind) => import(`./${file}.mjs?${kind}`)));
}

export const sizeOf = (quick) => (quick ? 200 : 10_000);

/** A contestant: patrollers of all kinds, mixed, whose `run` is some ticks of them all. */
export async function crowd(file, { quick, ticks = 60 }) {
  const kinds = await kindsOf(file);
  const bodies = Array.from({ length: sizeOf(quick) }, (_, i) => new Body(i));
  const brains = bodies.map((body, i) => kinds[i % KINDS].spawn(body, i));
  const [{ name, tickAll }] = kinds;
  const contestant = {
    name,
    bodies,
    brains,
    tick: 0,
    count: ticks * brains.length,
    run() {
      for (let i = 0; i < ticks; i++) {
        // He runs from one end of the field to the other and back, at 12 tiles a second.
        hero.x = Math.abs((contestant.tick++ % 1000) - 500) / 5;
        tickAll(brains);
      }
    },
    outcome: () => ({
      entries: bodies.reduce((sum, { entered }) => sum + entered, 0),
      checksum: bodies.reduce((sum, { x }, i) => sum + x * (i + 1), 0),
    }),
  };
  return contestant;
}

export async function patrolContest({ ours = 'machine', peer, aim, ...options }) {
  const per = "one brain's tick";
  return contest({ per, aim, ours: await crowd(ours, options), peers: [await crowd(peer, options)], ...options });
}
