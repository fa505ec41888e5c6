// Draws the pictures that a larger game would load from files. Nothing here concerns foekit. Sizes are in tiles.
import type Phaser from 'phaser';
import { ANIMATIONS } from './animations.js';

/** Pixels to a tile. */
export const TILE = 40;
/** A creature's frame is this many tiles wide and high, and its feet are one tile above the frame's bottom edge. */
export const FRAME = 4;

type Pen = CanvasRenderingContext2D;
/** Draws a creature that faces right, with its feet at (0, 0). `progress` goes from 0 to 1 over an animation's frames. */
type Drawing = (pen: Pen, pose: string, progress: number, turn: number) => void;

function oval(pen: Pen, colour: string, x: number, y: number, rx: number, ry = rx, angle = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, angle, 0, 2 * Math.PI);
  pen.fill();
}

/** Draws a line through points that are given as x, y, x, y and so on. With a width of 0 it fills their shape. */
function line(pen: Pen, colour: string, width: number, ...points: number[]): void {
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  if (width > 0) pen.stroke();
  else pen.fill();
}

function turnAbout(pen: Pen, y: number, angle: number): void {
  pen.translate(0, y);
  pen.rotate(angle);
  pen.translate(0, -y);
}

const DRAWINGS: Record<string, Drawing> = {
  hero(pen, pose, progress, turn) {
    if (pose === 'roll') pen.scale(0.8, 0.8);
    if (pose === 'roll') turnAbout(pen, -0.9, turn);
    if (pose === 'dead') turnAbout(pen, -0.35, -1.5 * progress);
    const stride = { run: 0.35 * Math.sin(turn), jump: 0.3, fall: -0.2 }[pose] ?? 0.13;
    for (const side of [-1, 1]) line(pen, '#e9dfc4', 0.15, side * 0.08, -0.55, side * stride, -0.08);
    pen.translate(0, 0.03 * Math.sin(pose === 'run' ? 2 * turn : turn));
    line(pen, '#3fbfa8', 0, -0.18, -1.2, 0.2, -1.2, 0.36, -0.42, pose === 'stand' ? -0.4 : -0.65, -0.45);
    oval(pen, '#f6eed8', 0.03, -1.35, 0.28, 0.26);
    for (const x of [0.08, 0.22]) oval(pen, '#15232b', x, -1.3, 0.035, 0.06);
    oval(pen, '#e2574c', 0, -1.68, 0.55, 0.25, -0.12);
    for (const x of [-0.3, 0.02, 0.3]) oval(pen, '#f6eed8', x, -1.78 + x * x - x / 8, 0.08, 0.055);
  },
  beetle(pen, pose, progress, turn) {
    const isBiting = pose === 'attack' && progress > 0.5;
    if (pose === 'dead') turnAbout(pen, -0.55, -Math.PI * progress);
    if (pose === 'hurt') turnAbout(pen, 0, -0.3);
    if (pose === 'attack') pen.translate(isBiting ? 1.4 * (1 - progress) : -progress / 2, 0);
    for (const leg of [-1, 0, 1]) {
      const step = pose === 'walk' ? 0.15 * Math.sin(turn + leg * 2) : 0;
      line(pen, '#8d7fc4', 0.08, leg * 0.3, -0.4, leg * 0.5 + step, -0.25, leg * 0.5 + step, -0.04);
    }
    const gape = pose === 'attack' && !isBiting ? 0.2 + progress : 0.06;
    for (const side of [-1, 1])
      line(pen, '#f6eed8', 0.08, 0.75, -0.5, 1, -0.5 + side * (gape + 0.12), 1.25, -0.5 + side * gape);
    oval(pen, '#43397a', 0.58, -0.52, 0.3, 0.27);
    oval(pen, '#6f5bd0', -0.1, -0.65, 0.65, 0.42 + 0.015 * Math.sin(turn));
    oval(pen, '#a99af0', -0.15, -0.86, 0.35, 0.1, -0.1);
    oval(pen, '#ffd166', 0.69, -0.6, 0.06);
  },
  moth(pen, pose, progress, turn) {
    if (pose === 'dead') pen.transform(1, 0, 0, 1 - 0.55 * progress, 0, 0);
    const spread = { fly: 0.72 + 0.25 * Math.cos(turn), flare: 0.45 + 0.7 * progress }[pose] ?? 0.9;
    const eyespot = pose === 'flare' ? '#ff5d73' : '#5b3f57';
    for (const side of [-1, 1]) {
      const x = side * spread;
      oval(pen, '#c9905e', 0.6 * x, -0.5, 0.6 * spread, 0.38, side * 0.6);
      oval(pen, '#f0cf9a', 0.85 * x, -1.3, 0.9 * spread, 0.52, -side * 0.45);
      oval(pen, eyespot, 1.1 * x, -1.42, 0.26 * spread, 0.24);
      oval(pen, '#f6eed8', 1.1 * x, -1.42, 0.1 * spread, 0.1);
      line(pen, '#f6eed8', 0.05, 0, -1.6, side * 0.15, -2, side * 0.4, -2.15);
    }
    oval(pen, '#8a5f55', 0, -0.7, 0.24, 0.62);
    oval(pen, '#f6eed8', 0, -1.35, 0.32, 0.36);
    for (const x of [-0.13, 0.13]) oval(pen, '#15232b', x, -1.42, 0.08, 0.11);
  },
};

