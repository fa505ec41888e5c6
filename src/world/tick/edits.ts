// The larger changes that a tick can begin or end with: edits from outside the game, and a change of level.
import { frozenPlain, getOwn, inArgument, refuse, unknownName } from '../../core/index.js';
import type { Level } from '../../level/index.js';
import { ownOverrides, withOwnSettings } from '../definitions/kind.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';
import { removeOthers } from '../systems/health.js';
import { postpone, runHook } from '../systems/hooks.js';
import { enterLevel, planSpawns, spawnAll, withoutSpawns } from '../systems/levels.js';
import { fitLevelToScene } from '../systems/map-objects.js';
import { withSceneLetters } from '../systems/map-terrains.js';
import { gravityOn, setVelocity } from '../systems/motion.js';
import { gatherParts, teleportWhole } from '../systems/teleporting.js';
import { retune } from '../systems/tuning.js';
import type { Edit } from '../types.js';

/** Checks a step's edits, and returns a function that makes them. A bad edit throws before anything has changed. */
export function prepareEdits(world: WorldState, edits: readonly Edit[]): () => void {
  const { scene } = world;
  const place = `${scene.name} › edits`;
  let { setup } = world;
  const actions = inArgument.list(edits, place).flatMap((source) => {
    const edit = inArgument.record(source, place, ['set', 'action', 'payload', 'park']);
    if ('set' in edit) {
      setup = setup.withSettings(edit.set);
      return [];
    }
    if ('park' in edit) {
      const id = inArgument.number(edit.park, `${place} › park`, { integer: true });
      return [() => runHook(world, 'parking', () => park(world.actor(id)))];
    }
    const action =
      getOwn(scene.actionsByName, edit.action as string) ??
      refuse('argument', place, unknownName('action', edit.action, scene.actions));
    const payload = frozenPlain(edit.payload ?? null, 'argument', `${place} › payload`);
    return [() => runHook(world, `the action "${edit.action}"`, () => action(world, payload))];
  });
  const retuned = (setup === world.setup ? [] : world.actors).map(
    (actor) =>
      [actor, withOwnSettings(setup.tunedKind(actor.kind), ownOverrides(actor.tunedKind), actor.kind)] as const,
  );

  return () => {
    if (setup !== world.setup) {
      world.setup = setup;
      world.physics?.retune();
    }
    for (const [actor, tunedKind] of retuned) retune(actor, tunedKind);
    world.actorList.invalidateMembers();
    for (const act of actions) act();
  };
}

/** Stops an actor's brain for good. Its body stands still, or falls to the floor. */
function park(actor: ActorState | undefined): void {
  if (!actor) return;
  actor.brain?.stop();
  setVelocity(actor, 0, actor.world.motion.hasGravity && gravityOn(actor) !== 0 ? actor.vy : 0);
}

/** Checks a level's spawns at once, and moves the heroes there at the end of the tick. */
export function changeLevel(world: WorldState, next: Level): void {
  const level = next.notes ? fitLevelToScene(next, world.setup, world.motion) : withSceneLetters(next, world.scene);
  const { actors, placeProps } = planSpawns(world, level);
  postpone(world, () => {
    removeOthers(world);
    world.bullets?.pool.clear();
    enterLevel(world, withoutSpawns(level));
    changeSurroundings(world, { drops: [], noises: [] });
    placeProps?.();
    for (const [i, hero] of world.heroes.entries()) {
      teleportWhole(hero, actors[i].x, actors[i].y);
      gatherParts(hero, true);
    }
    spawnAll(world, actors.slice(world.heroCount), world.tick);
  });
}
