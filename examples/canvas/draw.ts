import type { Brain } from 'foekit';
import type { Point, Wasp } from './wasp.js';

type Pen = CanvasRenderingContext2D;
type Shown = Pick<Brain<Wasp>, 'body' | 'states' | 'telegraph' | 'attack' | 'time'>;

/** `ahead` is the time since the last step, which keeps motion smooth on a fast screen. */
export function draw(canvas: HTMLCanvasElement, lantern: Point, brains: readonly Shown[], ahead: number): void {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d') as Pen;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);

  const glow = pen.createRadialGradient(lantern.x, lantern.y, 0, lantern.x, lantern.y, 320);
  glow.addColorStop(0, '#2f5d6e');
  glow.addColorStop(0.3, '#1e2346');
  glow.addColorStop(1, '#0d1020');
  pen.fillStyle = glow;
  pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  const isStung = brains.some(({ states }) => states.includes('gloat'));
  oval(pen, isStung ? '#ff4569' : '#4fe0cc', lantern.x, lantern.y, 12, 12);
  oval(pen, '#eef0e6', lantern.x, lantern.y, 6, 6);
  for (const brain of brains) drawWasp(pen, brain, ahead);
}

function drawWasp(pen: Pen, { body, states, telegraph, attack, time }: Shown, ahead: number): void {
  const colour = telegraph ? '#ffd166' : attack ? '#ff4569' : '#aab6d3';
  pen.save();
  pen.translate(body.x, body.y);
  Object.assign(pen, { font: '13px system-ui, sans-serif', textAlign: 'center', fillStyle: colour });
  pen.fillText(states.join(' › '), 0, -46);
  pen.rotate(body.heading);
  pen.translate(body.speed * ahead, 0);
  for (let x = 36; telegraph && x < 270; x += 16) oval(pen, '#ffd16699', x, 0, 3, 1);
  for (const side of [-1, 1]) oval(pen, '#eef0e655', -6, side * 16, 17, 6, side * (2 + 0.25 * Math.sin(time * 70)));
  oval(pen, colour, -32, 0, 9, 1.5);
  oval(pen, colour, -17, 0, 14, 8);
  for (const x of [-22, -14]) oval(pen, '#141833', x, 0, 2, 8);
  oval(pen, colour, 2, 0, 8, 6.5);
  oval(pen, colour, 14, 0, 5, 6);
  for (const side of [-1, 1]) oval(pen, '#141833', 15, side * 3.5, 2.5, 2);
  pen.restore();
}

function oval(pen: Pen, colour: string, x: number, y: number, across: number, down: number, angle = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, angle, 0, 2 * Math.PI);
  pen.fill();
}
