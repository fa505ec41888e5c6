// The drawings of the wolf, the turtle, the spider, the blaster and the golem.
import type { ActorView } from 'foekit/world';
import { along, clamp, plus, range, type Vector } from '../maths.js';
import { blend, PALETTE, shaded } from '../palette.js';
import type { Pen } from '../pen.js';
import type { DrawContext, Drawing } from './drawing.js';
import { type BipedPose, Rig, seenFromTheSide, stride, transform } from './rig.js';

function isMoving({ vx, vy }: ActorView): boolean {
  return vx !== 0 || vy !== 0;
}

/** Draws a leg of two bones that steps when the body moves. `knee` is the joint's offset from the middle of the leg. */
function drawLeg(
  pen: Pen,
  root: Vector,
  footX: number,
  phase: number | undefined,
  reach: number,
  knee: Vector,
  width: number,
  colour: number,
): void {
  const foot: Vector =
    phase === undefined ? [footX, 0] : [footX + Math.sin(phase) * reach, -Math.max(Math.cos(phase), 0) * reach * 0.7];
  pen.line([root, plus([(root[0] + foot[0]) / 2, (root[1] + foot[1]) / 2], knee), foot], width, colour);
}

/**
 * Makes a drawing that falls over when the actor dies. `phase` is the angle of the walk cycle, or undefined while the
 * actor stands still.
 */
function beast(strideRate: number, draw: (context: DrawContext, phase: number | undefined) => void): () => Drawing {
  return () => ({
    draw(context: DrawContext): void {
      const { actor, pen, time } = context;
      const fallen = actor.health > 0 ? 0 : clamp((actor.clips[0]?.time ?? 1) * 4, 0, 1);
      if (fallen > 0)
        pen
          .tint(PALETTE.night, 0.45)
          .spin([0, -Math.min(actor.height, actor.width) / 2], -fallen * (actor.height > 2 ? 1.5 : Math.PI));
      draw(context, isMoving(actor) ? time * strideRate + actor.id : undefined);
    },
  });
}

const shifted = (phase: number | undefined, by: number): number | undefined =>
  phase === undefined ? undefined : phase + by;

export const wolfDrawing = beast(14, ({ actor, pen, time }, phase) => {
  const fur = PALETTE.steel;
  const isAngry = actor.statuses.includes('aggressive');
  const head: Vector = [0.55 + (actor.states.includes('swing') ? 0.15 : 0), isAngry ? -0.62 : -0.78];
  [0.32, -0.34, 0.24, -0.42].forEach((x, i) => {
    drawLeg(
      pen,
      [x, -0.48],
      x,
      shifted(phase, i * 1.9),
      0.2,
      [x > 0 ? 0.03 : -0.09, 0],
      0.11,
      shaded(fur, i < 2 ? 0.45 : 0.15),
    );
  });
  const wag = (isAngry ? 3.1 : 3.7) + Math.sin(time * 7) * 0.2;
  pen.ribbon(
    [[-0.45, -0.6], along([-0.45, -0.6], wag, 0.3), along([-0.45, -0.6], wag + 0.2, 0.62)],
    0.22,
    shaded(fur, 0.2),
  );
  pen.shape(
    [
      [-0.52, -0.68],
      [0.1, -0.72],
      [0.42, -0.84],
      [0.52, -0.45],
      [0.2, -0.32],
      [-0.2, -0.44],
      [-0.5, -0.4],
    ],
    fur,
  );
  pen.shape(
    transform(head, 0.1, 1, [
      [-0.2, 0.1],
      [-0.18, -0.16],
      [-0.13, -0.38],
      [0, -0.18],
      [0.12, -0.12],
      [0.42, 0],
      [0.4, 0.1],
      [0.05, 0.18],
    ]),
    blend(fur, PALETTE.bone, 0.5),
  );
  pen
    .disc(plus(head, [0.09, -0.03]), 0.04, isAngry ? PALETTE.harm : PALETTE.night)
    .disc(plus(head, [0.41, 0.06]), 0.045, PALETTE.night);
});

export const turtleDrawing = beast(6, ({ actor, pen }, phase) => {
  const size = actor.width / 0.8;
  const skin = blend(PALETTE.moss, PALETTE.bone, 0.45);
  [0.28, -0.28].forEach((x, i) => {
    drawLeg(
      pen,
      [x * size, -0.16 * size],
      x * 1.35 * size,
      shifted(phase, i * Math.PI),
      0.1 * size,
      [0.04, 0],
      0.14 * size,
      skin,
    );
  });
  pen
    .line(
      [
        [0.3 * size, -0.2 * size],
        [0.6 * size, -0.3 * size],
      ],
      0.19 * size,
      skin,
    )
    .disc([0.62 * size, -0.33 * size], 0.035 * size, PALETTE.night);
  const dome = (radius: number): Vector[] =>
    range(7).map((i) => along([0, -0.12 * size], Math.PI + (i * Math.PI) / 6, radius * size));
  pen.shape(dome(0.46), PALETTE.wood).line(dome(0.25), 0.04 * size, shaded(PALETTE.wood, 0.45));
  for (const i of [1, 3, 5]) pen.line([dome(0.25)[i], dome(0.45)[i]], 0.04 * size, shaded(PALETTE.wood, 0.45));
  pen.line(
    [
      [-0.47 * size, -0.12 * size],
      [0.47 * size, -0.12 * size],
    ],
    0.08 * size,
    blend(PALETTE.wood, PALETTE.bone, 0.4),
  );
});

