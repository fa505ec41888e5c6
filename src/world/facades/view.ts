// Copies what is needed to draw a world into plain data.

import { getOwn, inArgument } from '../../core/index.js';
import { frameAt, type Level, type Point } from '../../level/index.js';
import { platformTracksOf } from '../../level/internal.js';
import { viewOfBullets } from '../features/bullets/view.js';
import { gearOf } from '../features/gear.js';
import { statusesOf } from '../features/statuses.js';
import { EMPTY } from '../state/fields.js';
import { isHero, ownerOf, wholeOf } from '../state/relations.js';
import { type ActorState, combatOf, type WorldState } from '../state/state.js';
import { isHarmful } from '../systems/combat.js';
import { canBeHit } from '../systems/damage.js';
import { activeDefences } from '../systems/defences.js';
import { holderOf } from '../systems/grabs.js';
import { askSceneRule } from '../systems/hooks.js';
import { poiseOf } from '../systems/poise.js';
import type { ActorView, ClipView, PlatformView, Rect, View } from '../types.js';
import { hitboxesOf, hurtboxBounds, hurtboxesOf, warningsOf } from './shape-views.js';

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
    platforms: viewOfPlatforms(world.level),
    bullets: viewOfBullets(world.bullets?.pool, area),
  };
}

function viewOfPlatforms(level: Level): PlatformView[] {
  return platformTracksOf(level).map((platform) => {
    const { left, top, isOneWay } = platform.blockAt(level.time ?? 0);
    const { width, height } = platform.definition;
    return { left, top, width, height, solid: !isOneWay };
  });
}

function actorsIn({ actors }: WorldState, area: Rect): ActorState[] {
  const [left, top, width, height] = (['left', 'top', 'width', 'height'] as const).map((key) =>
    inArgument.number(area?.[key], `view › area.${key}`),
  );
  const isInside = ({ x, y }: Point): boolean => x >= left && x <= left + width && y >= top && y <= top + height;
  return actors.filter((actor) => isInside(actor) || isHero(actor) || wholeOf(actor).spec.boss);
}

export function viewOfActor(actor: ActorState): ActorView {
  const { brain, spec } = actor;
  const { phases, defences, poise } = actor.stats;
  const hurtboxes = canBeHit(actor) ? hurtboxesOf(actor) : EMPTY;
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
    depth: actor.depth,
    facing: actor.facing,
    onFloor: actor.onFloor,
    climbing: actor.extras?.climbing ?? false,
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
    clips: viewOfClips(actor),
    attack: brain?.attack ?? null,
    telegraph: brain?.telegraph ?? null,
    loops: [...actor.loops],
    hurtbox: canBeHit(actor) ? hurtboxBounds(actor, hurtboxes) : null,
    hurtboxes,
    hitboxes: isHarmful(actor) ? hitboxesOf(actor) : [],
    warnings: warningsOf(actor),
    defences: defences.length > 0 ? activeDefences(actor).map(({ name }) => name) : EMPTY,
    poise: poiseOf(actor),
    maxPoise: poise?.max ?? 0,
    inHitStop: combatOf(actor).hitStopFor > 0,
    heldBy: actor.extras?.combat ? (holderOf(actor)?.id ?? null) : null,
    owner: ownerOf(actor)?.id ?? null,
  };
}

export function viewOfClips({ brain, spec }: ActorState): ClipView[] {
  return (brain?.clips ?? []).map(({ name, time }) => {
    const clip = getOwn(spec.clips, name);
    return { name, time, frame: clip ? frameAt(clip, time) : 0 };
  });
}

function roleOf(actor: ActorState): ActorView['role'] {
  if (isHero(actor)) return 'hero';
  if (actor.spec.isProjectile) return 'projectile';
  return actor.spec.boss ? 'boss' : 'creature';
}
