// The Brain tab of an actor that the game's own code drives.
import type { JSX } from 'preact';
import type { InspectorState } from '../inspector-state.js';
import type { ActorTrack } from '../time/actor-track.js';
import { latestAt } from '../time/by-tick.js';
import { breakpointKey, type RunningTimeline } from '../time/running-timeline.js';
import { Reasons } from './reasons.js';

/** The states that the actor has been seen in, each with a breakpoint. One that has not come yet can be typed. */
export function ReportedStates({
  inspector,
  track,
  kind,
  timeline: { breakpoints },
}: {
  readonly inspector: InspectorState;
  readonly track: ActorTrack;
  readonly kind: string;
  readonly timeline: RunningTimeline;
}): JSX.Element {
  const active = latestAt(track.segments, inspector.source.now)?.states ?? [];
  const withBreaks = [...breakpoints].map((each): string[] => JSON.parse(each)).filter(([owner]) => owner === kind);
  const names = new Set([...track.segments.flatMap(({ states }) => states), ...withBreaks.map(([, name]) => name)]);
  const toggle = (name: string): void =>
    inspector.attempt(
      () => breakpoints.delete(breakpointKey(kind, name)) || breakpoints.add(breakpointKey(kind, name)),
    );
  const add = (field: HTMLInputElement): void => {
    const name = field.value.trim();
    field.value = '';
    field.blur();
    if (name) inspector.attempt(() => breakpoints.add(breakpointKey(kind, name)));
  };
  return (
    <>
      <div class="scroll reported">
        <h3>The states that the game reports</h3>
        <ul aria-label="States">
          {[...names].sort().map((name) => (
            <li key={name} aria-current={active.includes(name) || undefined}>
              <b>{name}</b>
              <button
                type="button"
                aria-label={`Break on entry to ${name}`}
                aria-pressed={breakpoints.has(breakpointKey(kind, name))}
                onClick={() => toggle(name)}
              >
                Break on entry
              </button>
            </li>
          ))}
        </ul>
        {names.size === 0 && (
          <p>
            There are none yet. A state appears here once "actors" has given {track.name} a state, an attack or a
            telegraph.
          </p>
        )}
        <input
          type="text"
          aria-label="Break on another state"
          placeholder="To break on another state, type its name"
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && add(currentTarget)}
        />
      </div>
      <div class="latest">
        <Reasons inspector={inspector} track={track} limit={2} />
      </div>
    </>
  );
}
