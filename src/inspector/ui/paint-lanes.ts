import type { Subject } from '../subjects/subject.js';
import type { Lane, Stretch } from '../time/lane.js';
import { between } from '../time/ordered.js';
import { clockText } from '../words.js';
import { shortened } from './layout.js';
import { COLOURS, MONO } from './palette.js';

/** The ticks at the lanes' two ends. */
export interface Window {
  readonly from: number;
  readonly to: number;
}

export const LANE_HEIGHT = 17;
export const RULER_HEIGHT = 15;
/** In seconds. */
const RULER_STEPS = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 18_000];
const NARROWEST_STEP = 70;
const LETTER = 6;

export function paintLanes(
  canvas: HTMLCanvasElement,
  lanes: readonly Lane[],
  { from, to }: Window,
  { now, last, ticksPerSecond }: Pick<Subject, 'now' | 'last' | 'ticksPerSecond'>,
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: `10px ${MONO}`, textBaseline: 'middle' });
  const xOf = (tick: number): number => ((tick - from) / (to - from)) * width;
  const box = (colour: string, ...rect: [x: number, y: number, width: number, height: number]): void => {
    pen.fillStyle = colour;
    pen.fillRect(...rect);
  };
  const write = (colour: string, text: string, x: number, y: number): void => {
    pen.fillStyle = colour;
    pen.fillText(text, x, y);
  };

  const steps = RULER_STEPS.map((seconds) => seconds * ticksPerSecond);
  const step = steps.find((ticks) => xOf(from + ticks) >= NARROWEST_STEP) ?? to - from;
  for (let tick = Math.ceil(from / step) * step; tick <= to; tick += step) {
    box(COLOURS.line, xOf(tick), 2, 1, height);
    write(
      COLOURS.soft,
      clockText(tick, ticksPerSecond).replace(/\.?0*$/, (end) => (end.startsWith('.') ? '' : end.slice(1))),
      xOf(tick) + 4,
      8,
    );
  }

  lanes.slice(0, Math.ceil(height / LANE_HEIGHT)).forEach((lane, row) => {
    const top = RULER_HEIGHT + row * LANE_HEIGHT + 1;
    between(lane.stretches, from, to).forEach((stretch, i, all) => {
      const left = Math.max(xOf(stretch.tick), 0);
      const length = Math.min(xOf(all[i + 1]?.tick ?? last), width) - left;
      if (!stretch.label) return;
      box(colourOf(stretch), left, top, length > 3 ? length - 1 : length, LANE_HEIGHT - 2);
      const letters = Math.floor((length - 5) / LETTER);
      if (letters >= Math.min(stretch.label.length, 4))
        write(COLOURS.text, shortened(stretch.label, letters), left + 3, top + LANE_HEIGHT / 2 - 0.5);
    });
    for (const { tick } of between(lane.entries, from, to).filter(({ event }) => event === 'hit')) {
      box(COLOURS.text, xOf(tick) - 2.5, top - 1, 5, LANE_HEIGHT);
      box(COLOURS.harm, xOf(tick) - 1.5, top, 3, LANE_HEIGHT - 2);
    }
  });

  box(`${COLOURS.panel}70`, xOf(now), RULER_HEIGHT, width, height);
  box(COLOURS.lit, xOf(now) - 1, 0, 2, height);
}

function colourOf({ tone, label }: Stretch): string {
  if (tone !== 'plain') return tone === 'attack' ? '#a32c4a' : '#8a6d24';
  const hash = [...label].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `hsl(${175 + (hash % 95)} 32% ${26 + (hash % 3) * 4}%)`;
}
