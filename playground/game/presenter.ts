import type { Timeline } from 'foekit/inspector';
import { type Effect, type Gizmo, TICKS_PER_SECOND, type View, type World } from 'foekit/world';
import { isDarkBeacon } from '../draw/figures/beacon.js';
import type { Stage } from '../draw/stage.js';
import { Speaker } from '../sound/speaker.js';
import type { GameState } from './state.js';

/** Gives a fight its picture and its sound. */
export class Presenter {
  readonly speaker = new Speaker();
  private ticksSinceDrawn = 0;

  constructor(private readonly stage: Stage) {}

  /** Once for each tick that is played. */
  react(effects: readonly Effect[], view: View, before: View): void {
    this.ticksSinceDrawn++;
    for (const effect of effects) this.stage.react(effect, view);
    this.speaker.react(effects, view);
    if (view.outcome && !before.outcome) this.speaker.play(view.outcome);
  }

  /** Once for each frame. `selected` is the id of the actor in the inspector, while that is open. */
  present(state: GameState, timeline: Timeline, selected: number | undefined, seconds: number): void {
    const { world, view, phase, boxes, gizmos: showsAll } = state;
    this.speaker.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    if (phase === 'planning') return;
    const withGizmos = showsAll ? view.actors.map(({ id }) => id) : selected === undefined ? [] : [selected];
    const pace = phase === 'playing' ? timeline.speed : Number(phase === 'ready');
    // Poses and sparks move on with single steps too.
    const shownSeconds = seconds * pace || this.ticksSinceDrawn / TICKS_PER_SECOND;
    this.ticksSinceDrawn = 0;
    this.stage.draw(view, world.level, shownSeconds, {
      boxes,
      labels: showsAll,
      gizmos: gizmosOf(world, withGizmos),
      goals: world.actors.filter(isDarkBeacon),
      selected,
      isStill: timeline.paused,
    });
  }
}

/** A kind's gizmos that throw must not keep the game from being drawn. The inspector's Body tab has the error. */
function gizmosOf(world: World, ids: readonly number[]): readonly Gizmo[] {
  try {
    return ids.flatMap((id) => world.gizmos(id));
  } catch {
    return [];
  }
}
