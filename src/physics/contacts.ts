// What happens when a prop touches something: a thrown prop hurts, and a breakable prop shatters.
import { cos, hypot, refuse, sin, unknownName } from '../core/index.js';
import { overlaps } from '../level/internal.js';
import { type ActorState, emitEffect, type WorldState } from '../world/internal.js';
import { CONTACT_MARGIN, collidesWithLayer, layersCollide, shapeOfActor } from './collision.js';
import type { PropSpec } from './kind.js';
import { MAX_PROPS, type PropState } from './state.js';
import type { PropStore, Solid } from './store.js';
import { hitWithThrow, isHarmful } from './throwing.js';

/**
 * Has thrown props hurt, and breakable props shatter.
 *
 * @param pressed The pairs of bodies that met during the step. They may have bounced apart since, so shapes are not enough.
 * @param before The props as they were before the step.
 */
export function resolveContacts(
  store: PropStore,
  pressed: readonly (readonly number[])[],
  before: ReadonlyMap<number, PropState>,
): void {
  const { world, solids } = store;
  const pairs = new Set(pressed.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const touchesActor = ({ prop, shape }: Solid, actor: ActorState): boolean =>
    (pairs.has(`${prop.id} ${-actor.id}`) || overlaps(shape, shapeOfActor(actor), -CONTACT_MARGIN)) &&
    collidesWithLayer(world, prop, actor.layer);
  const touchesProp = (a: Solid, b: Solid): boolean =>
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
    const isSetOff =
      actors.some(
        (actor) =>
          isTrigger(actor.kind, ...actor.spec.tags, actor.spec.isProjectile ? actor.kind : actor.layer) &&
          touchesActor(solid, actor),
      ) || solids.some((other) => isTrigger(other.prop.kind.name, other.prop.kind.layer) && touchesProp(solid, other));
    if (isSetOff) shatter(store, solid.prop);
  }
}

/** A kind may name triggers that only other scenes have. But if none of them is in this scene, one is probably misspelt. */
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
const OUTWARD = { min: 2, max: 6 };
const MAX_SPIN = 12;

/** Replaces a breakable prop by its pieces. If the world is nearly full of props, it makes only as many as fit. */
export function shatter(store: PropStore, prop: PropState): void {
  const { world } = store;
  const { random } = world;
  const { hasGravity } = world.motion;
  const { width, height, breaks } = prop.stats;
  if (!breaks) return;
  store.remove(prop.id);
  emitEffect(world, 'break', prop.kind.name, { id: 0, x: prop.x, y: prop.y, facing: 1 });

  const { pieces: of, slowest, fastest } = breaks;
  const [cosine, sine] = [cos(prop.angle), sin(prop.angle)];
  for (let i = 0; i < of * of && store.byId.size < MAX_PROPS; i++) {
    const piece = { column: i % of, row: Math.floor(i / of), of };
    const across = ((piece.column + 0.5) / of - 0.5) * width;
    const down = ((piece.row + 0.5) / of - 0.5) * height;
    const dx = across * cosine - down * sine;
    const dy = across * sine + down * cosine;
    const speed = random.between(slowest, fastest);
    // From above there is no upward direction, so all of a piece's speed is outward.
    const outward = hasGravity
      ? random.between(OUTWARD.min, OUTWARD.max) / (Math.max(width, height) / 2)
      : speed / (hypot(dx, dy) || 1);
    const velocity = { vx: dx * outward, vy: hasGravity ? -speed : dy * outward };
    const pose = { x: prop.x + dx, y: prop.y + dy, angle: prop.angle, spin: random.between(-MAX_SPIN, MAX_SPIN) };
    store.add(store.draft(prop.kind, prop.set, { ...pose, ...velocity }, piece));
  }
}
