// Recorded duels, and the Rapier world that stands beside them.
import { bots } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { expectSame } from './harness.mjs';

/** Where the hero and the huntress are, as exactly as Rapier can hold it. */
export const placesOf = (fighters) => fighters.map(({ x, y }) => ({ x: Math.fround(x), y: Math.fround(y) }));

export const fightersOf = (world) => world.actors.slice(0, 2);

/** Fights of the `random` bot, each with its inputs and the fighters' places after each. They are left at their ends. */
export async function recordDuels({ quick }) {
  const fights = [];
  for (let seed = 1; seed <= (quick ? 2 : 20); seed++) {
    const world = await duel.start({ seed });
    const fight = { world, start: world.snapshot(), inputs: [], places: [] };
    const bot = bots.random(world);
    while (!world.outcome) {
      fight.inputs.push(bot(world));
      world.step(fight.inputs.at(-1));
      fight.places.push(placesOf(fightersOf(world)));
    }
    fights.push({ ...fight, hash: world.hash() });
  }
  return fights;
}

/** A contestant that plays the fights again. */
export function replayer(fights) {
  return {
    name: 'foekit',
    count: fights.reduce((sum, { inputs }) => sum + inputs.length, 0),
    run() {
      for (const { world, start, inputs } of fights) {
        world.rewind(start);
        for (const input of inputs) world.step(input);
      }
    },
    outcome: () =>
      fights.map(({ world, hash }) => {
        expectSame('A fight went another way', ['its recording', hash], ['its replay', world.hash()]);
        return placesOf(fightersOf(world));
      }),
  };
}

/** The duel's four walls, and a kinematic body for each fighter. */
export function rapierArena(rapier, { level, actors }) {
  const { ColliderDesc, RigidBodyDesc, World } = rapier;
  const world = new World({ x: 0, y: 0 });
  const [across, down] = [level.width / 2, level.height / 2];
  for (const side of [-1, 1]) {
    world.createCollider(ColliderDesc.cuboid(across, 1).setTranslation(across, down + side * (down - 1)));
    world.createCollider(ColliderDesc.cuboid(1, down).setTranslation(across + side * (across + 1), down));
  }
  const bodies = actors.slice(0, 2).map(({ x, y, width, height }) => {
    const body = world.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(x, y));
    world.createCollider(ColliderDesc.cuboid(width / 2, height / 2).setTranslation(0, -height / 2), body);
    return body;
  });
  world.step();
  return { world, bodies };
}

export async function loadRapier() {
  const { default: rapier } = await import('@dimforge/rapier2d-deterministic-compat');
  await rapier.init();
  return rapier;
}
