import type { JSX, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isHarmless } from '../../game/internal.js';
import type { InspectorState } from '../inspector-state.js';
import { type InspectorSource, MAX_LISTED_ACTORS } from '../sources/source.js';
import { clockText, truncate } from '../text.js';
import type { ActorTrack, TrackSegment } from '../time/actor-track.js';
import { itemsBetween, latestAt } from '../time/by-tick.js';
import { COLOURS, MONO_FONT, RULER_HEIGHT, TRACK_HEIGHT } from './style.js';

/** Only this many tracks are drawn, which is more than fit in the tallest time bar. */
const MAX_ROWS = 24;
const MAX_MARKERS = 100;
/** The share of the visible range that is kept ahead of the present tick during play. */
const LEAD = 0.05;

interface TracksProps {
  readonly inspector: InspectorState;
  readonly span: number;
  seek(tick: number): void;
}

/**
 * Shows a track of states for each actor that existed in the visible range of `span` ticks. Dragging over the tracks
 * seeks.
 */
export function Tracks({ inspector, span, seek }: TracksProps): JSX.Element {
  const { source, selected } = inspector;
  const canvas = useRef<HTMLCanvasElement>(null);
  const range = useRef<TickRange>({ from: 0, to: 0 });
  const isDragging = useRef(false);
  const [scrolled, setScrolled] = useState(0);
  if (!isDragging.current) range.current = visibleRange(source, span, range.current.from);
  const { from, to } = range.current;

  const isCrowd = source.tracks.size > MAX_LISTED_ACTORS;
  const tracks = [...source.tracks.values()]
    .filter(
      (track) =>
        track.id === selected ||
        (!track.isProjectile && (isCrowd ? track.hasChanged(from, to) : track.isPresent(from, to))),
    )
    .sort((a, b) => Number(b.id === selected) - Number(a.id === selected));
  const skipped = Math.min(Math.floor(scrolled / TRACK_HEIGHT), Math.max(tracks.length - 1, 0));
  const rows = tracks.slice(skipped, skipped + MAX_ROWS);
  useLayoutEffect(() => {
    if (canvas.current) paintTracks(canvas.current, rows, range.current, source);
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
    const track = rows[Math.floor((event.offsetY - RULER_HEIGHT) / TRACK_HEIGHT)];
    event.currentTarget.title = (track && latestAt(track.segments, tickAt(event))?.states.join(' › ')) ?? '';
  };
  const markers = itemsBetween(source.markers, from, to).filter(({ tick }) => tick >= from);
  return (
    <div class="tracks" onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}>
      <div class="view">
        <ul aria-label="Lanes">
          {rows.map(({ id, name }) => (
            <li key={id}>
              <button type="button" aria-pressed={id === selected} title={name} onClick={() => inspector.select(id)}>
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
          {evenSample(markers).map(({ tick, type, text }, i) => (
            <button
              key={i}
              type="button"
              class={`mark ${type}`}
              style={{ left: `${((tick - from) / (to - from)) * 100}%` }}
              aria-label={`${type} at ${clockText(tick, source.ticksPerSecond)}: ${text}`}
              title={`${type} at ${clockText(tick, source.ticksPerSecond)}: ${text}`}
              onClick={() => seek(tick)}
            />
          ))}
        </div>
      </div>
      <div class="extent" style={{ height: `${RULER_HEIGHT + (tracks.length + 1) * TRACK_HEIGHT}px` }} />
    </div>
  );
}

/** Scrolls the range, which began at the tick `previous`, only as far as is needed to keep the present tick in view. */
function visibleRange(
  { first, last, now, ticksPerSecond }: InspectorSource,
  wanted: number,
  previous: number,
): TickRange {
  const whole = Math.max(last - first, ticksPerSecond) / (1 - LEAD);
  const span = Number.isFinite(wanted) ? wanted : whole;
  const following = Math.min(Math.max(previous, now - span * (1 - LEAD)), now - (now < previous ? span / 2 : 0));
  const from = Math.max(Math.min(following, last - span * (1 - LEAD)), first);
  return { from, to: from + span };
}

/** Picks at most `MAX_MARKERS`, evenly spread. */
function evenSample<T>(markers: readonly T[]): T[] {
  const every = Math.ceil(markers.length / MAX_MARKERS);
  return markers.filter((_, i) => i % every === 0);
}

/** The ticks at the left and right ends of the tracks. */
interface TickRange {
  readonly from: number;
  readonly to: number;
}

/** The possible intervals between the ruler's lines, in seconds. */
const RULER_STEPS = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18_000];
const MIN_RULER_GAP = 70;
const CHAR_WIDTH = 6;

function paintTracks(
  canvas: HTMLCanvasElement,
  tracks: readonly ActorTrack[],
  { from, to }: TickRange,
  { now, last, ticksPerSecond }: Pick<InspectorSource, 'now' | 'last' | 'ticksPerSecond'>,
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { font: `10px ${MONO_FONT}`, textBaseline: 'middle' });
  const xOf = (tick: number): number => ((tick - from) / (to - from)) * width;
  const box = (colour: string, ...rect: [x: number, y: number, width: number, height: number]): void => {
    context.fillStyle = colour;
    context.fillRect(...rect);
  };
  const write = (colour: string, text: string, x: number, y: number): void => {
    context.fillStyle = colour;
    context.fillText(text, x, y);
  };

  const steps = RULER_STEPS.map((seconds) => seconds * ticksPerSecond);
  const step = steps.find((ticks) => xOf(from + ticks) >= MIN_RULER_GAP) ?? to - from;
  for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) {
    box(COLOURS.line, xOf(tick), 2, 1, height);
    write(
      COLOURS.soft,
      clockText(tick, ticksPerSecond).replace(/\.?0*$/, (end) => (end.startsWith('.') ? '' : end.slice(1))),
      xOf(tick) + 4,
      8,
    );
  }

  tracks.slice(0, Math.ceil(height / TRACK_HEIGHT)).forEach((track, row) => {
    const top = RULER_HEIGHT + row * TRACK_HEIGHT + 1;
    itemsBetween(track.segments, from, to).forEach((segment, i, all) => {
      const left = Math.max(xOf(segment.tick), 0);
      const length = Math.min(xOf(all[i + 1]?.tick ?? last), width) - left;
      if (!segment.label) return;
      box(colourOf(segment), left, top, length > 3 ? length - 1 : length, TRACK_HEIGHT - 2);
      const letters = Math.floor((length - 5) / CHAR_WIDTH);
      if (letters >= Math.min(segment.label.length, 4))
        write(COLOURS.text, truncate(segment.label, letters), left + 3, top + TRACK_HEIGHT / 2 - 0.5);
    });
    for (const entry of itemsBetween(track.entries, from, to)) {
      if (entry.event !== 'hit') continue;
      const colour = isHarmless(entry) ? COLOURS.lit : entry.result ? COLOURS.warning : COLOURS.harm;
      box(COLOURS.text, xOf(entry.tick) - 2.5, top - 1, 5, TRACK_HEIGHT);
      box(colour, xOf(entry.tick) - 1.5, top, 3, TRACK_HEIGHT - 2);
    }
  });

  box(`${COLOURS.panel}70`, xOf(now), RULER_HEIGHT, width, height);
  box(COLOURS.lit, xOf(now) - 1, 0, 2, height);
}

function colourOf({ threat, label }: TrackSegment): string {
  if (threat !== 'plain') return threat === 'attack' ? '#a32c4a' : '#8a6d24';
  const hash = [...label].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `hsl(${175 + (hash % 95)} 32% ${26 + (hash % 3) * 4}%)`;
}
