import { refuse, unknownName } from '../core/index.js';
import { overlaps } from '../level/internal.js';
import type { LiveActor, Simulation } from '../world/internal.js';
import { bodyOf, TOUCH } from './bodies.js';
import { isHarmful, strike } from './flight.js';
import type { PropSpec } from './kind.js';
import { layersMeet, meetsLayer } from './layers.js';
import { shatter } from './shatter.js';
import type { PropState } from './state.js';
import type { PropStore, Solid } from './store.js';

/**
 * Lets thrown props hurt, and breakable ones shatter. Shapes say what touches now, and Rapier's `pressed` pairs what
 * has already bounced off. `before` holds the props as they were before the step.
 */
export function resolveTouches(
  store: PropStore,
  pressed: readonly (readonly number[])[],
  before: ReadonlyMap<number, PropState>,
): void {
  const { world, solids } = store;
  const pairs = new Set(pressed.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const touchesActor = ({ prop, shape }: Solid, actor: LiveActor): boolean =>
    (pairs.has(`${prop.id} ${-actor.id}`) || overlaps(shape, bodyOf(actor), -TOUCH)) &&
    meetsLayer(world, prop, actor.layer);
  const touchesProp = (a: Solid, b: Solid): boolean =>
    a !== b &&
    (pairs.has(`${a.prop.id} ${b.prop.id}`) || overlaps(a.shape, b.shape, -TOUCH)) &&
    layersMeet(world, a.prop.kind.layer, b.prop.kind.layer);
  // A shot that broke on a prop this tick has touched it all the same.
  const actors = world.actors.filter((actor) => actor.spec.isProjectile || actor.isAlive());

  for (const solid of solids) {
    const earlier = before.get(solid.prop.id);
    if (earlier && isHarmful(earlier))
      for (const actor of actors)
        if (!actor.spec.isProjectile && touchesActor(solid, actor)) strike(store, earlier, actor);

    const { triggers } = solid.prop.kind;
    if (triggers.length === 0 || !store.byId.has(solid.prop.id)) continue;
    const isTrigger = (...groups: string[]): boolean => groups.some((group) => triggers.includes(group));
    const isSetOff =
      actors.some(
        (actor) =>
          isTrigger(actor.kind, ...actor.tags, actor.spec.isProjectile ? actor.kind : actor.layer) &&
          touchesActor(solid, actor),
      ) || solids.some((other) => isTrigger(other.prop.kind.name, other.prop.kind.layer) && touchesProp(solid, other));
    if (isSetOff) shatter(store, solid.prop);
  }
}

/** A kind may name triggers that only other scenes have, but one that nothing here can break is most likely misspelt. */
export function checkTriggers({ scene }: Simulation, { name, triggers }: PropSpec): void {
  const groups = new Set([
    ...scene.layers,
    ...scene.props,
    ...[...scene.kindsByName.values()].flatMap((kind) => [kind.name, ...kind.tags]),
  ]);
  if (triggers.length > 0 && !triggers.some((trigger) => groups.has(trigger)))
    refuse('definition', `${name} › breaks.by`, unknownName('kind, tag or layer', triggers[0], groups));
}
