import type { Timeline } from 'foekit/inspector';
import { type ActorView, type Effect, type Gizmo, TICKS_PER_SECOND, type View, type World } from 'foekit/world';
import { kindSheets } from '../art/kind-sheets.js';
import { isDarkBeacon } from '../draw/drawings/beacon.js';
import { withoutGuardedHits } from '../draw/hit-results.js';
import type { WorldRenderer } from '../draw/world-renderer.js';
import { SoundPlayer } from '../sound/sound-player.js';
import type { PageState } from './state.js';

/** Draws a fight, and plays its sounds. */
export class Presenter {
  readonly sound = new SoundPlayer();
  private ticksSinceDrawn = 0;

  constructor(private readonly renderer: WorldRenderer) {}

  /** Call this once for each tick that is played. */
  react(effects: readonly Effect[], view: View, before: View): void {
    this.ticksSinceDrawn++;
    const shown = withoutGuardedHits(effects);
    for (const effect of shown) this.renderer.react(effect, view);
    this.sound.react(shown, view);
    if (view.outcome && !before.outcome) this.sound.play(view.outcome);
  }

  /** Call this once a frame. `selected` is the id of the actor in the inspector, while the inspector is open. */
  present(state: PageState, timeline: Timeline, selected: number | undefined, seconds: number): void {
    const { world, map, view, phase, boxes, gizmos: showsAll } = state;
    this.sound.loop(phase === 'playing' ? view.actors.flatMap(loopsOf) : []);
    kindSheets.follow(state.scene, world.level);
    if (phase === 'planning') return;
    const withGizmos = showsAll ? view.actors.map(({ id }) => id) : selected === undefined ? [] : [selected];
    const timeScale = phase === 'playing' ? timeline.speed : Number(phase === 'ready');
    // Poses and particles also advance when the user steps a paused game.
    const shownSeconds = seconds * timeScale || this.ticksSinceDrawn / TICKS_PER_SECOND;
    this.ticksSinceDrawn = 0;
    this.renderer.draw(view, { level: world.level, scene: world.scene, map }, shownSeconds, {
      boxes,
      labels: showsAll,
      routes: showsAll,
      gizmos: gizmosOf(world, withGizmos),
      goals: world.actors.filter(isDarkBeacon),
      selected,
      isStill: timeline.paused,
    });
  }
}

/** The sounds that an actor loops. An open beam hums, unless its owner has a sound of its own. */
function loopsOf({ loops, hitboxes }: ActorView): readonly string[] {
  return loops.length === 0 && hitboxes.some(({ outline }) => outline?.shape === 'beam') ? ['beam'] : loops;
}

/** An error in a kind's gizmos must not stop the game from being drawn. The inspector's Body tab shows the error. */
function gizmosOf(world: World, ids: readonly number[]): readonly Gizmo[] {
  try {
    return ids.flatMap((id) => world.gizmos(id));
  } catch {
    return [];
  }
}
