import type { Inspector } from 'foekit/inspector';
import type { Point } from 'foekit/level';
import { propsOf } from 'foekit/physics';
import type { WorldRenderer } from '../draw/world-renderer.js';
import type { LiveFight } from './fight.js';
import type { RunControl } from './run-control.js';
import type { ClickTool } from './state.js';

/** Handles what a click on the game can do besides slashing. Each method returns whether it consumed the click. */
export class ClickHandler {
  tool: ClickTool | undefined;

  constructor(
    private readonly fight: LiveFight,
    private readonly control: RunControl,
    private readonly renderer: WorldRenderer,
  ) {}

  /** Picks up the prop at a point of the level, if that prop can be picked up. */
  grab(place: Point): boolean {
    const { world, isInThePast } = this.fight;
    const touched = world.scene.props.length > 0 && !this.tool && !isInThePast ? propsOf(world).at(place) : undefined;
    if (!this.fight.view().props.some(({ id, pickable }) => id === touched?.id && pickable)) return false;
    this.control.resume();
    return true;
  }

  useTool(pointer: Point): boolean {
    const { tool } = this;
    if (!tool) return false;
    const payload = { ...tool.payload, ...this.renderer.pointedAt(pointer, this.fight.view()) };
    this.control.attempt(() => this.fight.timeline.step([{ action: tool.action, payload }]));
    return true;
  }

  /**
   * Selects the clicked actor in the inspector. During play the click is also a slash. At a past tick it never is,
   * because a slash would discard the recorded future.
   */
  inspect(pointer: Point, inspector: Inspector<number> | undefined): boolean {
    const { fight, renderer } = this;
    const actor = inspector && renderer.actorAt(pointer, fight.view());
    if (actor) inspector.selected = actor.id;
    return fight.isInThePast || (actor !== undefined && fight.timeline.paused);
  }
}
