import type { Facing } from '../body/index.js';
import { own } from '../core/index.js';
import { frameAt } from '../level/index.js';
import { canBeHit, isHarmful } from './combat.js';
import type { LiveActor } from './live-actor.js';
import type { Simulation } from './simulation.js';
import type { Outcome } from './world.js';

/** A rectangle by its top left corner. */
export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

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
  /** Outer ones first. */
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

/** A world at one tick, for drawing. It survives JSON, and later steps do not change it. The level is not in it. */
export interface View {
  readonly tick: number;
  readonly timeScale: number;
  readonly outcome: Outcome | null;
  /** In order of id, so the hero is first. */
  readonly actors: readonly ActorView[];
}

export function viewOf(world: Simulation): View {
  return {
    tick: world.tick,
    timeScale: world.timeScale,
    outcome: world.outcome ?? null,
    actors: world.actors.map(viewOfActor),
  };
}

function viewOfActor(actor: LiveActor): ActorView {
  const {
    id,
    kind,
    team,
    x,
    y,
    vx,
    vy,
    width,
    height,
    facing,
    onFloor,
    health,
    maxHealth,
    invulnerable,
    staggered,
    brain,
    spec,
  } = actor;
  const { phases, hurtWidth, hurtHeight } = actor.build.stats;
  return {
    ...{
      id,
      kind,
      team,
      role: roleOf(actor),
      x,
      y,
      vx,
      vy,
      width,
      height,
      facing,
      onFloor,
      health,
      maxHealth,
      invulnerable,
      staggered,
    },
    phases: [...phases],
    states: brain?.states ?? [],
    clips: (brain?.clips ?? []).map(({ name, time }) => {
      const clip = own(spec.clips, name);
      return { name, time, frame: clip ? frameAt(clip, time) : 0 };
    }),
    attack: brain?.attack ?? null,
    telegraph: brain?.telegraph ?? null,
    loops: [...actor.loops],
    hurtbox: canBeHit(actor) ? around(x, y - hurtHeight / 2, hurtWidth, hurtHeight) : null,
    hitboxes: isHarmful(actor) ? hitboxesOf(actor) : [],
  };
}

function roleOf(actor: LiveActor): ActorView['role'] {
  if (actor === actor.world.hero) return 'hero';
  if (actor.spec.isProjectile) return 'projectile';
  return actor.spec.boss ? 'boss' : 'creature';
}

function hitboxesOf({ x, y, facing, strikes, origin, build: { stats } }: LiveActor): HitboxView[] {
  const middle = y - stats.height / 2;
  const open = strikes.map(({ box: name, attack }) => {
    const box = stats.hitboxes[name];
    return { name, attack, ...around(x + box.x * facing, middle + box.y, box.width, box.height) };
  });
  return stats.touchDamage > 0
    ? [...open, { name: null, attack: origin.touch, ...around(x, middle, stats.width, stats.height) }]
    : open;
}

function around(x: number, y: number, width: number, height: number): Rect {
  return { left: x - width / 2, top: y - height / 2, width, height };
}
