import type { ActorView } from 'foekit/world';
import type { Figure } from './figure.js';
import { heroFigure } from './hero.js';
import { huntressFigure } from './huntress.js';
import { plainFigure } from './plain.js';
import { barbFigure, plainShot, swordFigure } from './shots.js';

const CREATURES = new Map([
  ['hero', heroFigure],
  ['huntress', huntressFigure],
]);
const SHOTS = new Map([
  ['sword', swordFigure],
  ['barb', barbFigure],
]);

export function figureFor({ kind, role }: ActorView): Figure {
  if (role === 'projectile') return SHOTS.get(kind) ?? plainShot;
  return CREATURES.get(kind)?.() ?? plainFigure(kind);
}
