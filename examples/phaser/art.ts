import { patrollerClips } from 'foekit/bestiary';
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

/** For each kind, the Phaser animation of each of its clips or states. foekit plays them, and mirrors the sprites. */
export const ANIMATIONS = Object.fromEntries(
  Object.entries(LOOKS).map(([kind, { poses }]) => [
    kind,
    Object.fromEntries(Object.keys(poses).map((name) => [name, `${kind}/${name}`])),
  ]),
);

/** Adds what the animations do not show: tints, spins, and two poses that have no state of their own. */
export function showFoe({ kind, sprite, clip, brain, body, facing, invulnerable }: Foe): void {
  const time = clip?.time ?? 0;
  if (kind === 'sword') sprite.setFlipX(facing < 0);
  if (kind === 'pot') sprite.rotation += 0.2 * facing;
  if (kind === 'barb') sprite.setRotation(time * (brain?.is('bob') ? 1 : 25));
  if (clip?.name === 'throwSword' && !brain?.telegraph) sprite.setTexture('huntress/thrown/0');
  if (clip?.name === 'chase' && !body.onFloor) sprite.setTexture('imp/jump/0');
  sprite.setTint(brain?.telegraph ? COLOURS.warning : kind === 'barb' ? COLOURS.harm : 0xffffff);
  sprite.setAlpha(invulnerable && time % 0.16 > 0.08 ? 0.55 : 1);
}

/** The patroller's animations take their timing from its clips, so that its sword is out when its blow lands. */
function createAnimation(anims: Phaser.Animations.AnimationManager, kind: string, name: string, count: number): void {
  const key = `${kind}/${name}`;
  const clip = kind === 'patroller' ? patrollerClips[name as keyof typeof patrollerClips] : undefined;
  const frames = Array.from({ length: count }, (_, i) => ({
    key: `${key}/${i}`,
    duration: clip && 1000 * ((clip.frames[i + 1] ?? clip.seconds) - clip.frames[i]),
  }));
  anims.create({ key, frames, frameRate: 16, repeat: clip?.loop === false ? 0 : -1 });
}

/** Draws the textures that a larger game would load, and makes their animations. Each texture is drawn in tiles. */
export function drawArt({ textures, anims }: Phaser.Scene): void {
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
    for (const [name, poses] of Object.entries(look.poses)) {
      for (const [frame, pose] of poses.entries())
        paint(`${kind}/${name}/${frame}`, width, height, (pen) => {
          pen.transform(look.height, 0, 0, look.height, width / 2, height);
          drawFigure(pen, look, pose);
        });
      createAnimation(anims, kind, name, poses.length);
    }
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
