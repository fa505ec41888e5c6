import type { JSX, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Desk } from '../desk.js';
import { CROWD, type Subject } from '../subjects/subject.js';
import { between, latestAt } from '../time/ordered.js';
import { clockText } from '../words.js';
import { LANE_HEIGHT, paintLanes, RULER_HEIGHT, type Window } from './paint-lanes.js';

/** More than fit in the tallest timeline. */
const ROWS_DRAWN = 24;
const MOST_MARKS = 100;
/** The share of the window that is kept ahead of the present while it plays. */
const LEAD = 0.05;

/** A lane of states for each actor that was there in the window of time. Dragging over them seeks. */
export function Lanes({
  desk,
  span,
  seek,
}: {
  readonly desk: Desk;
  readonly span: number;
  seek(tick: number): void;
}): JSX.Element {
  const { subject, selected } = desk;
  const canvas = useRef<HTMLCanvasElement>(null);
  const held = useRef<Window>({ from: 0, to: 0 });
  const isDragging = useRef(false);
  const [scrolled, setScrolled] = useState(0);
  if (!isDragging.current) held.current = windowOf(subject, span, held.current.from);
  const { from, to } = held.current;

  const isCrowd = subject.lanes.size > CROWD;
  const lanes = [...subject.lanes.values()]
    .filter(
      (lane) =>
        lane.id === selected || (!lane.isProjectile && (isCrowd ? lane.changes(from, to) : lane.isPresent(from, to))),
    )
    .sort((a, b) => Number(b.id === selected) - Number(a.id === selected));
  const skipped = Math.min(Math.floor(scrolled / LANE_HEIGHT), Math.max(lanes.length - 1, 0));
  const rows = lanes.slice(skipped, skipped + ROWS_DRAWN);
  useLayoutEffect(() => {
    if (canvas.current) paintLanes(canvas.current, rows, held.current, subject);
  });

  const tickAt = ({ clientX, currentTarget }: TargetedPointerEvent<HTMLCanvasElement>): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return from + Math.min(Math.max((clientX - left) / width, 0), 1) * (to - from);
  };
  const onPointerDown = (event: TargetedPointerEvent<HTMLCanvasElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    isDragging.current = true;
    seek(tickAt(event));
  };
  const onPointerMove = (event: TargetedPointerEvent<HTMLCanvasElement>): void => {
    if (isDragging.current) seek(tickAt(event));
    const lane = rows[Math.floor((event.offsetY - RULER_HEIGHT) / LANE_HEIGHT)];
    event.currentTarget.title = (lane && latestAt(lane.stretches, tickAt(event))?.states.join(' › ')) ?? '';
  };
  const marks = between(subject.marks, from, to).filter(({ tick }) => tick >= from);
  return (
    <div class="lanes" onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}>
      <div class="view">
        <ul aria-label="Lanes">
          {rows.map(({ id, name }) => (
            <li key={id}>
              <button type="button" aria-pressed={id === selected} title={name} onClick={() => desk.select(id)}>
                {name}
              </button>
            </li>
          ))}
        </ul>
        <div class="track">
          <canvas
            ref={canvas}
            onPointerDown={onPointerDown}
            onPointerMove={onPointerMove}
            onLostPointerCapture={() => {
              isDragging.current = false;
            }}
          />
          {thinned(marks).map(({ tick, type, text }, i) => (
            <button
              key={i}
              type="button"
              class={`mark ${type}`}
              style={{ left: `${((tick - from) / (to - from)) * 100}%` }}
              aria-label={`${type} at ${clockText(tick, subject.ticksPerSecond)}: ${text}`}
              title={`${type} at ${clockText(tick, subject.ticksPerSecond)}: ${text}`}
              onClick={() => seek(tick)}
            />
          ))}
        </div>
      </div>
      <div class="extent" style={{ height: `${RULER_HEIGHT + (lanes.length + 1) * LANE_HEIGHT}px` }} />
    </div>
  );
}

/** It moves only as far as it must to keep the present in view. */
function windowOf({ first, last, now, ticksPerSecond }: Subject, wanted: number, previous: number): Window {
  const whole = Math.max(last - first, ticksPerSecond) / (1 - LEAD);
  const span = Number.isFinite(wanted) ? wanted : whole;
  const following = Math.min(Math.max(previous, now - span * (1 - LEAD)), now - (now < previous ? span / 2 : 0));
  const from = Math.max(Math.min(following, last - span * (1 - LEAD)), first);
  return { from, to: from + span };
}

function thinned<T>(marks: readonly T[]): T[] {
  const every = Math.ceil(marks.length / MOST_MARKS);
  return marks.filter((_, i) => i % every === 0);
}
