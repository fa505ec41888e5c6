import { h, render } from 'preact';
import type { Brain } from '../brain/index.js';
import { inArgument, refuse } from '../core/index.js';
import { type Containers, createShadowRoot, createSidePanels } from './containers.js';
import { InspectorState } from './inspector-state.js';
import { BrainListSource } from './sources/brain-list-source.js';
import type { InspectorSource } from './sources/source.js';
import { TimelineSource } from './sources/timeline-source.js';
import type { RunningTimeline } from './time/running-timeline.js';
import type { Timeline } from './timeline.js';
import { Panel } from './ui/panel.js';
import { TimeBar } from './ui/time-bar.js';

/** A running brain of any definition, whatever its body, memory and states. */
type AnyBrain = Pick<Brain, 'describe' | 'trace'>;

/** Where the inspector goes. Give both elements, or neither to dock it at the right and the bottom of the page. */
export interface InspectorOptions {
  /** The element to fill with the Brain, Why, Body and Tuning tabs. */
  readonly panel?: HTMLElement;
  /** The element to fill with the time controls and each actor's track of states. */
  readonly timeline?: HTMLElement;
}

/** An inspector that is on the page. */
export interface Inspector<Actor> {
  /** The actor that the panel shows. Set this when the player clicks on an actor. */
  selected: Actor | undefined;
  /** Removes the inspector from the page, and stops listening to the brains. */
  unmount(): void;
}

/** Twenty redraws a second are enough to read, and leave most of each frame to the game. */
const REDRAW_MS = 50;

/**
 * Adds an inspector to the page that shows a world's actors and controls the world's timeline. Its `selected` is an
 * actor's id.
 *
 * @example
 * ```ts
 * import { mountInspector, timeline } from 'foekit/inspector';
 * import { duel } from 'foekit/scenes';
 * import type { View } from 'foekit/world';
 *
 * declare function onFrame(update: (seconds: number) => void): void;
 * declare function draw(view: View): void;
 *
 * const history = timeline(await duel.start());
 * mountInspector(history);
 * onFrame((seconds) => {
 *   history.advance(seconds);
 *   draw(history.world.view());
 * });
 * ```
 */
export function mountInspector(timeline: Timeline, options?: InspectorOptions): Inspector<number>;
/**
 * Adds an inspector to the page that shows brains which your own engine ticks. A list, a set or a function is read
 * again on every frame, so brains can come and go. The inspector's `selected` is a brain.
 */
export function mountInspector(
  brains: AnyBrain | readonly AnyBrain[] | ReadonlySet<AnyBrain> | (() => Iterable<AnyBrain>),
  options?: InspectorOptions,
): Inspector<AnyBrain>;
export function mountInspector(given: unknown, options: InspectorOptions = {}): Inspector<unknown> {
  const { panel, timeline } = inArgument.record(options, 'mountInspector', ['panel', 'timeline']);
  if (typeof document === 'undefined') refuse('argument', 'mountInspector', 'it needs a page. Call it in a browser.');
  for (const [name, element] of panel || timeline ? Object.entries({ panel, timeline }) : [])
    if ((element as Node)?.nodeType !== Node.ELEMENT_NODE)
      inArgument.wrong(element, `mountInspector › ${name}`, 'an element');
  const source = sourceOf(given);

  let isStale = true;
  const inspector = new InspectorState(source, () => draw());
  const containers = panel ? ({ panel, timeline } as Containers) : createSidePanels(() => draw());
  const roots = [createShadowRoot(containers.panel), createShadowRoot(containers.timeline)];
  const draw = (): void => {
    const views = [h(Panel, { inspector }), h(TimeBar, { inspector })];
    const shown = roots.filter(({ host }) => host.clientWidth > 0);
    for (const root of shown) render(views[roots.indexOf(root)], root);
    isStale = false;
  };
  const resizes = new ResizeObserver(() => {
    isStale = true;
  });
  for (const { host } of roots) resizes.observe(host);

  let drawnAt = -Infinity;
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame);
    isStale = inspector.poll() || isStale;
    if (!isStale || now - drawnAt < REDRAW_MS) return;
    drawnAt = now;
    draw();
  };
  let request = requestAnimationFrame(frame);
  inspector.poll();

  return {
    get selected(): unknown {
      return inspector.selected === undefined ? undefined : source.actorOf(inspector.selected);
    },
    set selected(actor: unknown) {
      inspector.select(actor === undefined ? undefined : source.idOf(actor));
    },
    unmount(): void {
      cancelAnimationFrame(request);
      resizes.disconnect();
      for (const root of roots) {
        render(null, root);
        root.host.remove();
      }
      containers.remove?.();
      source.close();
    },
  };
}

function sourceOf(given: unknown): InspectorSource {
  if (typeof given === 'function') return new BrainListSource(given as () => Iterable<unknown>);
  if (Array.isArray(given) || given instanceof Set) return new BrainListSource(() => given);
  const object = Object(given);
  if ('recording' in object) return new TimelineSource(given as RunningTimeline);
  if ('editor' in object) refuse('argument', 'mountInspector', 'a world needs a timeline. Give it timeline(world).');
  if ('playReplay' in object || 'verifier' in object)
    refuse(
      'argument',
      'mountInspector',
      'it takes a timeline or brains. For a game of your own, use inspectGame(game).',
    );
  return new BrainListSource(() => [given]);
}
