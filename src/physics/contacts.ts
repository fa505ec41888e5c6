// What happens when a prop touches something: a thrown prop hurts, and a breakable prop shatters.
import { cos, hypot, refuse, sin, unknownName } from '../core/index.js';
import { overlaps } from '../level/internal.js';
import { type ActorState, emitEffect, type WorldState } from '../world/internal.js';
import { CONTACT_MARGIN, collidesWithLayer, layersCollide, shapeOfActor } from './collision.js';
import type { PropSpec } from './kind.js';
import { MAX_PROPS, type PropState, type PropStore, type SolidProp } from './store.js';
import { hitWithThrow, isHarmful } from './throwing.js';

/**
 * Deals the damage of thrown props, and shatters each breakable prop that one of its triggers has touched.
 *
 * @param pressed The keys of the pairs of bodies that met during the step. They may have bounced apart since, so
 * testing their shapes is not enough.
 * @param before The props as they were before the step.
 */
export function resolveContacts(
  store: PropStore,
  pressed: readonly (readonly number[])[],
  before: ReadonlyMap<number, PropState>,
): void {
  const { world, solids } = store;
  const pairs = new Set(pressed.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const touchesActor = ({ prop, shape }: SolidProp, actor: ActorState): boolean =>
    (pairs.has(`${prop.id} ${-actor.id}`) || overlaps(shape, shapeOfActor(actor), -CONTACT_MARGIN)) &&
    collidesWithLayer(world, prop, actor.layer);
  const touchesProp = (a: SolidProp, b: SolidProp): boolean =>
    a !== b &&
    (pairs.has(`${a.prop.id} ${b.prop.id}`) || overlaps(a.shape, b.shape, -CONTACT_MARGIN)) &&
    layersCollide(world, a.prop.kind.layer, b.prop.kind.layer);
  // A projectile that broke on a prop in this tick is no longer alive, but it has touched the prop.
  const actors = world.actors.filter((actor) => actor.spec.isProjectile || actor.isAlive());

  for (const solid of solids) {
    const earlier = before.get(solid.prop.id);
    if (earlier && isHarmful(earlier))
      for (const actor of actors)
        if (!actor.spec.isProjectile && touchesActor(solid, actor)) hitWithThrow(store, earlier, actor);

    const { triggers } = solid.prop.kind;
    if (triggers.length === 0 || !store.byId.has(solid.prop.id)) continue;
    const isTrigger = (...groups: string[]): boolean => groups.some((group) => triggers.includes(group));
    const isTriggered =
      actors.some(
        (actor) =>
          isTrigger(actor.kind, ...actor.spec.tags, actor.spec.isProjectile ? actor.kind : actor.layer) &&
          touchesActor(solid, actor),
      ) || solids.some((other) => isTrigger(other.prop.kind.name, other.prop.kind.layer) && touchesProp(solid, other));
    if (isTriggered) shatter(store, solid.prop);
  }
}

/**
 * Refuses a kind if none of its triggers is in this scene, because a name is then probably misspelt. Some of its
 * triggers may be missing, as they can belong to other scenes.
 */
export function checkTriggers({ scene }: WorldState, { name, triggers }: PropSpec): void {
  const groups = new Set([
    ...scene.layers,
    ...scene.props,
    ...[...scene.kindsByName.values()].flatMap((kind) => [kind.name, ...kind.tags]),
  ]);
  if (triggers.length > 0 && !triggers.some((trigger) => groups.has(trigger)))
    refuse('definition', `${name} › breaks.by`, unknownName('kind, tag or layer', triggers[0], groups));
}

/** How fast a piece at the prop's edge flies sideways, in tiles a second. */
const OUTWARD_SPEED = { min: 2, max: 6 };
const MAX_SPIN = 12;

/** Replaces a breakable prop by its pieces. If the world is nearly full of props, only the pieces that fit are made. */
export function shatter(store: PropStore, prop: PropState): void {
  const { world } = store;
  const { random } = world;
  const { hasGravity } = world.motion;
  const { width, height, breaks } = prop.stats;
  if (!breaks) return;
  store.remove(prop.id);
  emitEffect(world, 'break', prop.kind.name, { id: 0, x: prop.x, y: prop.y, facing: 1 });

  const { pieces, slowest, fastest } = breaks;
  const [cosine, sine] = [cos(prop.angle), sin(prop.angle)];
  for (let i = 0; i < pieces * pieces && store.byId.size < MAX_PROPS; i++) {
    const piece = { column: i % pieces, row: Math.floor(i / pieces), of: pieces };
    const across = ((piece.column + 0.5) / pieces - 0.5) * width;
    const down = ((piece.row + 0.5) / pieces - 0.5) * height;
    const dx = across * cosine - down * sine;
    const dy = across * sine + down * cosine;
    const speed = random.between(slowest, fastest);
    // A top-down world has no upward direction, so all of a piece's speed is outward.
    const outward = hasGravity
      ? random.between(OUTWARD_SPEED.min, OUTWARD_SPEED.max) / (Math.max(width, height) / 2)
      : speed / (hypot(dx, dy) || 1);
    const velocity = { vx: dx * outward, vy: hasGravity ? -speed : dy * outward };
    const pose = { x: prop.x + dx, y: prop.y + dy, angle: prop.angle, spin: random.between(-MAX_SPIN, MAX_SPIN) };
    store.add(store.create(prop.kind, prop.set, { ...pose, ...velocity }, piece));
  }
}
