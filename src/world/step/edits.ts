import { frozenPlain, getOwn, inArgument, refuse, unknownName } from '../../core/index.js';
import type { LiveActor } from '../actors/live-actor.js';
import { rebuilt } from '../kinds/kind-spec.js';
import type { Simulation } from '../simulation.js';
import type { Edit } from '../world.js';

/** Checks a step's edits, and returns the work of making them. A wrong one throws before anything has changed. */
export function prepareEdits(world: Simulation, edits: readonly Edit[]): () => void {
  const { scene } = world;
  const place = `${scene.name} › edits`;
  let { setup } = world;
  const actions = inArgument.list(edits, place).flatMap((source) => {
    const edit = inArgument.record(source, place, ['set', 'action', 'payload', 'park']);
    if ('set' in edit) {
      setup = setup.tuned(edit.set);
      return [];
    }
    if ('park' in edit) {
      const id = inArgument.number(edit.park, `${place} › park`, { integer: true });
      return [() => world.guarded(scene.name, 'parking', () => park(world.actor(id)))];
    }
    const action =
      getOwn(scene.actionsByName, edit.action as string) ??
      refuse('argument', place, unknownName('action', edit.action, scene.actions));
    const payload = frozenPlain(edit.payload ?? null, 'argument', `${place} › payload`);
    return [() => world.guarded(scene.name, `the action "${edit.action}"`, () => action(world, payload))];
  });
  const retuned =
    setup === world.setup
      ? []
      : world.actors.map((actor) => ({
          actor,
          build: rebuilt(setup.build(actor.kind), actor.ownOverrides(), actor.kind),
        }));

  return () => {
    if (setup !== world.setup) {
      world.setup = setup;
      world.physics?.retune();
    }
    for (const { actor, build } of retuned) {
      const isUnhurt = actor.life === actor.maxHealth;
      actor.build = build;
      actor.life = isUnhurt ? build.stats.health : Math.min(actor.life, build.stats.health);
      if (actor.brain && build.program) actor.brain.program = build.program;
    }
    world.roster.forget();
    for (const act of actions) act();
  };
}

function park(actor: LiveActor | undefined): void {
  actor?.brain?.stop();
  const falls = actor && !actor.world.isTopDown && actor.build.stats.gravity * actor.gravityScale !== 0;
  actor?.move(0, falls ? actor.vy : 0);
}
