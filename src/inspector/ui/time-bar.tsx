// The bar at the bottom of the inspector: playback controls, the time slider and the tracks.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { InspectorState } from '../inspector-state.js';
import { clockText } from '../text.js';
import type { RunningTimeline } from '../time/running-timeline.js';
import { Tracks } from './tracks.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
/** How many seconds the tracks span. */
const ZOOMS = { '1 s': 1, '5 s': 5, '20 s': 20, '2 min': 120, all: Infinity };
const SECONDS_BY_KEY: Readonly<Record<string, number>> = { PageUp: 1, PageDown: -1 };

const ICONS = {
  play: 'M3 1 11 6 3 11Z',
  pause: 'M2 1h3v10H2ZM7 1h3v10H7Z',
  back: 'M2 2h2v8H2ZM10 2 4 6l6 4Z',
  forward: 'M8 2h2v8H8ZM2 2l6 4-6 4Z',
};

export function TimeBar({ inspector }: { readonly inspector: InspectorState }): JSX.Element {
  const { source } = inspector;
  const { timeline, first, last, now, ticksPerSecond } = source;
  const [zoom, setZoom] = useState<keyof typeof ZOOMS>('5 s');
  const seek = (tick: number): void => inspector.attempt(() => source.seek(tick));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(SECONDS_BY_KEY, event.key)) return;
    event.preventDefault();
    seek(now + SECONDS_BY_KEY[event.key] * ticksPerSecond);
  };
  return (
    <section class="time" aria-label="Timeline">
      <header>
        {timeline && <PlaybackControls inspector={inspector} timeline={timeline} />}
        <time>{clockText(now, ticksPerSecond)}</time>
        {timeline?.paused && timeline.isReady && <PauseStatus timeline={timeline} />}
        <span class="gap" />
        {timeline && timeline.breakpoints.size > 0 && (
          <button type="button" onClick={() => inspector.attempt(() => timeline.breakpoints.clear())}>
            Clear breaks
          </button>
        )}
        {/* The button stays on the page when it has nothing to do, so that it keeps the focus after a press. */}
        <button
          type="button"
          class="primary"
          title={timeline && 'Forgets what came after'}
          aria-disabled={now >= last}
          onClick={() => now < last && inspector.attempt(() => (timeline ? playOn(timeline) : source.seek(last)))}
        >
          {timeline ? 'Play on from here' : 'Back to live'}
        </button>
        <select
          aria-label="Zoom"
          value={zoom}
          onChange={({ currentTarget }) => setZoom(currentTarget.value as typeof zoom)}
        >
          {Object.keys(ZOOMS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </header>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clockText(now, ticksPerSecond)}
        min={Math.floor(first)}
        max={Math.floor(last)}
        value={Math.floor(now)}
        onInput={({ currentTarget }) => seek(Number(currentTarget.value))}
        onKeyDown={onKeyDown}
      />
      <Tracks inspector={inspector} span={ZOOMS[zoom] * ticksPerSecond} seek={seek} />
    </section>
  );
}

function playOn(timeline: RunningTimeline): void {
  timeline.takeOver();
  timeline.paused = false;
}

interface PlaybackControlsProps {
  readonly inspector: InspectorState;
  readonly timeline: RunningTimeline;
}

function PlaybackControls({ inspector, timeline }: PlaybackControlsProps): JSX.Element {
  const { paused, speed } = timeline;
  const button = (label: string, icon: keyof typeof ICONS, act: () => void): JSX.Element => (
    <button type="button" class="icon" aria-label={label} title={label} onClick={() => inspector.attempt(act)}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
  return (
    <>
      {button('One tick back', 'back', () => inspector.source.seek(timeline.tick - 1))}
      {button(paused ? 'Play' : 'Pause', paused ? 'play' : 'pause', () => {
        timeline.paused = !timeline.paused;
      })}
      {button('One tick on', 'forward', () => {
        timeline.paused = true;
        timeline.step();
      })}
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ currentTarget }) =>
          inspector.attempt(() => Object.assign(timeline, { speed: Number(currentTarget.value) }))
        }
      >
        {[...new Set([...SPEEDS, speed])].map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </>
  );
}

/** Shows the tick and hash of a paused fight, and the breakpoint that paused it, if one did. */
function PauseStatus({ timeline: { world, stoppedBy } }: { readonly timeline: RunningTimeline }): JSX.Element {
  const hash = useMemo(() => {
    try {
      return world.hash();
    } catch (error) {
      return (error as Error).message;
    }
  }, [world, world.tick]);
  return (
    <>
      {stoppedBy && (
        <output class="stopped">
          Break: {stoppedBy.kind} {stoppedBy.actor} entered {stoppedBy.name}
        </output>
      )}
      <code title={`The tick, and the fight's hash: ${hash}`}>
        tick {world.tick} · {hash}
      </code>
    </>
  );
}
