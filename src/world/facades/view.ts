// Copies what is needed to draw a world into plain data.
import { getOwn, inArgument } from '../../core/index.js';
import { frameAt, type Point } from '../../level/index.js';
import { gearOf } from '../features/gear.js';
import { statusesOf } from '../features/statuses.js';
import type { ActorState, WorldState } from '../state/state.js';
import { canBeHit, isHarmful } from '../systems/combat.js';
import { shapeOfHitbox } from '../systems/hitboxes.js';
import { askSceneRule } from '../systems/hooks.js';
import { boxAround } from '../systems/motion.js';
import type { ActorView, HitboxView, Rect, View } from '../types.js';

export function viewOf(world: WorldState, area?: Rect): View {
  const { sky, drops } = world.surroundings;
  const actors = area === undefined ? world.actors : actorsIn(world, area);
  return {
    tick: world.tick,
    timeScale: world.rawTimeScale,
    outcome: world.outcome ?? null,
    perspective: world.motion.perspective,
    caption: String(askSceneRule(world, 'caption') ?? ''),
    hour: sky.hour,
    raining: sky.raining,
    drops,
    actors: actors.map(viewOfActor),
    props: world.physics?.view() ?? [],
  };
}

function actorsIn({ actors, hero }: WorldState, area: Rect): ActorState[] {
  const [left, top, width, height] = (['left', 'top', 'width', 'height'] as const).map((key) =>
    inArgument.number(area?.[key], `view › area.${key}`),
  );
  const isInside = ({ x, y }: Point): boolean => x >= left && x <= left + width && y >= top && y <= top + height;
  return actors.filter((actor) => isInside(actor) || actor === hero || actor.spec.boss);
}

export function viewOfActor(actor: ActorState): ActorView {
  const { brain, spec } = actor;
  const { phases, hurtWidth, hurtHeight } = actor.stats;
  return {
    id: actor.id,
    kind: actor.kind,
    team: actor.team,
    role: roleOf(actor),
    x: actor.x,
    y: actor.y,
    vx: actor.vx,
    vy: actor.vy,
    width: actor.width,
    height: actor.height,
    facing: actor.facing,
    onFloor: actor.onFloor,
    health: actor.health,
    maxHealth: actor.maxHealth,
    invulnerable: actor.invulnerable,
    staggered: actor.staggered,
    z: actor.z,
    heading: actor.heading,
    gaze: actor.gaze,
    phases: [...phases],
    tags: spec.tags,
    statuses: statusesOf(actor).map(({ name }) => name),
    gear: gearOf(actor),
    mount: actor.mount?.id ?? null,
    states: brain?.states ?? [],
    clips: (brain?.clips ?? []).map(({ name, time }) => {
      const clip = getOwn(spec.clips, name);
      return { name, time, frame: clip ? frameAt(clip, time) : 0 };
    }),
    attack: brain?.attack ?? null,
    telegraph: brain?.telegraph ?? null,
    loops: [...actor.loops],
    hurtbox: canBeHit(actor) ? rectOf(actor, hurtWidth, hurtHeight) : null,
    hitboxes: isHarmful(actor) ? hitboxesOf(actor) : [],
  };
}

function roleOf(actor: ActorState): ActorView['role'] {
  if (actor === actor.world.hero) return 'hero';
  if (actor.spec.isProjectile) return 'projectile';
  return actor.spec.boss ? 'boss' : 'creature';
}

function hitboxesOf(actor: ActorState): HitboxView[] {
  const { stats, world } = actor;
  const open = actor.openHitboxes.map((hitbox) => {
    const shape = shapeOfHitbox(actor, hitbox);
    const { width, height } = shape;
    const { x, y } = world.motion.hitboxCentre(actor, shape);
    return { name: hitbox.name, attack: hitbox.attack, left: x - width / 2, top: y - height / 2, width, height };
  });
  return stats.contactDamage > 0
    ? [...open, { name: null, attack: actor.origin.contactAttack, ...rectOf(actor, stats.width, stats.height) }]
    : open;
}

function rectOf(actor: ActorState, width: number, height: number): Rect {
  const box = boxAround(actor.world.motion, actor, { width, height });
  return { left: box.x - box.width / 2, top: box.y - box.height, width: box.width, height: box.height };
}
