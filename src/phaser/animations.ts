// Phaser's animations on foekit's time: which frame is due, how it is shown, and the clip that has the same timing.
import type * as Phaser from 'phaser';
import { inArgument, inDefinition, listOf, mapValues, refuse, toFlicks } from '../core/index.js';
import type { FoeAnimation } from '../host/index.js';
import { type Clip, type ClipConfig, clip } from '../level/index.js';
import { MAX_CLIP_FRAMES } from '../level/internal.js';

/** A Phaser animation, or the config or JSON that one is made from. The fields mean what they do in Phaser. */
export interface AnimationTiming {
  /** The animation's name, for error messages. */
  readonly key?: string;
  /** The frames. Only their number and each one's `duration`, in milliseconds, matter here. */
  readonly frames: readonly { readonly key?: string; readonly frame?: unknown; readonly duration?: number }[];
  /** How many frames are shown in a second. Default 24. */
  readonly frameRate?: number;
  /** How many milliseconds all frames take, if there is no `frameRate`. */
  readonly duration?: number;
  /** How many more times it plays after the first. With -1 it loops. Default 0. */
  readonly repeat?: number;
  /** How many milliseconds it waits before each repeat. Default 0. */
  readonly repeatDelay?: number;
  /** Whether it plays forward and then backward. Default false. */
  readonly yoyo?: boolean;
}

/** A time for which one frame is shown. */
interface Step {
  /** The frame's index in the animation. */
  readonly frame: number;
  readonly seconds: number;
  /** Whether this is the wait before a repeat. A wait sends no events. */
  readonly isWait?: boolean;
}

/** An animation plays `repeated` for `repeats` times, which may be forever, and then plays `last`. */
interface Timeline {
  readonly repeated: readonly Step[];
  readonly repeats: number;
  readonly last: readonly Step[];
}

type Animation = Phaser.Animations.Animation;
type AnimatedObject = Phaser.GameObjects.GameObject & Partial<Phaser.GameObjects.Sprite>;

const DEFAULT_FRAME_RATE = 24;

/**
 * Makes a clip that has the timing of a Phaser animation. A state that plays the clip gets `clipEnd` when the animation
 * would complete. The frames of `events` and `hitboxes` are the animation's own, counted from 0, and they take effect each
 * time that a repeat or a yoyo shows them. The clip's `pictures` says which of those frames each of its own frames shows.
 *
 * @example
 * ```ts
 * import { animationClip } from 'foekit/phaser';
 *
 * const swing = { key: 'ogre-swing', frames: [0, 1, 2].map((frame) => ({ key: 'ogre', frame })), frameRate: 10, yoyo: true };
 * const attack = animationClip(swing, { events: { blow: 2 } });
 * console.log(attack.seconds, attack.pictures); // 0.5 [ 0, 1, 2, 1, 0 ]
 * ```
 */
export function animationClip(animation: AnimationTiming, options: Pick<ClipConfig, 'events' | 'hitboxes'> = {}): Clip {
  const place = checkTiming(animation);
  inDefinition.record(options, `${place} › options`, ['events', 'hitboxes']);
  const count = animation.frames.length;
  const { repeated, repeats, last } = timelineOf(animation);
  const loop = repeats === Infinity;
  if (!loop && repeats * repeated.length + last.length > MAX_CLIP_FRAMES)
    refuse('definition', place, `with its repeats it has over ${MAX_CLIP_FRAMES} frames. Use "repeat: -1" for a loop.`);
  const steps = loop ? repeated : [...Array.from({ length: repeats }, () => repeated).flat(), ...last];

  const events = mapValues(inDefinition.record(options.events ?? {}, `${place} › events`), (given, name) => {
    const frames = listOf(given).map((frame) =>
      inDefinition.number(frame, `${place} › the frame of "${name}"`, { min: 0, max: count - 1, integer: true }),
    );
    return steps.flatMap(({ frame, isWait }, i) => (frames.includes(frame) && !isWait ? [i] : []));
  });
  const hitboxes = mapValues(inDefinition.record(options.hitboxes ?? {}, `${place} › hitboxes`), (given, name) => {
    const boxes = inDefinition.list(given, `${place} › hitboxes.${name}`);
    if (boxes.length !== count) {
      const problem = `expected a box or null for each of ${count} frames, but got ${boxes.length}.`;
      refuse('definition', `${place} › hitboxes.${name}`, problem);
    }
    return steps.map(({ frame }) => boxes[frame]);
  }) as ClipConfig['hitboxes'];
  const pictures = steps.map(({ frame }) => frame);
  return clip({ frames: steps.map(({ seconds }) => seconds), loop, events, hitboxes, pictures });
}

/** Returns the place that errors give for the animation. */
function checkTiming(animation: AnimationTiming): string {
  if (typeof animation !== 'object' || animation === null)
    inArgument.wrong(animation, 'animationClip', 'a Phaser animation, or its config');
  const place = animation.key ? `animationClip › "${animation.key}"` : 'animationClip';
  const frames = inDefinition.list(animation.frames, `${place} › frames`);
  if (frames.length === 0) refuse('definition', place, 'the animation has no frames. Has its texture been loaded?');
  for (const [i, frame] of animation.frames.entries())
    inDefinition.number(frame?.duration ?? 0, `${place} › frame ${i} › duration`);
  inDefinition.number(animation.frameRate ?? 1, `${place} › frameRate`, { min: 0.001, max: 1000 });
  inDefinition.number(animation.duration ?? 0, `${place} › duration`, { min: 0 });
  inDefinition.number(animation.repeat ?? 0, `${place} › repeat`, { min: -1, integer: true });
  inDefinition.number(animation.repeatDelay ?? 0, `${place} › repeatDelay`, { min: 0 });
  return place;
}

