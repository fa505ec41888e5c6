// Draws the game's sprite sheets, and loads them with their animations as any Kaplay game would.
import type { KAPLAYCtx, SpriteAnims } from 'kaplay';

export const TILE = 32;
/** Every figure stands on the middle of the bottom edge of a square frame of this size. */
const FRAME = 96;

let pen: CanvasRenderingContext2D;

function oval(fill: string, x: number, y: number, width: number, height = width): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Draws a line through points that are given as x, y, x, y and so on. With a width of 0 it fills the shape. */
function path(colour: string, width: number, ...points: number[]): void {
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  if (width > 0) pen.stroke();
  else pen.fill();
}

function sheet(width: number, height: number, count: number, draw: (frame: number) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: width * count, height });
  pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  for (let frame = 0; frame < count; frame++) {
    pen.setTransform(1, 0, 0, 1, (frame + 0.5) * width, height);
    draw(frame);
  }
  return canvas;
}

function legs(colour: string, width: number, hip: number, stride: number): void {
  for (const side of [-1, 1]) path(colour, width, side * 2, hip, side * (3 + stride), -width / 2);
}

function drawHero(frame: number): void {
  const stride = frame >= 1 && frame <= 4 ? [8, 0, -12, 0][frame - 1] : 0;
  const isSlashing = frame === 5;
  legs('#9db4dd', 5, -14, stride);
  path('#d9483b', 0, -2, -31, -19 - Math.abs(stride) / 2, -22, -13, -12, 0, -14);
  path('#4f86d9', 15, 0, -27, 0, -19);
  oval('#dfe7f5', 1, -38, 8);
  path('#1d2440', 3, 3, -38, 8, -38);
  path('#d9483b', 4, 0, -46, -8, -45);
  path('#f4f8ff', 3, 7, -22, isSlashing ? 42 : 20, isSlashing ? -20 : -42);
  if (isSlashing) path('#ffffff70', 0, 16, -46, 36, -40, 47, -22, 38, -4, 38, -24);
}

function drawGuard(frame: number): void {
  if (frame === 7) {
    path('#cfc9b4', 4, -16, -3, 6, -3);
    oval('#e9e4d0', 12, -7, 7);
    return;
  }
  legs('#cfc9b4', 4, -18, frame >= 1 && frame <= 4 ? [6, 0, -10, 0][frame - 1] : 0);
  path('#cfc9b4', 3, 0, -18, 0, -34);
  for (const y of [-31, -26, -21]) path('#e9e4d0', 3, -6, y, 6, y);
  oval('#e9e4d0', 1, -41, 8);
  oval('#e0433a', 5, -42, 2.3);
  const [x, y] = frame === 5 ? [-14, -66] : frame === 6 ? [46, -14] : [22, -44];
  path('#cfc9b4', 3, 0, -30, x / 3, -30 + (y + 30) / 3);
  path(frame === 5 ? '#ffd166' : '#9aa7b8', 4, x / 3, -30 + (y + 30) / 3, x, y);
}

function drawToad(frame: number): void {
  const height = [16, 17, 12, 21, 18, 18, 7][frame];
  for (const side of [-1, 1]) oval('#2f7a45', side * 15, -4, 10, frame === 3 ? 4 : 5);
  oval('#4cae5b', 0, -height, 23, height);
  for (const x of [-14, -6]) oval('#2f7a45', x, -height * 1.3 + x / -4, 3, 2);
  const throat = frame === 4 ? 15 : 10;
  oval(frame === 4 ? '#e5ff8a' : '#cfe6a0', 11, -height * 0.65, throat, throat * (height / 22));
  if (frame === 6) return;
  for (const x of [3, 14]) {
    oval('#4cae5b', x, -2 * height + 2, 6);
    oval(frame === 2 || frame === 4 ? '#ff7a45' : '#ffe27a', x + 1, -2 * height + 1, 4);
    oval('#10201a', x + 2, -2 * height + 1, 2.2, 1.3);
  }
  if (frame === 5) oval('#5b1f2c', 18, -22, 6, 5);
}

function drawBat(frame: number): void {
  const tip = [-26, -13, -1, -13][frame];
  for (const side of [-1, 1]) {
    path('#7a55b8', 0, 0, -14, side * 12, tip / 2 - 12, side * 24, tip, side * 13, tip / 2 - 1, 0, -5);
    path('#a37fe0', 0, side * 6, -23, side * 6, -14, 0, -16);
  }
  oval('#a37fe0', 0, -10, 7, 8);
  for (const x of [-1, 4]) oval('#ffe27a', x, -12, 1.5);
}

/** The frames are stone, stone with grass on top, and a plank. */
function drawTile(frame: number): void {
  if (frame === 2) {
    path('#6b4a32', 0, -16, -32, 16, -32, 16, -23, -16, -23);
    path('#a9794e', 0, -16, -32, 15, -32, 15, -27, -16, -27);
    return;
  }
  path('#232a45', 0, -16, -32, 16, -32, 16, 0, -16, 0);
  for (const [left, right, top] of [
    [-15, 15, -31],
    [-16, -1, -15],
    [1, 16, -15],
  ])
    path('#303a5c', 0, left, top, right, top, right, top + 14, left, top + 14);
  if (frame === 1) path('#4f9d69', 0, -16, -32, 16, -32, 16, -26, 9, -23, 2, -27, -6, -22, -16, -26);
}

function drawSky(): void {
  const sky = pen.createLinearGradient(0, -544, 0, 0);
  sky.addColorStop(0, '#0d1130');
  sky.addColorStop(1, '#45407a');
  pen.fillStyle = sky;
  pen.fillRect(-480, -544, 960, 544);
  for (let i = 0; i < 70; i++)
    oval('#ffffff90', ((i * 397) % 960) - 480, -544 + ((i * i * 53) % 330), 0.6 + (i % 3) * 0.3);
  for (const radius of [90, 68]) oval('#f3eed010', 250, -420, radius);
  oval('#f3eed0', 250, -420, 46);
  for (const [fill, rise, shift] of [
    ['#2c2b5c', 250, 0],
    ['#20214a', 160, 2],
  ] as const) {
    const ridge = Array.from({ length: 49 }, (_, i) => [
      i * 20 - 480,
      36 * Math.sin(i / 4 + shift) + 12 * Math.sin(i * 0.9) - rise,
    ]);
    path(fill, 0, -480, 0, ...ridge.flat(), 480, 0);
  }
}

export function loadArt(k: KAPLAYCtx): void {
  const figure = (name: string, count: number, draw: (frame: number) => void, anims: SpriteAnims) =>
    k.loadSprite(name, sheet(FRAME, FRAME, count, draw), { sliceX: count, anims });
  const walk = { from: 1, to: 4, loop: true, speed: 9 };
  figure('hero', 6, drawHero, { stand: 0, walk, slash: 5 });
  // The patroller's blow lands after 0.47 s, which is when the second frame of "swing" begins.
  figure('patroller', 8, drawGuard, { stand: 0, walk, swing: { from: 5, to: 6, speed: 1 / 0.47 }, bones: 7 });
  figure('toad', 7, drawToad, {
    sit: { from: 0, to: 1, loop: true, speed: 3 },
    crouch: 2,
    leap: 3,
    swell: 4,
    spit: 5,
    flat: 6,
  });
  figure('bat', 4, drawBat, { fly: { from: 0, to: 3, loop: true, speed: 14 } });
  k.loadSprite('tiles', sheet(TILE, TILE, 3, drawTile), { sliceX: 3 });
  k.loadSprite('sky', sheet(960, 544, 1, drawSky));
}
