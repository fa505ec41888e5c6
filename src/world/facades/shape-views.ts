// Copies an actor's hitboxes, hurtboxes and warnings into plain data, for its view.
import { getOwn, toSeconds } from '../../core/index.js';
import { directionOfAngle, type HitShape } from '../../level/internal.js';
import type { Size } from '../definitions/scene.js';
import { EMPTY, type OpenHitbox } from '../state/fields.js';
import { type ActorState, combatOf } from '../state/state.js';
import { shapeOfHitbox } from '../systems/hitboxes.js';
import { boxAround } from '../systems/motion.js';
import { isPlainHitbox, placeHitbox, placeHurtbox, stoppedAtWall } from '../systems/shapes.js';
import type { HitboxView, HurtboxView, Outline, Rect, WarningView } from '../types.js';

export function hitboxesOf(actor: ActorState): HitboxView[] {
  const { stats, origin } = actor;
  const open = actor.openHitboxes.map((hitbox) => viewOfHitbox(actor, hitbox));
  return stats.contactDamage > 0
    ? [...open, { name: null, attack: origin.contactAttack, ...rectOf(actor, stats) }]
    : open;
}

export function warningsOf(actor: ActorState): readonly WarningView[] {
  const { warnings } = combatOf(actor);
  if (warnings.length === 0 || !actor.isAlive()) return EMPTY;
  const { brain, stats } = actor;
  // A save may hold the warning of a hitbox that the kind no longer has.
  return warnings
    .filter(({ name }) => getOwn(stats.hitboxes, name))
    .map(({ name, since }) => ({
      ...viewOfHitbox(actor, { name, attack: brain?.telegraph ?? brain?.attack ?? name, victims: EMPTY }),
      time: toSeconds(actor.ensureExtras().clock - since),
    }));
}

export function hurtboxesOf(actor: ActorState): readonly HurtboxView[] {
  return (
    actor.stats.hurtboxes?.map((hurtbox) => {
      const { name, multiplier, form } = hurtbox;
      return { name, multiplier, ...viewOfShape(placeHurtbox(actor, hurtbox).shape, form) };
    }) ?? EMPTY
  );
}

/** The box in which an actor can be hit. For a kind with `hurtboxes`, it is the box around all of those. */
export function hurtboxBounds(actor: ActorState, hurtboxes: readonly Rect[]): Rect | null {
  const { stats } = actor;
  if (!stats.hurtboxes)
    return rectOf(actor, { width: stats.hurtWidth, height: stats.hurtHeight, depth: stats.hurtDepth });
  if (hurtboxes.length === 0) return null;
  const left = Math.min(...hurtboxes.map((each) => each.left));
  const top = Math.min(...hurtboxes.map((each) => each.top));
  const right = Math.max(...hurtboxes.map((each) => each.left + each.width));
  const bottom = Math.max(...hurtboxes.map((each) => each.top + each.height));
  return { left, top, width: right - left, height: bottom - top };
}

function viewOfHitbox(actor: ActorState, hitbox: OpenHitbox): HitboxView {
  const { name, attack } = hitbox;
  const { tags } = actor.stats.hitboxes[name];
  const names = tags.length > 0 ? { name, attack, tags } : { name, attack };
  if (isPlainHitbox(actor, name)) {
    const box = shapeOfHitbox(actor, hitbox);
    const { width, height } = box;
    const { x, y } = actor.world.motion.hitboxCentre(actor, box);
    return { ...names, left: x - width / 2, top: y - height / 2, width, height };
  }
  const { form, shape, origin, isBlockedByWalls } = placeHitbox(actor, hitbox);
  return {
    ...names,
    ...viewOfShape(form === 'beam' && isBlockedByWalls ? stoppedAtWall(actor, shape, origin) : shape, form),
  };
}

/** The upright box around a shape, with the shape's outline if that is another. */
function viewOfShape(shape: HitShape, form: Outline['shape']): Rect & { readonly outline?: Outline } {
  const { x, y, angle, ahead, halfWidth, halfHeight, radius } = shape;
  const along = directionOfAngle(angle);
  const centre = { x: x + along.x * ahead, y: y + along.y * ahead };
  const reachX = Math.abs(along.x) * halfWidth + Math.abs(along.y) * halfHeight + radius;
  const reachY = Math.abs(along.y) * halfWidth + Math.abs(along.x) * halfHeight + radius;
  const bounds = { left: centre.x - reachX, top: centre.y - reachY, width: 2 * reachX, height: 2 * reachY };
  if (form === 'circle') return { ...bounds, outline: { shape: form, centre, radius } };
  if (form === 'beam') {
    const to = { x: x + 2 * along.x * ahead, y: y + 2 * along.y * ahead };
    return { ...bounds, outline: { shape: form, from: { x, y }, to, width: 2 * halfHeight } };
  }
  const isUpright = Math.abs(along.x * along.y) < 1e-9;
  return isUpright
    ? bounds
    : { ...bounds, outline: { shape: form, centre, width: 2 * halfWidth, height: 2 * halfHeight, angle } };
}

function rectOf(actor: ActorState, size: Size): Rect {
  const box = boxAround(actor.world.motion, actor, size);
  return { left: box.x - box.width / 2, top: box.y - box.height, width: box.width, height: box.height };
}
