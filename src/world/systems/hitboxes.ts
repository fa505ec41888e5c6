// Opens, closes, aims and announces hitboxes, both those that a brain asks for and those that are drawn in clips.
import type { RunningBrain } from '../../brain/internal.js';
import { getOwn, toFlicks } from '../../core/index.js';
import { type Clip, type ClipBox, frameAt, type Point } from '../../level/index.js';
import type { KindSpec } from '../definitions/kind.js';
import { EMPTY, type OpenHitbox, type Turning } from '../state/fields.js';
import { type ActorState, brainFlicks, changeCombat, combatOf } from '../state/state.js';
import {
  aimOf,
  directionBetween,
  directionOfHitbox,
  frontOf,
  isPlainHitbox,
  middleOfActor,
  offsetFrom,
} from './shapes.js';

/** A hitbox that has hit nobody yet. Its hits count as the attack that the actor's brain is making. */
export function newHitbox({ brain }: ActorState, name: string): OpenHitbox {
  return { name, attack: brain?.attack ?? name, victims: EMPTY };
}

export function openHitbox(actor: ActorState, name: string): void {
  closeHitbox(actor, name);
  const hitbox = newHitbox(actor, name);
  const isPlain = isPlainHitbox(actor, name);
  actor.openHitboxes = [...actor.openHitboxes, isPlain ? hitbox : { ...hitbox, turning: newTurning(actor) }];
}

function newTurning(actor: ActorState): Turning {
  const { clock } = actor.ensureExtras();
  return { since: clock, kept: null, lastClock: clock, lastDirection: null };
}

/**
 * Runs once the hits of a tick have been found. It notes how each shaped hitbox points, so that the next tick can sweep it
 * from there. A hitbox that keeps its direction takes that direction now, when its state's `enter` has turned the owner.
 */
export function noteHitboxDirections(actors: readonly ActorState[]): void {
  for (const actor of actors) if (actor.openHitboxes.length > 0) noteDirectionsOf(actor);
}

/** Does the same for the hitboxes that the events of this tick have opened since. */
export function noteNewHitboxDirections(actors: readonly ActorState[]): void {
  for (const actor of actors)
    if (actor.openHitboxes.some(isUnnoted))
      actor.openHitboxes = actor.openHitboxes.map((each) => (isUnnoted(each) ? withDirectionNoted(actor, each) : each));
}

function isUnnoted({ turning }: OpenHitbox): boolean {
  return turning?.lastDirection === null;
}

function noteDirectionsOf(actor: ActorState): void {
  actor.openHitboxes = actor.openHitboxes.map((hitbox) => withDirectionNoted(actor, hitbox));
}

function withDirectionNoted(actor: ActorState, hitbox: OpenHitbox): OpenHitbox {
  if (!hitbox.turning && isPlainHitbox(actor, hitbox.name)) return hitbox;
  const { since, kept, lastClock } = hitbox.turning ?? newTurning(actor);
  const { clock } = actor.ensureExtras();
  const turning = {
    // A stagger stops the state that times a sweep, so it must stop the sweep too.
    since: actor.staggered ? since + Math.max(clock - lastClock, 0) : since,
    kept: actor.stats.hitboxes[hitbox.name].keepsDirection ? (kept ?? frontOf(actor)) : null,
    lastClock: clock,
    lastDirection: directionOfHitbox(actor, hitbox),
  };
  return { ...hitbox, turning };
}

/** Puts a hitbox at a point, or points it toward one. With neither point, the hitbox follows its owner again. */
export function aimHitbox(actor: ActorState, name: string, at: Point | undefined, toward: Point | undefined): void {
  const stats = actor.stats.hitboxes[name];
  const origin = at ?? middleOfActor(actor);
  const front = frontOf(actor);
  const from = stats.form === 'beam' && !at ? offsetFrom(actor, origin, front, stats) : origin;
  // A hitbox that is put on the ground stays as it is, however its owner turns afterwards.
  const direction = (toward && directionBetween(from, toward)) ?? front;
  const aim = { name, at: at ?? null, direction, isTurned: toward !== undefined };
  const before = aimOf(actor, name)?.at;
  if (before?.x !== at?.x || before?.y !== at?.y) forgetDirection(actor, name);
  const others = combatOf(actor).aims.filter((each) => each.name !== name);
  changeCombat(actor, { aims: at || toward ? [...others, aim] : others });
}