function drawForest(pen: Pen): void {
  const night = pen.createLinearGradient(0, 0, 0, 15);
  night.addColorStop(0, '#0b161d');
  night.addColorStop(1, '#1f4a4a');
  pen.fillStyle = night;
  pen.fillRect(0, 0, 30, 17);
  for (const radius of [3, 2.1]) oval(pen, '#d8f3e60a', 8, 4, radius);
  oval(pen, '#b9d8cd', 8, 4, 1.2);
  for (const [colour, count, size] of [['#17383b', 9, 1.4] as const, ['#122a30', 5, 2.2] as const])
    for (let i = 0; i < count; i++) {
      const [x, top] = [(30 * (i + 0.4 + 0.3 * Math.sin(i * i))) / count, 9 + 2.5 * Math.sin(i * 2.3 + size)];
      line(pen, colour, size / 3, x, top, x + 0.3, top + 3, x, 16);
      oval(pen, colour, x, top, size, size / 2.6, 0.15 * Math.sin(i * 5));
    }
  for (let i = 0; i < 40; i++) oval(pen, '#a6e8b840', (i * i * 0.731) % 30, 2 + ((i * 2.417) % 12), 0.04);
}

/** The frames are earth, earth with moss on top, and a branch. */
function drawTile(pen: Pen, frame: number): void {
  if (frame < 2) line(pen, '#101c21', 0, 0, 0, 1, 0, 1, 1, 0, 1);
  if (frame < 2) oval(pen, '#18282e', 0.3 + frame * 0.4, 0.65, 0.14, 0.08);
  if (frame === 2) line(pen, '#6b4f3f', 0.26, 0, 0.15, 1, 0.15);
  if (frame > 0) for (const x of [0, 0.33, 0.67, 1]) oval(pen, '#4f9d69', x, 0, 0.24, frame === 1 ? 0.24 : 0.12);
}

export function drawArt({ textures }: Phaser.Scene): void {
  const sheet = (key: string, width: number, height: number, count: number, draw: (pen: Pen, i: number) => void) => {
    const texture = textures.createCanvas(key, width * TILE * count, height * TILE) as Phaser.Textures.CanvasTexture;
    const pen = texture.context;
    for (let i = 0; i < count; i++) {
      texture.add(i, 0, i * width * TILE, 0, width * TILE, height * TILE);
      pen.save();
      pen.setTransform(TILE, 0, 0, TILE, i * width * TILE, 0);
      pen.beginPath();
      pen.rect(0, 0, width, height);
      pen.clip();
      draw(pen, i);
      pen.restore();
    }
    texture.refresh();
  };
  for (const { key, frames } of ANIMATIONS) {
    const [kind, pose] = key.split('-');
    sheet(key, FRAME, FRAME, frames.length, (pen, i) => {
      pen.translate(FRAME / 2, FRAME - 1);
      DRAWINGS[kind](pen, pose, i / Math.max(frames.length - 1, 1), (2 * Math.PI * i) / frames.length);
    });
  }
  sheet('forest', 30, 17, 1, drawForest);
  sheet('tiles', 1, 1, 3, drawTile);
  sheet('spark', 0.2, 0.2, 1, (pen) => oval(pen, '#f6eed8', 0.1, 0.1, 0.1));
  sheet('thorn', 1, 0.4, 1, (pen) => line(pen, '#ff5d73', 0, 0, 0.2, 0.55, 0, 1, 0.2, 0.55, 0.4));
  sheet('slash', 4, 4, 1, (pen) => {
    oval(pen, '#c8fff0c0', 2, 2, 1.9, 1.8);
    pen.globalCompositeOperation = 'destination-out';
    oval(pen, '#000', 1.3, 2, 2.1, 1.95);
  });
}
