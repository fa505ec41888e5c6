// Draws the pictures that a larger game would load from files. Nothing here concerns foekit. Sizes are in pixels.
import type Phaser from 'phaser';
import { ANIMATIONS } from './animations.js';

export const WIDTH = 960;
export const HEIGHT = 608;

type Pen = CanvasRenderingContext2D;
/** Draws a creature around (0, 0). Over an animation's frames, `progress` goes from 0 to 1, and `turn` once round a circle. */
type Drawing = (pen: Pen, pose: string, progress: number, turn: number) => void;

function oval(pen: Pen, colour: string, x: number, y: number, rx: number, ry = rx, angle = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, angle, 0, 2 * Math.PI);
  pen.fill();
}

/** Draws a line through points that are given as x, y, x, y and so on. */
function line(pen: Pen, colour: string, width: number, ...points: number[]): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  pen.stroke();
}

const DRAWINGS: Record<string, Drawing> = {
  diver(pen, pose, progress, turn) {
    for (const side of [-1, 1]) oval(pen, '#4fe0cc', -22 + 3 * side * Math.sin(turn), 6 * side, 10, 4, -side * 0.3);
    const tip = pose === 'stab' ? 40 + 24 * progress : 30;
    line(pen, '#e8f1f2', 2.5, tip - 44, 12, tip, 12);
    line(pen, '#e8f1f2', 2.5, tip, 6, tip - 9, 7, tip - 9, 17, tip, 18);
    oval(pen, '#e0a93e', -6, 0, 12, 13);
    oval(pen, '#ffd166', 2, 0, 10);
    oval(pen, '#123848', 6, 0, 4.5, 6.5);
    if (pose === 'guard') oval(pen, '#c8fff040', 0, 0, 30);
    if (pose === 'guard') oval(pen, '#c8fff0', 19, 0, 4, 19);
  },
  crab(pen, pose, progress, turn) {
    if (pose === 'dead') pen.globalAlpha = 1 - 0.55 * progress;
    const curl = pose === 'dead' ? 16 * progress : 0;
    for (const side of [-1, 1])
      for (let leg = 0; leg < 3; leg++) {
        const [y, step] = [leg * 13 - 20, pose === 'walk' ? 4 * Math.sin(turn + leg * 2 + side) : 0];
        line(pen, '#b8432f', 6, side * 36, y, side * (60 - curl), y - 12 + step, side * (72 - 2 * curl), y + step);
      }
    const swell = pose === 'spit' ? 6 * progress : 0;
    oval(pen, '#b8432f', 0, 3, 49 + swell, 33 + swell);
    oval(pen, pose === 'dazed' ? '#ffc2a3' : '#f26b4e', 0, -2, 47 + swell, 30 + swell);
    for (const x of [-24, 0, 24]) oval(pen, '#ff9a78', x, -16 + Math.abs(x) / 4, 8, 5);
    oval(pen, '#5a1e1e', 0, 25, 7 + swell, 2 + swell);
    for (const x of [-15, 15]) {
      oval(pen, '#fff6e6', x, 12, 8);
      const roll = pose === 'dazed' ? 4 : 0;
      if (pose === 'dead') line(pen, '#12222b', 2.5, x - 5, 12, x + 5, 12);
      else oval(pen, '#12222b', x + roll * Math.cos(turn + x), 14 + roll * (Math.sin(turn + x) - 0.5), 3.5);
    }
  },
  claw(pen, pose, progress) {
    if (pose === 'dead') pen.globalAlpha = 1 - progress;
    const gape = { rest: 3 + 3 * progress, open: 6 + 12 * progress }[pose] ?? 0;
    for (const side of [-1, 1]) {
      const colour = pose === 'open' ? '#ffd166' : '#ff9a78';
      oval(pen, colour, side * (7 + gape / 2), 12, 8, 20, -side * (gape / 30 - 0.15));
    }
    oval(pen, '#b8432f', 0, -6, 20, 18);
    oval(pen, '#f26b4e', 0, -9, 18, 15);
  },
};

function drawSeabed(pen: Pen): void {
  const water = pen.createRadialGradient(0, 0, 80, 0, 0, 600);
  water.addColorStop(0, '#1d5f70');
  water.addColorStop(1, '#0a2434');
  pen.fillStyle = water;
  pen.fillRect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT);
  for (let i = 0; i < 70; i++) {
    const [x, y] = [((i * i * 37.3) % WIDTH) - WIDTH / 2, ((i * 91.7) % HEIGHT) - HEIGHT / 2];
    if (Math.abs(x) < 380 && y < 240) line(pen, '#ffffff0d', 3, x - 22, y, x - 8, y - 4, x + 8, y + 2, x + 22, y - 2);
    else for (const lean of [-12, 0, 12]) line(pen, '#1d6b62', 4, x, y, x + lean / 3, y - 14, x + lean, y - 26);
  }
}

function drawRock(pen: Pen): void {
  line(pen, '#27404f', 28, -34, -9, 34, -9, 34, 9, -34, 9, -34, -9);
  line(pen, '#4d6f7d', 24, -33, -11, 33, -11, 33, 0, -33, 0, -33, -11);
  for (const x of [-26, -14, 22]) oval(pen, '#7fb5a8', x, (x % 5) * 3 - 5, 5, 4);
}

export function drawArt({ textures, anims }: Phaser.Scene): void {
  if (textures.exists('seabed')) return;
  const sheet = (key: string, width: number, height: number, count: number, draw: (pen: Pen, i: number) => void) => {
    const texture = textures.createCanvas(key, width * count, height) as Phaser.Textures.CanvasTexture;
    for (let i = 0; i < count; i++) {
      texture.add(i, 0, i * width, 0, width, height);
      texture.context.setTransform(1, 0, 0, 1, (i + 0.5) * width, height / 2);
      draw(texture.context, i);
    }
    texture.refresh();
  };
  for (const animation of Object.values(ANIMATIONS)) {
    const [kind, pose] = animation.key.split('-');
    const count = animation.frames.length;
    sheet(animation.key, 160, 96, count, (pen, i) =>
      DRAWINGS[kind](pen, pose, i / Math.max(count - 1, 1), (2 * Math.PI * i) / count),
    );
    anims.create(animation);
  }
  sheet('seabed', WIDTH, HEIGHT, 1, drawSeabed);
  sheet('rock', 96, 48, 1, drawRock);
  sheet('spine', 32, 10, 1, (pen) => oval(pen, '#ffe3b0', 0, 0, 16, 4));
}