/** Returns how many seconds each frame is shown for. */
function frameSeconds(timing: AnimationTiming): number[] {
  const { frames, frameRate, duration } = timing;
  if (!('getNextTick' in timing)) {
    const milliseconds = duration && !frameRate ? duration / frames.length : 1000 / (frameRate ?? DEFAULT_FRAME_RATE);
    return frames.map((frame) => (frame?.duration || milliseconds) / 1000);
  }
  // Before 3.80, Phaser adds a frame's duration to the animation's time for a frame. Later versions use it in place of
  // that time. So the animation itself is asked.
  const animation = timing as Animation;
  return animation.frames.map((currentFrame) => {
    const { msPerFrame } = animation;
    const state = { currentAnim: animation, currentFrame, frameRate, msPerFrame, accumulator: 0, nextTick: 0 };
    animation.getNextTick(state as unknown as Phaser.Animations.AnimationState);
    return state.nextTick / 1000;
  });
}

function timelineOf(timing: AnimationTiming): Timeline {
  const { repeat = 0, repeatDelay = 0 } = timing;
  const forward = frameSeconds(timing).map((seconds, frame): Step => ({ frame, seconds }));
  const last = timing.yoyo ? [...forward, ...forward.slice(0, -1).reverse()] : forward;
  const end = last[last.length - 1];
  // A yoyo ends on its first frame, which is also the start of its next repeat.
  const repeated = timing.yoyo && last.length > 1 ? last.slice(0, -1) : [...last];
  // Phaser waits for the length of the last frame once more, and then for the delay.
  if (repeatDelay > 0) repeated.push({ frame: end.frame, seconds: end.seconds + repeatDelay / 1000, isWait: true });
  return { repeated, repeats: repeat === -1 ? Infinity : repeat, last };
}

/** Returns the index of the frame that is due some seconds into an animation, or -1 once the animation is complete. */
function frameDue(animation: Animation, time: number): number {
  const { repeated, repeats, last } = timelineOf(animation);
  // Times are rounded as they are in a clip, so that a frame and its events fall on the same tick.
  const repeatLength = toFlicks(repeated.reduce((sum, { seconds }) => sum + seconds, 0));
  const repeatsDone = Math.min(Math.floor(toFlicks(time) / repeatLength), repeats);
  const timeInRepeat = toFlicks(time) - repeatsDone * repeatLength;
  let end = 0;
  for (const { frame, seconds } of repeatsDone < repeats ? repeated : last) {
    end += seconds;
    if (timeInRepeat < toFlicks(end)) return frame;
  }
  return -1;
}

/** Refuses the name of an animation that neither the game nor any sprite with a body has. */
export function checkAnimation(scene: Phaser.Scene, name: string, place: string): void {
  const bodies = Array.from(entriesOf(scene.physics.world.bodies));
  const animation =
    scene.anims.get(name) ??
    bodies.map(({ gameObject }) => (gameObject as AnimatedObject)?.anims?.get(name)).find(Boolean);
  if (!animation) {
    const names = scene.anims.toJSON().anims.map(({ key }) => key);
    if (names.length > 0) inArgument.known(name, place, 'animation', names);
    refuse('argument', place, `the game has no animation "${name}". Create the animations before you add foes.`);
  }
  if (animation.frames.length === 0)
    refuse('argument', place, `the animation "${name}" has no frames. Has its texture been loaded?`);
}

/** Phaser 3 has a class of its own for sets, and Phaser 4 uses JavaScript's. */
function entriesOf<Item>(set: Iterable<Item> | { readonly entries: Item[] }): Iterable<Item> {
  return Symbol.iterator in set ? set : set.entries;
}

/** Shows the frame that is due. Phaser's own playback is stopped, because it would keep a time of its own. */
export function showAnimation(sprite: AnimatedObject, { name, time, isMirrored }: FoeAnimation): void {
  const animation = sprite.anims?.get(name) ?? sprite.scene.anims.get(name);
  if (!animation?.frames.length || !sprite.setTexture) return;
  const due = frameDue(animation, time);
  const shown = animation.frames.at(animation.yoyo && due < 0 ? 0 : due) as Phaser.Animations.AnimationFrame;
  if (sprite.frame !== shown.frame) sprite.setTexture(shown.textureKey, shown.textureFrame);
  sprite.flipX = isMirrored;
  const { anims } = sprite;
  if (anims?.isPlaying) anims.stop();
  if (animation.showOnStart && anims?.currentAnim !== animation) sprite.visible = true;
  if (animation.hideOnComplete && due < 0) sprite.visible = false;
  // The game can go on reading these, and `anims.getName()`.
  if (anims) Object.assign(anims, { currentAnim: animation, currentFrame: shown });
}