export const spiderDrawing = beast(16, ({ pen }, phase) => {
  const coat = shaded(PALETTE.cloak, 0.25);
  const legs = (offset: number, colour: number): void => {
    [-0.95, -0.45, 0.45, 0.95].forEach((x, i) => {
      drawLeg(
        pen,
        [x * 0.2, -0.45],
        x + offset,
        shifted(phase, i * 2.4 + offset * 20),
        0.14,
        [x * 0.2, -0.55],
        0.07,
        colour,
      );
    });
  };
  legs(0.14, shaded(coat, 0.35));
  pen
    .oval([-0.3, -0.55], 0.45, 0.35, coat)
    .oval([0.3, -0.45], 0.28, 0.23, shaded(coat, 0.15))
    .star([-0.34, -0.6], 4, 0.2, 0.06, 0, PALETTE.steel);
  legs(0, blend(coat, PALETTE.bone, 0.2));
  for (const eye of [
    [0.4, -0.54],
    [0.51, -0.49],
    [0.41, -0.42],
  ] as const)
    pen.disc(eye, 0.045, PALETTE.harm);
});

/** A walking powder keg with a wick, which swells as it burns down. */
export const blasterDrawing = beast(12, ({ actor, pen, effects, time }, phase) => {
  const burnt = actor.clips.find(({ name }) => name === 'fuse')?.time;
  const radius = 0.42 + (burnt ?? 0) * 0.1 + (burnt ? Math.sin(burnt * burnt * 18) * 0.03 : 0);
  const middle: Vector = [0, -0.28 - radius];
  [0.17, -0.17].forEach((x, i) => {
    drawLeg(pen, [x, -0.36], x, shifted(phase, i * Math.PI), 0.14, [0.07, 0], 0.1, PALETTE.edge);
  });
  pen.disc(middle, radius, PALETTE.edge).disc(plus(middle, [0.03, 0.03]), radius * 0.88, PALETTE.haze);
  pen.line(
    [along(middle, Math.PI - 0.35, radius), plus(middle, [0, radius * 0.5]), along(middle, 0.35, radius)],
    0.08,
    PALETTE.harm,
  );
  for (const x of [0.05, 0.27]) pen.oval(plus(middle, [x, -0.08]), 0.06, 0.09, PALETTE.bone);
  const tip = plus(middle, [-0.2, -radius - 0.25]);
  pen.line([plus(middle, [0, -radius]), plus(middle, [-0.03, -radius - 0.18]), tip], 0.07, PALETTE.wood);
  if (burnt) pen.star(tip, 5, 0.22, 0.08, time * 20, PALETTE.warning);
  if (actor.tags.includes('charged'))
    effects.star(middle, 9, radius + 0.35, radius + 0.08, Math.floor(time * 12), PALETTE.hero, 0.6);
});

const LOOMING: BipedPose = {
  hip: [0, -0.3],
  lean: 0.15,
  nearFoot: [-0.13, 0],
  farFoot: [0.14, 0],
  nearHand: [-0.1, 0.44],
  farHand: [0.2, 0.42],
  blade: 0,
};

/** A heap of mossy boulders with long arms. */
export function golemDrawing(): Drawing {
  const rig = new Rig({ leg: 0.32, trunk: 0.42, arm: 0.48, neck: 0.13 });
  return beast(4.5, ({ actor, pen, dt }, phase) => {
    const arms = actor.states.includes('swing')
      ? ({ nearHand: [0.44, 0.1], farHand: [0.46, -0.05], lean: 0.4 } as const)
      : {};
    const joints = rig.move(
      { ...LOOMING, ...(phase === undefined ? {} : stride(phase, 0.28, 0.11)), ...arms },
      seenFromTheSide(actor),
      dt,
      18,
    );
    const rock = blend(PALETTE.edge, PALETTE.bone, 0.2);
    const drawArm = (arm: readonly Vector[], colour: number): Pen =>
      pen.line(arm, 0.34, colour).star(arm[2], 3, 0.3, 0.27, 0.4, colour);
    drawArm(joints.farArm, shaded(rock, 0.4));
    pen.line(joints.farLeg, 0.38, shaded(rock, 0.4)).line(joints.nearLeg, 0.38, shaded(rock, 0.15));
    const onBack = (points: readonly Vector[]): Vector[] => transform(joints.hip, joints.lean, 1, points);
    pen.shape(
      onBack([
        [-0.36, 0.08],
        [-0.5, -0.5],
        [-0.72, -1.05],
        [-0.4, -1.35],
        [0.45, -1.3],
        [0.66, -0.9],
        [0.36, 0.05],
      ]),
      rock,
    );
    pen.shape(
      onBack([
        [-0.72, -1.05],
        [-0.4, -1.37],
        [0.1, -1.34],
        [-0.15, -1.1],
        [-0.35, -1.16],
        [-0.5, -0.85],
      ]),
      PALETTE.moss,
    );
    pen.star(onBack([[0.27, -0.7]])[0], 4, 0.2, 0.09, 0, PALETTE.hero);
    pen
      .box(joints.head[0] - 0.05, joints.head[1] - 0.3, 0.52, 0.46, shaded(rock, 0.1), 1, 0.12)
      .line([plus(joints.head, [0.18, -0.1]), plus(joints.head, [0.4, -0.1])], 0.07, PALETTE.hero);
    drawArm(joints.nearArm, shaded(rock, 0.18));
  })();
}
