import type { Facing } from '../body/index.js';
import { getOwn, inArgument } from '../core/index.js';
import type { Gizmo, Rect } from '../game/internal.js';
import { frameAt, type Point } from '../level/index.js';
import { boxAround } from './actors/footprint.js';
import type { LiveActor } from './actors/live-actor.js';
import type { Perspective } from './perspective.js';
import type { Simulation } from './simulation.js';
import { canBeHit, hitboxCentre, isHarmful, shapeOf } from './step/combat.js';
import type { Drop, Item } from './things.js';
import type { Outcome } from './world.js';

export type { Gizmo, Rect };

/** A box that hurts. */
export interface HitboxView extends Rect {
  /** Null for the actor's own body. */
  readonly name: string | null;
  readonly attack: string;
}

/** A clip that is playing. `frame` is 0 where the kind has no such clip. */
export interface ClipView {
  readonly name: string;
  readonly time: number;
  readonly frame: number;
}

/** One actor, for drawing. */
export interface ActorView {
  readonly id: number;
  readonly kind: string;
  readonly team: string;
  readonly role: 'hero' | 'boss' | 'creature' | 'projectile';
  readonly x: number;
  readonly y: number;
  /** Top-down: its height above the ground, the way that its body points, and the way that it looks. */
  readonly z: number;
  readonly heading: Point;
  readonly gaze: Point;
  readonly vx: number;
  readonly vy: number;
  readonly width: number;
  readonly height: number;
  readonly facing: Facing;
  readonly onFloor: boolean;
  readonly health: number;
  readonly maxHealth: number;
  /** The fractions of its health at which its bar is marked. */
  readonly phases: readonly number[];
  readonly invulnerable: boolean;
  readonly staggered: boolean;
  readonly tags: readonly string[];
  readonly statuses: readonly string[];
  readonly gear: Readonly<Record<string, Item>>;
  /** The id of what it rides. */
  readonly mount: number | null;
  /** Its states and goals, outer ones first. */
  readonly states: readonly string[];
  readonly clips: readonly ClipView[];
  readonly attack: string | null;
  readonly telegraph: string | null;
  /** The sounds that are looping. They are state, not effects, so they are right after a rewind. */
  readonly loops: readonly string[];
  /** Null while it cannot be hit. */
  readonly hurtbox: Rect | null;
  readonly hitboxes: readonly HitboxView[];
}

/** `upright` is dynamic but never turns. `kinematic` is moved by code, and shoves others. */
export type PropMode = 'dynamic' | 'static' | 'kinematic' | 'upright';

/** One rigid prop, for drawing. Its position is its centre, and its angle is in radians, clockwise on screen. */
export interface PropView {
  readonly id: number;
  readonly kind: string;
  readonly shape: 'box' | 'ball';
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly width: number;
  readonly height: number;
  readonly mass: number;
  readonly mode: PropMode;
  readonly asleep: boolean;
  readonly pickable: boolean;
  readonly held: boolean;
  /** From 1 down to 0, as a piece fades. */
  readonly opacity: number;
  /** For a piece of a shattered prop: which part of its picture, counted from the top left, `of` so many a side. */
  readonly piece: { readonly column: number; readonly row: number; readonly of: number } | null;
}

/** A world at one tick, for drawing. It survives JSON, and later steps do not change it. The level is not in it. */
export interface View {
  readonly tick: number;
  readonly timeScale: number;
  readonly outcome: Outcome | null;
  readonly perspective: Perspective;
  /** The scene's line for the player, or empty. */
  readonly caption: string;
  readonly hour: number;
  readonly raining: boolean;
  readonly drops: readonly Drop[];
  /** In order of id, so the hero is first. */
  readonly actors: readonly ActorView[];
  readonly props: readonly PropView[];
}

export function viewOf(world: Simulation, area?: Rect): View {
  const actors = area === undefined ? world.actors : actorsIn(world, area);
  return {
    tick: world.tick,
    timeScale: world.timeScale,
    outcome: world.outcome ?? null,
    perspective: world.perspective,
    caption: String(world.runRule('caption') ?? ''),
    hour: world.sky.hour,
    raining: world.sky.raining,
    drops: world.drops,
    actors: actors.map(viewOfActor),
    props: world.physics?.view() ?? [],
  };
}

function actorsIn({ actors, hero }: Simulation, area: Rect): LiveActor[] {
  const [left, top, width, height] = (['left', 'top', 'width', 'height'] as const).map((key) =>
    inArgument.number(area?.[key], `view › area.${key}`),
  );
  const isInside = ({ x, y }: Point): boolean => x >= left && x <= left + width && y >= top && y <= top + height;
  return actors.filter((actor) => isInside(actor) || actor === hero || actor.spec.boss);
}

export function viewOfActor(actor: LiveActor): ActorView {
  const { brain, spec } = actor;
  const { phases, hurtWidth, hurtHeight } = actor.build.stats;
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
    statuses: actor.extras?.statuses.map(({ name }) => name) ?? [],
    gear: actor.gear,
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

function roleOf(actor: LiveActor): ActorView['role'] {
  if (actor === actor.world.hero) return 'hero';
  if (actor.spec.isProjectile) return 'projectile';
  return actor.spec.boss ? 'boss' : 'creature';
}

function hitboxesOf(actor: LiveActor): HitboxView[] {
  const { stats } = actor.build;
  const open = actor.strikes.map((strike) => {
    const shape = shapeOf(actor, strike);
    const { width, height } = shape;
    const { x, y } = hitboxCentre(actor, shape);
    return { name: strike.box, attack: strike.attack, left: x - width / 2, top: y - height / 2, width, height };
  });
  return stats.touchDamage > 0
    ? [...open, { name: null, attack: actor.origin.touch, ...rectOf(actor, stats.width, stats.height) }]
    : open;
}

function rectOf(actor: LiveActor, width: number, height: number): Rect {
  const box = boxAround(actor, actor.world.isTopDown, { width, height });
  return { left: box.x - box.width / 2, top: box.y - box.height, width: box.width, height: box.height };
}
