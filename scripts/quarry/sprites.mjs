// The miner and the hound of the quarry example. Each frame is drawn from a pose, whose points are in pixels from the
// middle of the feet, with x ahead and y down.
import { Picture, sheetOf } from './picture.mjs';

const SIDE = 56;
const FEET = { x: 28, y: 48 };
const INK = 0x1d1426;
const COLUMNS = 8;

const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
const along = ([x, y], angle, length) => [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
const placed = (point) => plus(point, [FEET.x, FEET.y - 1.5]);
const cycle = (count, poseAt) => Array.from({ length: count }, (_, i) => poseAt((2 * Math.PI * i) / count));

/** The three joints of a limb of two equal bones. `bend` says to which side the middle one goes. */
function limb(root, end, length, bend) {
  const [dx, dy] = [end[0] - root[0], end[1] - root[1]];
  const spare = Math.sqrt(Math.max(length ** 2 - dx ** 2 - dy ** 2, 0)) / 2;
  return [root, along(plus(root, [dx / 2, dy / 2]), Math.atan2(dy, dx) + (bend * Math.PI) / 2, spare), end];
}

const STANDING = {
  hip: [0, -10],
  lean: 0,
  feet: [
    [-3, 0],
    [3, 0],
  ],
  hands: [
    [4, 7],
    [-3, 7],
  ],
  pick: -0.5,
};

function drawMiner(pose) {
  const { hip: hipAt, lean, feet, hands, pick, isDead } = { ...STANDING, ...pose };
  const picture = new Picture(SIDE, SIDE);
  const hip = placed(hipAt);
  const up = lean - Math.PI / 2;
  const [shoulder, head] = [along(hip, up, 8), along(hip, up, 14)];
  const onHead = (ahead, above) => along(along(head, lean, ahead), up, above);
  const drawLeg = (foot, cloth, boot) => {
    const joints = limb(hip, placed(foot), 11.5, -1);
    picture.line(joints, 3.6, cloth).line([joints[2], plus(joints[2], [2, 0])], 3, boot);
  };
  const [nearHand, farHand] = hands.map((hand) => plus(shoulder, hand));
  picture.line(limb(shoulder, farHand, 9, 1), 2.6, 0x1f7d7a).oval(farHand, 1.5, 1.5, 0xc98f6b);
  drawLeg(feet[1], 0x2c3560, 0x4a3028);
  drawLeg(feet[0], 0x44528f, 0x6e4634);
  picture.line([along(hip, up, 2), along(hip, up, 6)], 8, 0x35bfb0);
  picture.line([along(hip, lean, -3), along(hip, lean, 3)], 2, 0x6e4634);
  picture.oval(head, 4.2, 4.2, 0xf2bf94).line([onHead(-3, 0), onHead(-3, -2)], 2.6, 0x7a3b2a);
  picture.line([along(shoulder, lean, -3), along(shoulder, lean, 3)], 2.6, 0xa5f2e2);
  picture.line([onHead(-2, 3.4), onHead(1.6, 3.4)], 5, 0xf3f0e4).line([onHead(-5, 1.4), onHead(5, 1.4)], 1.5, 0xb9b6c4);
  picture.oval(onHead(4, 3.6), 1.6, 1.6, isDead ? 0x77748a : 0xbffcff).dot(onHead(2.2, -0.8), INK);
  const tip = along(nearHand, pick, 11);
  picture.line([along(nearHand, pick, -3), tip], 1.7, 0xb5824f);
  for (const side of [-1, 1]) picture.line([tip, along(tip, pick + side * 1.95, 6)], 3, 0xd5def0, 1);
  picture.line(limb(shoulder, nearHand, 9, 1), 2.8, 0x5adccb).oval(nearHand, 1.6, 1.6, 0xf2bf94);
  return picture.outline(INK);
}

function swing(heading) {
  return [-1.5, -0.3, 0.7, 0.9].map((turn) => ({
    lean: 0.15 + 0.15 * turn + 0.2 * heading,
    feet: [
      [-5, 0],
      [5, 0],
    ],
    hands: [along([0, 0], heading + turn, 7), [-5, 5]],
    pick: heading + turn,
  }));
}

/** Each tag has the milliseconds of a frame, and its poses. */
const MINER = {
  idle: [400, [{}, { hip: [0, -9] }]],
  run: [
    60,
    cycle(8, (turn) => ({
      hip: [0, -9.5 - Math.abs(Math.cos(turn))],
      lean: 0.25,
      feet: [turn, turn + Math.PI].map((at) => [Math.sin(at) * 7, -Math.max(Math.cos(at), 0) * 4]),
      hands: [
        [1 - Math.sin(turn) * 3, 6],
        [Math.sin(turn) * 5, 5],
      ],
      pick: -2.6,
    })),
  ],
  jump: [
    100,
    [
      {
        lean: 0.1,
        feet: [
          [-3, 0],
          [4, -5],
        ],
        hands: [
          [-4, 5],
          [5, -3],
        ],
        pick: -2.7,
      },
    ],
  ],
  fall: [
    100,
    [
      {
        feet: [
          [-4, -3],
          [3, 0],
        ],
        hands: [
          [-6, 0],
          [6, -2],
        ],
        pick: -2.2,
      },
    ],
  ],
  climb: [
    80,
    cycle(4, (turn) => ({
      hip: [-3, -10],
      feet: [1, -1].map((side) => [2, -2.5 + side * Math.sin(turn) * 2.5]),
      hands: [1, -1].map((side) => [7, -2 - side * Math.sin(turn) * 3]),
      pick: 2.4,
    })),
  ],
  roll: [
    58,
    cycle(6, (turn) => {
      const around = (angle, length) => along([0, -9], turn + angle, length);
      const hands = [0, 1].map(() => along([0, 0], turn + 2.2, 5));
      return { hip: around(2.9, 6), lean: turn + 1.2, feet: [around(1.6, 7), around(1.3, 7)], hands, pick: turn + 3 };
    }),
  ],
  slashAhead: [45, swing(0)],
  slashUp: [45, swing(-1.5)],
  slashDown: [45, swing(1.1)],
  dead: [
    120,
    [
      {
        hip: [-2, -7],
        lean: -0.6,
        hands: [
          [5, 0],
          [3, 2],
        ],
      },
      {
        hip: [0, -3],
        lean: -1.5,
        feet: [
          [10, 0],
          [8, -1],
        ],
        hands: [
          [5, 2],
          [-3, 2],
        ],
        pick: -0.2,
        isDead: true,
      },
    ],
  ],
};

const ON_ALL_FOURS = {
  rump: [-6, -9],
  chest: [3, -9.5],
  head: [9, -12],
  fore: [
    [3, 0],
    [6, 0],
  ],
  hind: [
    [-8, 0],
    [-5, 0],
  ],
  nod: 0.15,
  jaw: 0,
  tail: -0.3,
  spines: 2.5,
  eye: 0x7ff3ff,
};

function drawHound(pose) {
  const { fore, hind, nod, jaw, tail, spines, eye, ...body } = { ...ON_ALL_FOURS, ...pose };
  const [rump, chest, head] = [body.rump, body.chest, body.head].map(placed);
  const picture = new Picture(SIDE, SIDE);
  const pitch = Math.atan2(chest[1] - rump[1], chest[0] - rump[0]);
  const onBack = (ahead, above) => along(along(rump, pitch, ahead), pitch - Math.PI / 2, above);
  const drawLeg = (root, foot, bend, colour) => {
    const [, knee, paw] = limb(root, placed(foot), 10.5, bend);
    picture.line([root, knee], 4, colour, 2.4).line([knee, paw, plus(paw, [1.5, 0])], 2, colour);
  };
  drawLeg(rump, hind[1], -1, 0x666b96);
  drawLeg(chest, fore[1], 1, 0x666b96);
  const bend = along(rump, Math.PI + tail, 6);
  picture.line([rump, bend], 3, 0x8f97c2).line([bend, along(bend, Math.PI + tail + 0.7, 5)], 3, 0xeef0f7, 1);
  for (const at of [0, 3, 6, 9])
    picture.line([onBack(at, 2), onBack(at - 2, 3 + at / 6 + spines)], 3, pose.eye ?? 0x474a75, 1);
  picture.line([rump, chest], 6, 0xaab2d8, 8.5).line([chest, head], 6, 0xaab2d8, 5);
  picture.line([onBack(2, -2), onBack(9, -3)], 1.6, 0xdde2f4);
  for (const at of [1, 4, 7]) picture.line([onBack(at, 2.6), onBack(at + 0.6, 0.4)], 1.2, 0x666b96);
  drawLeg(rump, hind[0], -1, 0x99a1cb);
  drawLeg(chest, fore[0], 1, 0x99a1cb);
  const hinge = along(head, nod + Math.PI / 2, 1.6);
  picture.line([hinge, along(hinge, nod + jaw, 6)], 2.6, 0xbfc5e0, 1.4);
  picture.line([along(head, nod - 2.2, 2), along(head, nod - 2.2, 6.5)], 3, 0x666b96, 1);
  picture.line([head, along(head, nod, 6.5)], 5.6, 0xeef0f7, 2.2).dot(along(head, nod, 7), INK);
  picture.line([along(head, nod - 1.4, 1), along(head, nod - 0.2, 3)], 1.8, INK).dot(along(head, nod - 0.4, 2), eye);
  return picture.outline(INK);
}

function gait(reach, lag) {
  return cycle(6, (turn) => {
    const foot = (x, at) => [x + Math.sin(at) * reach, -Math.max(Math.cos(at), 0) * reach * 0.6];
    return {
      rump: [-6, -8.5 + (Math.sin(turn) * reach) / 6],
      chest: [3, -9 - (Math.sin(turn) * reach) / 6],
      head: [9.5, -10.5],
      fore: [foot(4, turn), foot(5, turn + lag)],
      hind: [foot(-7, turn + Math.PI), foot(-6, turn + Math.PI + lag)],
      jaw: reach / 16,
      tail: Math.sin(turn) * 0.25,
    };
  });
}

// As in the rest of the playground, gold is a wind-up and red is what hurts.
const CROUCHED = {
  chest: [1, -4.5],
  head: [7, -5],
  fore: [
    [8, 0],
    [10, 0],
  ],
  nod: -0.1,
  jaw: 0.5,
  eye: 0xffd166,
};
const LEAPING = {
  fore: [
    [11, -6],
    [12, -9],
  ],
  hind: [
    [-15, -3],
    [-14, -6],
  ],
  tail: 0,
};

const HOUND = {
  idle: [350, [{}, { chest: [3, -9], head: [9, -11.5], tail: -0.1 }]],
  sniff: [140, [0.8, 1].map((nod) => ({ chest: [3, -8], head: [9, -6], nod, tail: nod - 0.5 }))],
  walk: [100, gait(3, Math.PI)],
  run: [55, gait(6, 0.8)],
  jump: [
    100,
    [
      {
        ...LEAPING,
        rump: [-6, -6],
        chest: [3, -11],
        head: [8, -15],
        hind: [
          [-13, 0],
          [-11, 1],
        ],
        nod: -0.3,
      },
    ],
  ],
  fall: [
    100,
    [
      {
        rump: [-6, -12],
        chest: [3, -8],
        head: [9, -9],
        fore: [
          [7, 0],
          [10, -1],
        ],
        hind: [
          [-10, -6],
          [-7, -5],
        ],
        tail: 0.8,
      },
    ],
  ],
  climb: [
    80,
    cycle(4, (turn) => ({
      rump: [-3, -5],
      chest: [-2, -14],
      head: [0, -20],
      fore: [1, -1].map((side) => [5, -17 + side * Math.sin(turn) * 3]),
      hind: [1, -1].map((side) => [4, -2 - side * Math.sin(turn) * 2]),
      nod: -0.9,
      tail: -0.9,
    })),
  ],
  crouch: [
    70,
    [0, 1, 0, 1, 0, 1, 0].map((sway) => ({ ...CROUCHED, rump: [-7 - sway, -9], tail: 1 + sway * 0.3, spines: 5 })),
  ],
  pounce: [100, [{ ...LEAPING, head: [10, -12], nod: -0.25, jaw: 0.9, spines: 4, eye: 0xff4569 }]],
  recover: [
    150,
    [0.2, 0.5, 0.2, 0.5].map((jaw) => ({ rump: [-6, -5], chest: [3, -7], head: [9, -7], nod: 0.4, jaw, spines: 1 })),
  ],
  hurt: [
    100,
    [
      {
        rump: [-6, -6],
        chest: [2, -11],
        head: [6, -16],
        fore: [
          [8, -6],
          [9, -8],
        ],
        nod: -0.8,
        jaw: 0.7,
      },
    ],
  ],
  dead: [
    100,
    [
      {
        rump: [-6, -2],
        chest: [3, -3],
        head: [10, -2],
        fore: [
          [12, 0],
          [11, 0],
        ],
        hind: [
          [-15, 0],
          [-14, 0],
        ],
        spines: 0,
        eye: INK,
      },
    ],
  ],
};

/** Returns a sheet's picture, and the JSON that Aseprite would export with it. */
function exported(name, tags, draw) {
  const poses = Object.values(tags).flatMap(([duration, list]) => list.map((pose) => ({ duration, pose })));
  const picture = sheetOf(
    poses.map(({ pose }) => draw(pose)),
    COLUMNS,
  );
  const frames = poses.map(({ duration }, i) => ({
    filename: `${name} ${i}.aseprite`,
    frame: { x: (i % COLUMNS) * SIDE, y: Math.floor(i / COLUMNS) * SIDE, w: SIDE, h: SIDE },
    duration,
  }));
  let next = 0;
  const frameTags = Object.entries(tags).map(([tag, [, { length }]]) => {
    next += length;
    return { name: tag, from: next - length, to: next - 1, direction: 'forward' };
  });
  const meta = { image: `${name}.png`, size: { w: picture.width, h: picture.height }, frameTags };
  return { name, picture, data: { frames, meta } };
}

export const SHEETS = [exported('miner', MINER, drawMiner), exported('hound', HOUND, drawHound)];
