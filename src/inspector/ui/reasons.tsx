import type { JSX } from 'preact';
import type { Desk } from '../desk.js';
import type { Lane } from '../time/lane.js';
import { countUpTo } from '../time/ordered.js';
import { clockText, entryText } from '../words.js';

/** What an actor did up to now and why, the latest first. Each line leads to its moment. */
export function Reasons({
  desk,
  lane,
  most,
}: {
  readonly desk: Desk;
  readonly lane: Lane;
  readonly most: number;
}): JSX.Element {
  const { subject } = desk;
  const end = countUpTo(lane.entries, subject.now);
  const start = Math.max(end - most, 0);
  const lines = lane.entries.slice(start, end).map((entry, i) => {
    const { what, why } = entryText(entry);
    return (
      <li key={start + i}>
        <button
          type="button"
          class={entry.event}
          title={`${what}\n${why}`}
          onClick={() => desk.attempt(() => subject.seek(entry.tick))}
        >
          <time>{clockText(entry.tick, subject.ticksPerSecond)}</time>
          <b>{what}</b>
          <span>{why}</span>
        </button>
      </li>
    );
  });
  return (
    <ol class="reasons" aria-label="Reasons">
      {lines.length > 0 ? lines.reverse() : <li class="empty">It has decided nothing yet.</li>}
    </ol>
  );
}
