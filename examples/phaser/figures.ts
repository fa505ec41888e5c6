// Jointed figures, drawn 1 tall and facing right, with their feet at 0, 0. Nothing here concerns foekit.

type Pen = CanvasRenderingContext2D;

/** Angles are in radians. The arm's is 0 when it hangs, and rises forward. */
export interface Pose {
  readonly lean?: number;
  readonly crouch?: number;
  /** The leading foot's distance ahead, and its lift. */
  readonly step?: number;
  readonly lift?: number;
  readonly arm?: number;
  readonly unarmed?: boolean;
  /** From 0, upright, to 1, on its back. */
  readonly fallen?: number;
}

export interface Look {
  /** In tiles. */
  readonly height: number;
  readonly limbs: string;
  /** Without one, its ribs show. */
  readonly cloak?: string;
  readonly horns?: boolean;
  readonly blade: number;
  readonly poses: Readonly<Record<string, readonly Pose[]>>;
}

const cycle = (frames: number, pose: (turn: number) => Pose): Pose[] =>
  Array.from({ length: frames }, (_, i) => pose((i / frames) * 2 * Math.PI));
const stride = (lean: number, reach: number): Pose[] =>
  cycle(8, (turn) => ({ lean, step: reach * Math.sin(turn), lift: (reach / 2) * Math.cos(turn), crouch: reach / 2 }));
const idle = cycle(4, (turn) => ({ crouch: 0.06 + 0.04 * Math.sin(turn) }));
const leap = { step: 0.12, lift: 0.16, arm: 1.2 };
const lunge = { lean: 0.45, crouch: 0.4, step: 0.24 };

/** A list of poses for each clip, or for each state where a kind has no clips. */
export const LOOKS: Readonly<Record<string, Look>> = {
  player: {
    ...{ height: 1.8, limbs: '#aab6d3', cloak: '#4fe0cc', blade: 0.55 },
    poses: {
      ...{ idle, run: stride(0.25, 0.24), jump: [leap], dead: [{ fallen: 1, unarmed: true }] },
      slash: [2, 1.1, 0.4].map((arm) => ({ ...lunge, arm })),
    },
  },
  patroller: {
    ...{ height: 1.6, limbs: '#eef0e6', blade: 0.55 },
    poses: {
      ...{ idle, walk: stride(0.1, 0.16), hurt: [{ lean: -0.6, arm: 1.8 }, { lean: -0.3 }] },
      attack: [1.6, 2.4, 2.9, 0.9, 0.5, 0.4, 0.4].map((arm, i) => (i < 3 ? { lean: -0.2, arm } : { ...lunge, arm })),
      dead: [0.05, 0.15, 0.35, 0.6, 0.9, 1].map((fallen) => ({ fallen, unarmed: true })),
    },
  },
  imp: {
    ...{ height: 1.25, limbs: '#ff9a4d', cloak: '#b5562e', horns: true, blade: 0 },
    poses: {
      ...{ idle, chase: stride(0.45, 0.26), jump: [leap], dead: [{ fallen: 1 }] },
      heft: [{ lean: -0.3, step: 0.2, crouch: 0.3, arm: 3.2 }],
      hurl: [{ ...lunge, arm: 1.6 }],
    },
  },
  huntress: {
    ...{ height: 2.9, limbs: '#6a76a8', cloak: '#7d55cf', horns: true, blade: 0.6 },
    poses: {
      ...{ idle, run: stride(0.4, 0.26), jump: [leap], fall: [{ ...leap, arm: 1.8 }] },
      squat: [{ lean: 0.6, crouch: 1, step: 0.24, arm: -1.2 }],
      dashOnFloor: [{ lean: 0.9, crouch: 0.5, step: 0.32, arm: 1 }],
      aim: [{ ...leap, lean: -0.2, arm: 2.6 }],
      dashInAir: [{ ...leap, lean: 0.9, arm: 0.5 }],
      throwSword: [{ lean: -0.3, step: 0.2, crouch: 0.2, arm: 3.4 }],
      thrown: [{ ...lunge, arm: 1.6, unarmed: true }],
      throwSilk: cycle(4, (arm) => ({ ...leap, arm })),
      throwBarb: [{ lean: -0.15, arm: 2.6, unarmed: true }],
      dead: [{ fallen: 1, unarmed: true }],
    },
  },
};

/** A line or, with no width, a filled shape, through points given as x, y, x, y… */
export function trace(pen: Pen, colour: string, width: number, ...points: number[]): void {
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  if (width > 0) pen.stroke();
  else pen.fill();
}

export function disc(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function drawFigure(pen: Pen, { limbs, cloak, horns, blade }: Look, pose: Pose): void {
  const { lean = 0.05, crouch = 0, step = 0.1, lift = 0, arm = 0.5, unarmed, fallen = 0 } = pose;
  pen.translate(0.45 * fallen, -0.03 - 0.07 * fallen);
  pen.rotate((-fallen * Math.PI) / 2);
  const hip = -0.42 + 0.2 * crouch;
  for (const side of [-1, 1]) {
    const [x, y] = [side * step * (1 - fallen), -Math.max(side * lift, 0)];
    trace(pen, limbs, 0.05, 0, hip, x / 2 + 0.04 + 0.1 * crouch - y / 2, (hip + y) / 2, x, y, x + 0.05, y);
  }

  pen.translate(0, hip);
  pen.rotate(lean);
  const head = horns ? 0.08 : 0.11;
  if (cloak) {
    const tail = (0.18 + Math.abs(lean) / 4 + lift / 3) * (1 - fallen / 2);
    trace(pen, cloak, 0, 0.06, -0.37, 0.13, 0.06, 0.02, 0.02, -0.05, 0.14, -0.1, 0.06, -tail, 0.17, -0.08, -0.37);
    disc(pen, cloak, -0.015, -0.44, head + 0.02);
  } else {
    trace(pen, limbs, 0.04, -0.05, 0, 0.05, 0, 0, 0, 0, -0.35);
    for (const y of [-0.13, -0.2, -0.27]) trace(pen, limbs, 0.03, y / 3, y, -y / 3, y);
    trace(pen, limbs, 0.05, 0.02, -0.34, 0.09, -0.34);
  }
  if (horns) for (const x of [0, 0.06]) trace(pen, '#eef0e6', 0, x - 0.04, -0.48, x - 0.13, -0.66, x + 0.02, -0.5);
  disc(pen, '#eef0e6', 0.025, -0.44, cloak ? head - 0.015 : head);
  disc(pen, '#0a0c18', 0.025 + head / 2.2, -0.45, head / 3.6);

  pen.translate(0, -0.29);
  pen.rotate(-arm - lean);
  trace(pen, limbs, 0.045, 0, 0, -0.03, 0.13, 0, 0.25);
  if (unarmed || blade === 0) return;
  pen.translate(0, 0.25);
  pen.rotate(-0.6);
  trace(pen, '#aab6d3', 0, -0.022, 0, 0.022, 0, 0.016, blade - 0.08, 0, blade, -0.016, blade - 0.08);
  trace(pen, '#8a6a52', 0.03, -0.05, 0.02, 0.05, 0.02);
}
