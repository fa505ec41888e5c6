// Draws the game's pictures, and makes ordinary Excalibur graphics and animations of them.
import { Animation, Canvas, type Graphic } from 'excalibur';

export const TILE = 32;

let pen: CanvasRenderingContext2D;

function oval(fill: string, x: number, y: number, width: number, height = width): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
  pen.fill();
}

function box(fill: string, left: number, top: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(left, top, width, height, radius);
  pen.fill();
}

/** Makes a square picture. The drawing's origin is in its middle, which is where a figure stands. */
function picture(size: number, draw: () => void): Graphic {
  const paint = (context: CanvasRenderingContext2D) => {
    pen = context;
    pen.translate(size / 2, size / 2);
    draw();
  };
  return new Canvas({ width: size, height: size, cache: true, draw: paint });
}

function twoFrames(size: number, frameDuration: number, draw: (step: number) => void): Animation {
  return new Animation({
    frames: [-1, 1].map((step) => ({ graphic: picture(size, () => draw(step)) })),
    frameDuration,
  });
}

function drawHero(step: number): void {
  oval('#00000050', 0, 9, 12, 5);
  for (const side of [-1, 1]) oval('#22304a', side * 4, 8 + side * step * 2, 3.5);
  box('#3fa7d6', -9, -11, 18, 18, 6);
  box('#f2c14e', -9, 0, 18, 3);
  oval('#e8eef7', 0, -16, 8);
  box('#22304a', -3, -18, 10, 3, 1);
  box('#ee6352', -2, -28, 4, 7, 2);
}

function drawWarden(step: number, eyes: string, drop = 0, halo = false): void {
  oval('#00000050', 0, 16, 25, 9);
  if (halo) for (const radius of [38, 30]) oval('#c45cff38', 0, -10, radius);
  for (const side of [-1, 1]) box('#3a2f4d', side * 10 - 6, 6 + side * step * 2, 12, 13, 4);
  pen.translate(0, drop);
  box('#7c2d48', -21, -24, 42, 36, 10);
  box('#a7a2bd', -14, -24, 28, 28, 8);
  oval(eyes, 0, -9, 4);
  for (const side of [-1, 1]) {
    oval('#d0a94f', side * 19, -20, 9, 7);
    box('#d0a94f', side * 11 - 2, -50, 4, 16, 2);
  }
  box('#c9c5dc', -10, -42, 20, 20, 6);
  box('#1c1628', -7, -35, 16, 6, 2);
  for (const x of [-2, 5]) oval(eyes, x, -32, 2);
}

function drawBeetle(step: number, shell: string, jaws = 3): void {
  oval('#00000050', 0, 5, 11, 4);
  for (const x of [-6, 0, 6]) box('#1c1628', x - 1 + step * (x ? 1 : -1), -8, 2, 16, 1);
  oval(shell, -1, -1, 9, 7);
  box('#00000050', -10, -1.5, 16, 1);
  oval('#2d2238', 8, -1, 4);
  for (const side of [-1, 1]) box('#f5ecd7', 10, side * jaws - 2, 6, 2, 1);
}

function drawFloor(shade: string): void {
  box('#26323b', -16, -16, 32, 32);
  box(shade, -15, -15, 30, 30, 3);
}

function drawWall(hasFront: boolean): void {
  box('#5d7380', -16, -16, 32, 32);
  if (!hasFront) return;
  box('#86a0ab', -16, -4, 32, 3);
  box('#171f27', -16, -1, 32, 17);
  for (const [left, top, width] of [
    [-15, 0, 30],
    [-16, 8, 15],
    [1, 8, 15],
  ])
    box('#3b4b58', left, top, width, 7, 1);
}

function drawArc(colour: string, radius: number, width: number, spread: number): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round' });
  pen.beginPath();
  pen.arc(0, 0, radius, -spread, spread);
  pen.stroke();
}

/** The graphics of each sort of actor, by name. All actors of a sort share them. */
export const figures: Record<string, Record<string, Graphic>> = {
  hero: { stand: picture(64, () => drawHero(0)), walk: twoFrames(64, 130, drawHero) },
  warden: {
    stand: picture(112, () => drawWarden(0, '#6ef3d6')),
    walk: twoFrames(112, 280, (step) => drawWarden(step, '#6ef3d6')),
    aim: picture(112, () => drawWarden(0, '#ff4d4d', 3)),
    chant: twoFrames(112, 90, (step) => drawWarden(0, '#e3a6ff', step, true)),
    kneel: picture(112, () => drawWarden(0, '#55506b', 10)),
  },
  chaser: {
    run: twoFrames(40, 90, (step) => drawBeetle(step, '#e08a3c')),
    bite: twoFrames(40, 70, (step) => drawBeetle(0, '#ff4d4d', 3 + 2 * step)),
  },
};
export const floors = ['#2e3c46', '#31414b', '#2c3943', '#30463f'].map((shade) =>
  picture(TILE, () => drawFloor(shade)),
);
export const [wallTop, wallFront] = [false, true].map((hasFront) => picture(TILE, () => drawWall(hasFront)));
export const slash = picture(112, () => drawArc('#ffffffd0', 40, 7, 0.9));
export const shield = picture(64, () => drawArc('#ffe08a', 24, 4, Math.PI));
