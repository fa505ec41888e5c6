import { h, render } from 'preact';
import type { Brain } from '../brain/index.js';
import { inArgument, refuse } from '../core/index.js';
import { Desk } from './desk.js';
import { dock, type Places, shadowIn } from './dock.js';
import { FightSubject } from './subjects/fight.js';
import { HostSubject } from './subjects/host.js';
import type { Subject } from './subjects/subject.js';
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
export function mountInspector(source: unknown, options: InspectorOptions = {}): Inspector<unknown> {
  const { panel, timeline } = inArgument.record(options, 'mountInspector', ['panel', 'timeline']);
  if (typeof document === 'undefined') refuse('argument', 'mountInspector', 'it needs a page. Call it in a browser.');
  for (const [name, element] of panel || timeline ? Object.entries({ panel, timeline }) : [])
    if ((element as Node)?.nodeType !== Node.ELEMENT_NODE)
      inArgument.wrong(element, `mountInspector › ${name}`, 'an element');
  const subject = subjectOf(source);

  let isStale = true;
  const desk = new Desk(subject, () => draw());
  const places = panel ? ({ panel, timeline } as Places) : dock(() => draw());
  const roots = [shadowIn(places.panel), shadowIn(places.timeline)];
  const draw = (): void => {
    const views = [h(Panel, { desk }), h(TimeBar, { desk })];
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
    isStale = desk.poll() || isStale;
    if (!isStale || now - drawnAt < REDRAW_MS) return;
    drawnAt = now;
    draw();
  };
  let request = requestAnimationFrame(frame);
  desk.poll();

  return {
    get selected(): unknown {
      return desk.selected === undefined ? undefined : subject.actorOf(desk.selected);
    },
    set selected(actor: unknown) {
      desk.select(actor === undefined ? undefined : subject.idOf(actor));
    },
    unmount(): void {
      cancelAnimationFrame(request);
      resizes.disconnect();
      for (const root of roots) {
        render(null, root);
        root.host.remove();
      }
      places.undock?.();
      subject.close();
    },
  };
}

function subjectOf(source: unknown): Subject {
  if (typeof source === 'function') return new HostSubject(source as () => Iterable<unknown>);
  if (Array.isArray(source) || source instanceof Set) return new HostSubject(() => source);
  const object = Object(source);
  if ('recording' in object) return new FightSubject(source as RunningTimeline);
  if ('roster' in object) refuse('argument', 'mountInspector', 'a world needs a timeline. Give it timeline(world).');
  if ('playReplay' in object || 'verifier' in object)
    refuse(
      'argument',
      'mountInspector',
      'it takes a timeline or brains. For a game of your own, use inspectGame(game).',
    );
  return new HostSubject(() => [source]);
}
