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

type AnyBrain = Pick<Brain, 'describe' | 'trace'>;

/** Where the inspector goes. Without both, it docks at the right and the bottom of the page. */
export interface InspectorOptions {
  /** It fills this with the tabs. */
  readonly panel?: HTMLElement;
  /** It fills this with the time controls and the lanes. */
  readonly timeline?: HTMLElement;
}

/** A mounted inspector. */
export interface Inspector<Actor> {
  /** Whom it shows. Set it when the player clicks on someone. */
  selected: Actor | undefined;
  /** Takes it off the page, and stops listening to the brains. */
  unmount(): void;
}

/** Twenty times a second is enough to read, and leaves the frame to the game. */
const REDRAW_MS = 50;

/** Shows a world's actors, which it knows by their ids, and controls the timeline. */
export function mountInspector(timeline: Timeline, options?: InspectorOptions): Inspector<number>;
/** Shows brains that your own engine ticks. A list, a set or a function is read on every frame, so brains can come and go. */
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
