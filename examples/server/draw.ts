import type { ActorView, View } from 'foekit/world';
import type { Tiles } from './messages.js';

type Pen = CanvasRenderingContext2D;

const [HERO, FOE, HARM, WARNING] = ['#4fe0cc', '#7d55cf', '#ff4569', '#ffd166'];

/** Draws any side-view world from its view alone, in tiles. */
export function draw(canvas: HTMLCanvasElement, { width, height, tiles }: Tiles, { actors }: View): void {
  const pen = canvas.getContext('2d') as Pen;
  const scale = canvas.width / width;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  box(pen, '#141833', 0, 0, width, height);
  for (let x = 1; x < width; x += 5.2) box(pen, '#1e2346', x, 4, 4, height, 2);
  tiles.forEach((tile, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    if (tile) box(pen, '#0d1020', x, y, 1, 1);
    if (tile && !tiles[i - width]) box(pen, '#3a8078', x, y, 1, 0.15);
  });

  for (const actor of actors) {
    for (const { name, left, top, width, height } of actor.hitboxes)
      if (name) box(pen, `${actor.role === 'hero' ? HERO : HARM}55`, left, top, width, height, 0.5);
    drawActor(pen, actor);
    if (actor.role === 'hero') drawHealth(pen, actor, 1, HERO);
    if (actor.role === 'boss') drawHealth(pen, actor, width - 9, FOE);
  }
}

function drawActor(pen: Pen, actor: ActorView): void {
  const { x, y, width, height, facing, role } = actor;
  const colour = role === 'hero' ? HERO : role === 'projectile' ? HARM : FOE;
  pen.globalAlpha = actor.hurtbox || role === 'projectile' ? 1 : 0.5;
  box(pen, actor.telegraph ? WARNING : colour, x - width / 2, y - height, width, height, 0.35);
  pen.globalAlpha = 1;
  if (role === 'projectile') return;
  for (const ahead of [0.05, 0.3])
    box(pen, '#0a0c18', x + facing * ahead * width - 0.06, y - height + 0.35, 0.12, actor.health > 0 ? 0.3 : 0.06);
  if (role === 'hero') return;
  pen.save();
  pen.translate(x, y - height - 0.3);
  pen.scale(0.02, 0.02);
  Object.assign(pen, { font: '24px system-ui, sans-serif', textAlign: 'center', fillStyle: '#aab6d3' });
  pen.fillText(actor.states.at(-1) ?? '', 0, 0);
  pen.restore();
}

function drawHealth(pen: Pen, { health, maxHealth }: ActorView, left: number, colour: string): void {
  const each = 8 / maxHealth;
  for (let i = 0; i < maxHealth; i++) box(pen, i < health ? colour : '#3a4276', left + i * each, 1, each - 0.1, 0.3);
}

function box(pen: Pen, colour: string, left: number, top: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(left, top, width, height, radius);
  pen.fill();
}
