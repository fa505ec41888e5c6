import type { Foe } from 'foekit/phaser';
import type Phaser from 'phaser';
import { disc, drawFigure, LOOKS, trace } from './figures.js';

/** Pixels to a tile. */
export const TILE = 48;
export const COLOURS = {
  haze: 0x3a4276,
  bone: 0xeef0e6,
  steel: 0xaab6d3,
  hero: 0x4fe0cc,
  cloak: 0x7d55cf,
  harm: 0xff4569,
  warning: 0xffd166,
};

/** foekit keeps the time, and the game shows the frame. */
export function showFoe({ kind, sprite, clip, brain, facing, invulnerable }: Foe): void {
  sprite.setFlipX(facing < 0);
  if (kind === 'pot') sprite.rotation += 0.2 * facing;
  if (kind === 'barb') {
    sprite.setTint(brain?.telegraph ? COLOURS.warning : COLOURS.harm);
    sprite.setRotation((clip?.time ?? 0) * (brain?.is('bob') ? 1 : 25));
  }
  if (!clip || !LOOKS[kind]) return;
  let { name } = clip;
  if (name === 'throwSword' && !brain?.telegraph) name = 'thrown';
  if (name === 'chase' && sprite.body?.velocity.y !== 0) name = 'jump';
  // The patroller has clips. The others have only their states and their times.
  const frame = kind === 'patroller' ? clip.frame : Math.floor(clip.time * 16) % LOOKS[kind].poses[name].length;
  sprite.setTexture(`${kind}/${name}/${frame}`).setTint(brain?.telegraph ? COLOURS.warning : 0xffffff);
  sprite.setAlpha(invulnerable && clip.time % 0.16 > 0.08 ? 0.55 : 1);
}

/** Draws the textures that a larger game would load. Each is drawn in tiles. */
export function drawArt({ textures }: Phaser.Scene): void {
  if (textures.exists('sky')) return;
  const paint = (key: string, width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): void => {
    const size = { width: 2 * Math.round((width * TILE) / 2), height: 2 * Math.round((height * TILE) / 2) };
    const canvas = Object.assign(document.createElement('canvas'), size);
    const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    pen.scale(TILE, TILE);
    draw(pen);
    textures.addCanvas(key, canvas);
  };

  for (const [kind, look] of Object.entries(LOOKS)) {
    const [width, height] = [2.4 * look.height, 1.7 * look.height];
    for (const [name, poses] of Object.entries(look.poses))
      for (const [frame, pose] of poses.entries())
        paint(`${kind}/${name}/${frame}`, width, height, (pen) => {
          pen.transform(look.height, 0, 0, look.height, width / 2, height);
          drawFigure(pen, look, pose);
        });
  }
  paint('sword', 5, 0.5, (pen) => {
    trace(pen, '#ff4569', 0, 0.6, 0.12, 4, 0.12, 5, 0.25, 4, 0.38, 0.6, 0.38);
    trace(pen, '#eef0e6', 0.07, 0.1, 0.25, 4, 0.25);
    trace(pen, '#eef0e6', 0.1, 0.6, 0.05, 0.6, 0.45);
  });
  paint('pot', 0.6, 0.6, (pen) => {
    disc(pen, '#ff4569', 0.3, 0.34, 0.24);
    trace(pen, '#eef0e6', 0.09, 0.18, 0.09, 0.42, 0.09);
  });
  paint('barb', 1, 1, (pen) => {
    pen.translate(0.5, 0.5);
    for (let thorn = 0; thorn < 3; thorn++) {
      pen.rotate((2 * Math.PI) / 3);
      trace(pen, '#ffffff', 0, -0.14, 0, -0.08, -0.3, 0.14, -0.48, 0.06, -0.24, 0.14, 0);
    }
    disc(pen, '#0a0c18', 0, 0, 0.06);
  });
  paint('sky', 38, 17, drawSky);
}

function drawSky(pen: CanvasRenderingContext2D): void {
  const dusk = pen.createLinearGradient(0, 0, 0, 15);
  dusk.addColorStop(0, '#0a0c18');
  dusk.addColorStop(1, '#343b6c');
  pen.fillStyle = dusk;
  pen.fillRect(0, 0, 38, 17);
  for (let i = 0; i < 70; i++) disc(pen, '#6a76a8', (i * i * 0.731) % 38, (i * 2.417) % 9, 0.02 + (i % 3) / 100);
  for (const radius of [2.2, 1.6]) disc(pen, '#aab6d30c', 20.5, 3.6, radius);
  disc(pen, '#aab6d3', 20.5, 3.6, 1.1);
  for (const [colour, base, gap] of [
    ['#20254a', 9, 2.3],
    ['#141833', 12, 1.7],
  ] as const)
    for (let x = 0; x < 39; x += gap) {
      const top = base + 1.6 * Math.sin(x * x);
      trace(pen, colour, 0, x - gap, 17, x - 0.5, top + 1.6, x, top, x + 0.5, top + 1.6, x + gap, 17);
    }
}
