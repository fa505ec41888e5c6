import { fixedClock } from 'foekit';
import {
  type ActorView,
  type Edit,
  type Effect,
  type Input,
  type PropView,
  type Recorder,
  type Replay,
  record,
  type View,
  type World,
} from 'foekit/world';

/** A stall longer than this slows the game down, and does not skip it ahead. */
const LONGEST_FRAME = 0.1;

/** One world in play: it steps at a fixed rate under any frame rate, and is recorded. */
export class Fight {
  private readonly recorder: Recorder;
  private readonly clock = fixedClock({ longestFrame: LONGEST_FRAME });
  private before: View;
  private latest: View;
  private ending: Replay | undefined;

  constructor(readonly world: World) {
    this.recorder = record(world);
    this.latest = world.view();
    this.before = this.latest;
  }

  advance(seconds: number, nextInput: () => Input): Effect[] {
    const effects: Effect[] = [];
    for (let due = this.clock.advance(seconds); due > 0; due--) effects.push(...this.step(nextInput()));
    return effects;
  }

  step(input: Input, edits?: readonly Edit[]): readonly Effect[] {
    const { level } = this.world;
    // The recording ends with the fight. The world goes on behind the banner.
    const effects = this.world.outcome ? this.world.step({}, edits) : this.recorder.step(input, edits);
    this.before = edits || level.spawns !== this.world.level.spawns ? this.world.view() : this.latest;
    this.latest = this.world.view();
    if (this.latest.outcome) this.ending ??= this.recorder.replay();
    return effects;
  }

  replay(): Replay {
    return this.ending ?? this.recorder.replay();
  }

  /** The world as it is between its last two steps. */
  view(): View {
    const earlier = new Map(this.before.actors.map((actor) => [actor.id, actor]));
    const props = new Map(this.before.props.map((prop) => [prop.id, prop]));
    return {
      ...this.latest,
      props: this.latest.props.map((prop) => propBetween(props.get(prop.id), prop, this.clock.blend)),
      actors: this.latest.actors.map((actor) => between(earlier.get(actor.id), actor, this.clock.blend)),
    };
  }
}

function propBetween(from: PropView | undefined, to: PropView, blend: number): PropView {
  if (!from || to.asleep) return to;
  const turn = Math.atan2(Math.sin(to.angle - from.angle), Math.cos(to.angle - from.angle));
  return {
    ...to,
    x: from.x + (to.x - from.x) * blend,
    y: from.y + (to.y - from.y) * blend,
    angle: from.angle + turn * blend,
  };
}

function between(from: ActorView | undefined, to: ActorView, blend: number): ActorView {
  if (!from) return to;
  const dx = (from.x - to.x) * (1 - blend);
  const dy = (from.y - to.y) * (1 - blend);
  return {
    ...to,
    x: to.x + dx,
    y: to.y + dy,
    z: to.z + (from.z - to.z) * (1 - blend),
    clips: to.clips.map((clip, i) => {
      const was = from.clips[i];
      return was?.name === clip.name && was.time <= clip.time
        ? { ...clip, time: was.time + (clip.time - was.time) * blend }
        : clip;
    }),
    hurtbox: to.hurtbox && { ...to.hurtbox, left: to.hurtbox.left + dx, top: to.hurtbox.top + dy },
    hitboxes: to.hitboxes.map((box) => ({ ...box, left: box.left + dx, top: box.top + dy })),
  };
}
