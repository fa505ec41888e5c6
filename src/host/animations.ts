// Chooses which of a game's own animations a foe shows. The adapters play it.
import { getOwn, inArgument, toSeconds } from '../core/index.js';
import { type HostedActor, TICKS_PER_SECOND } from '../world/internal.js';
import type { AnimationNames, FoeAnimation, FoesOptions } from './api.js';

type Animations = FoesOptions<unknown>['animations'];

const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;

export function checkAnimations(animations: Animations, place: string): void {
  for (const kind in inArgument.record(animations ?? {}, place))
    for (const [name, at] of animationsOfKind(animations, kind, place)) inArgument.text(name, at);
}

/** Lists each animation that the option names for a kind, with its place in the option. */
export function animationsOfKind(animations: Animations, kind: string, place: string): [name: string, place: string][] {
  const byState = inArgument.record(getOwn(animations ?? {}, kind) ?? {}, `${place}.${kind}`);
  return Object.entries(byState).flatMap(([state, names]): [string, string][] => {
    const at = `${place}.${kind}.${state}`;
    if (typeof names === 'string') return [[names, at]];
    return Object.entries(inArgument.record(names, at, DIRECTIONS)).map(([key, name]) => [
      name as string,
      `${at}.${key}`,
    ]);
  });
}

/** Refuses a sprite that lacks an animation of its kind, in an engine in which each sprite has animations of its own. */
export function checkAnimationsOf(animations: Animations, kind: string, known: readonly string[], place: string): void {
  for (const [name, at] of animationsOfKind(animations, kind, `${place} › animations`))
    inArgument.known(name, at, 'animation', known);
}

/** The clip that is playing is looked up first, then the active states from the innermost outward, and then `default`. */
export function animationOf(actor: HostedActor, animations: Animations): FoeAnimation | undefined {
  const byState = getOwn(animations ?? {}, actor.kind);
  if (!byState) return undefined;
  const clips = actor.brain?.clips ?? [];
  const keys = [...clips.map(({ name }) => name), ...[...actor.states].reverse(), 'default'];
  const key = keys.find((each) => Object.hasOwn(byState, each));
  const shown = key === undefined ? undefined : inDirectionOf(actor, byState[key]);
  const time = (clips.find(({ name }) => name === key) ?? clips[0])?.time ?? ageOf(actor);
  return shown && { ...shown, time };
}

function inDirectionOf(actor: HostedActor, names: AnimationNames): Omit<FoeAnimation, 'time'> | undefined {
  const { facing, gaze, world } = actor;
  if (typeof names === 'string') return { name: names, isMirrored: facing < 0 };
  const isUpOrDown = !world.motion.hasGravity && Math.abs(gaze.y) > Math.abs(gaze.x);
  const upOrDown = isUpOrDown ? names[gaze.y < 0 ? 'up' : 'down'] : undefined;
  const [own, opposite] = facing < 0 ? [names.left, names.right] : [names.right, names.left];
  const name = upOrDown ?? own ?? opposite ?? names.down ?? names.up;
  return name === undefined ? undefined : { name, isMirrored: (upOrDown ?? own) === undefined && name === opposite };
}

/** The time for an actor that plays no clip. A creature with no brain has no clock of its own, so it takes the world's. */
function ageOf({ brain, spec, stats, expiresIn, world }: HostedActor): number {
  return brain?.time ?? (spec.isProjectile ? toSeconds(stats.lifetime - expiresIn) : world.tick / TICKS_PER_SECOND);
}
