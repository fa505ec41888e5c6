import { range, TURN, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';

export const RUN_FRAMES = 6;
/** The chaser's frames, in the order of the sprite sheet. The run cycle comes first. */
export const POSES: readonly string[] = [
  ...range(RUN_FRAMES).map(() => 'run'),
  'stand',
  'crouch',
  'bite',
  'dead',
  'mark',
];

const HIDE = blend(PALETTE.cloak, PALETTE.haze, 0.45);

/** A hunched, quilled biter that is mostly jaw, facing right with its feet on the origin. */
export function drawChaser(pen: Pen, frame: number): Pen {
  const pose = POSES[frame];
  if (pose === 'mark')
    return pen.disc([0, -0.3], 0.45, PALETTE.white, 0.3).line(
      range(25).map((i) => [Math.cos((i * TURN) / 24) * 0.45, Math.sin((i * TURN) / 24) * 0.45 - 0.3]),
      0.05,
      PALETTE.white,
    );
  if (pose === 'dead') return drawRemains(pen);
  const phase = (frame / RUN_FRAMES) * TURN;
  const isRunning = pose === 'run';
  const lean = { crouch: -0.1, bite: 0.14 }[pose] ?? 0;
  const back = pose === 'crouch' ? -0.22 : -0.3 - (isRunning ? Math.abs(Math.sin(phase)) * 0.05 : 0);
  const gape = { crouch: 0.17, bite: 0.02 }[pose] ?? 0.05;
  const hide = { crouch: PALETTE.warning, bite: PALETTE.harm }[pose] ?? HIDE;
  const dark = shaded(hide, 0.5);
  const at = (x: number, y: number): Vector => [x + lean, y + back];

  pen.oval([0, 0], 0.34, 0.13, PALETTE.night, 0.45);
  [-0.15, 0.1, -0.08, 0.16].forEach((hip, i) => {
    const swing = phase + (i === 0 || i === 3 ? 0 : Math.PI);
    const [step, lift] = isRunning ? [Math.cos(swing) * 0.12, Math.max(-Math.sin(swing), 0) * 0.07] : [0, 0];
    pen.line(
      [at(hip, 0.05), [hip + lean / 2 + step / 2 - 0.06, back / 3], [hip + step, -lift]],
      0.06,
      i < 2 ? shaded(hide, 0.7) : dark,
    );
  });
  for (const i of range(4)) {
    const [x, rise] = [i * 0.1 - 0.2, pose === 'crouch' ? 0.44 : 0.31];
    pen.shape(
      [at(x - 0.07, -0.06), at(x - 0.14, -rise + Math.abs(i - 2) * 0.04), at(x + 0.08, -0.1)],
      blend(hide, PALETTE.bone, 0.35),
    );
  }
  pen
    .oval(at(-0.03, 0), 0.28, 0.2, PALETTE.night)
    .oval(at(-0.03, 0), 0.25, 0.17, hide)
    .oval(at(-0.04, 0.08), 0.19, 0.08, dark, 0.7);
  pen.shape([at(0.1, 0.02), at(0.38, 0.04 + gape), at(0.33, 0.12 + gape), at(0.08, 0.15)], dark);
  for (const x of [0.23, 0.33])
    pen.shape([at(x - 0.04, -gape / 2), at(x, 0.09 - gape / 2), at(x + 0.04, -gape / 2)], PALETTE.bone);
  pen.shape(
    [at(0.06, -0.15), at(0.25, -0.16 - gape / 2), at(0.42, -0.04 - gape), at(0.38, 0.01 - gape / 2), at(0.08, 0.05)],
    blend(hide, PALETTE.bone, 0.15),
  );
  return pen.oval(at(0.23, -0.08 - gape / 2), 0.045, 0.032, hide === HIDE ? PALETTE.bone : PALETTE.night);
}

function drawRemains(pen: Pen): Pen {
  pen.oval([0, -0.04], 0.3, 0.12, shaded(HIDE, 0.65), 0.8);
  for (const x of [-0.14, -0.02, 0.1])
    pen.line(
      [
        [x, -0.02],
        [x + 0.04, -0.12],
        [x, -0.19],
      ],
      0.035,
      shaded(PALETTE.bone, 0.5),
    );
  return pen;
}