/** A hitbox that is put somewhere else appears there at once, and is not swept round from the way that it pointed. */
function forgetDirection(actor: ActorState, name: string): void {
  actor.openHitboxes = actor.openHitboxes.map((each) =>
    each.name === name && each.turning ? { ...each, turning: { ...each.turning, lastDirection: null } } : each,
  );
}

export function setWarningShown(actor: ActorState, name: string, isShown: boolean): void {
  const others = combatOf(actor).warnings.filter((each) => each.name !== name);
  changeCombat(actor, { warnings: isShown ? [...others, { name, since: actor.ensureExtras().clock }] : others });
}

export function closeHitbox(actor: ActorState, name: string): void {
  if (actor.openHitboxes.length > 0) actor.openHitboxes = actor.openHitboxes.filter((open) => open.name !== name);
}

/** A hitbox's size, and its offset from its owner's middle. */
export function shapeOfHitbox(owner: ActorState, { name, fromClip }: OpenHitbox): ClipBox {
  return fromClip ?? owner.stats.hitboxes[name];
}

/** Brings every actor's hitboxes up to date with its clips, after `flicks` of the world's time. */
export function followClips(actors: readonly ActorState[], flicks: number): void {
  for (const actor of actors) {
    const { brain, spec, world, openHitboxes: before } = actor;
    if (!brain || spec.clipHitboxes.size === 0) continue;
    const elapsed = brainFlicks(actor, flicks);
    const after = withClipHitboxes(before, brain, spec, elapsed, world.motion.offsetToMiddle(actor.height));
    if (after.length > 0 || before.length > 0) actor.openHitboxes = after;
  }
}

/**
 * Returns a list of hitboxes in which those of a brain's clips have been opened, moved and closed.
 *
 * @param flicks How far the brain has advanced since the last call. A hitbox whose frames began and ended within that
 * time is open for this tick.
 * @param offsetToMiddle How far the body's middle is above its position.
 */
export function withClipHitboxes(
  before: readonly OpenHitbox[],
  brain: RunningBrain,
  spec: KindSpec,
  flicks: number,
  offsetToMiddle: number,
): OpenHitbox[] {
  const elapsed = Math.round(flicks * brain.timeScale);
  const hitboxes = before.filter(({ name, fromClip }) => !fromClip && !spec.clipHitboxes.has(name));
  for (const { name: clipName, time } of brain.clips) {
    const clip = getOwn(spec.clips, clipName);
    if (!clip?.hitboxes) continue;
    const since = brain.now - toFlicks(time);
    for (const [name, shapes] of Object.entries(clip.hitboxes)) {
      const shape = latestShape(clip, shapes, time, elapsed);
      if (!shape || hitboxes.some((each) => each.name === name)) continue;
      // A state that is entered again has another `since`, so its hitboxes can hit the same victims again.
      const open = before.find((each) => each.name === name && each.fromClip?.since === since);
      const fromClip = { ...shape, y: shape.y + offsetToMiddle, since };
      const hitbox = { name, attack: open?.attack ?? brain.attack ?? name, victims: open?.victims ?? EMPTY, fromClip };
      hitboxes.push(open?.turning ? { ...hitbox, turning: open.turning } : hitbox);
    }
  }
  return hitboxes;
}

/** The box of the frame that is showing. If that frame has none, it is the last box that began in the `elapsed` flicks. */
function latestShape(clip: Clip, shapes: readonly (ClipBox | null)[], time: number, elapsed: number): ClipBox | null {
  const [now, length] = [toFlicks(time), toFlicks(clip.seconds)];
  const frame = frameAt(clip, time);
  if (shapes[frame] && (clip.loop || now < length)) return shapes[frame];
  let loopStart = clip.loop ? now - (now % length) : 0;
  for (let back = 0, i = frame; back < shapes.length; back++, i--) {
    if (i < 0) [i, loopStart] = [shapes.length - 1, loopStart - length];
    if (loopStart < 0 || loopStart + toFlicks(clip.frames[i]) <= now - elapsed) break;
    if (shapes[i]) return shapes[i];
  }
  return null;
}
