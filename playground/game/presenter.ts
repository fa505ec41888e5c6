import type { Timeline } from 'foekit/inspector';
import { type Effect, type Gizmo, TICKS_PER_SECOND, type View, type World } from 'foekit/world';
import { isDarkBeacon } from '../draw/drawings/beacon.js';
import type { WorldRenderer } from '../draw/world-renderer.js';
import { SoundPlayer } from '../sound/sound-player.js';
import type { PageState } from './state.js';

/** Gives a fight its picture and its sound. */
export class Presenter {
  readonly sound = new SoundPlayer();
  private ticksSinceDrawn = 0;

  constructor(private readonly renderer: WorldRenderer) {}

  /** Once for each tick that is played. */
  react(effects: readonly Effect[], view: View, before: View): void {
    this.ticksSinceDrawn++;
    for (const effect of effects) this.renderer.react(effect, view);
    this.sound.react(effects, view);
    if (view.outcome && !before.outcome) this.sound.play(view.outcome);
  }

  /** Once for each frame. `selected` is the id of the actor in the inspector, while that is open. */
  present(state: PageState, timeline: Timeline, selected: number | undefined, seconds: number): void {
    const { world, view, phase, boxes, gizmos: showsAll } = state;
    this.sound.loop(phase === 'playing' ? view.actors.flatMap(({ loops }) => loops) : []);
    if (phase === 'planning') return;
    const withGizmos = showsAll ? view.actors.map(({ id }) => id) : selected === undefined ? [] : [selected];
    const timeScale = phase === 'playing' ? timeline.speed : Number(phase === 'ready');
    // Poses and sparks move on with single steps too.
    const shownSeconds = seconds * timeScale || this.ticksSinceDrawn / TICKS_PER_SECOND;
    this.ticksSinceDrawn = 0;
    this.renderer.draw(view, world.level, shownSeconds, {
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
