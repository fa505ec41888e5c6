import type { ActorView } from 'foekit/world';
import { archerFigure } from './archer.js';
import { batFigure } from './bat.js';
import { beaconFigure } from './beacon.js';
import { blasterFigure, golemFigure, spiderFigure, turtleFigure, wolfFigure } from './beasts.js';
import type { Figure } from './figure.js';
import { heroFigure } from './hero.js';
import { huntressFigure } from './huntress.js';
import { leaderFigure } from './leader.js';
import { patrollerFigure } from './patroller.js';
import { plainFigure } from './plain.js';
import { arrowFigure, barbFigure, plainShot, stoneFigure, swordFigure } from './shots.js';
import { stalkerFigure } from './stalker.js';

const CREATURES = new Map([
  ['hero', heroFigure],
  ['huntress', huntressFigure],
  ['stalker', stalkerFigure],
  ['bat', batFigure],
  ['leader', leaderFigure],
]);
/** These go by tag, so that variants of a kind keep its art. */
const TAGGED = new Map([
  ['skeleton', archerFigure],
  ['wolf', wolfFigure],
  ['golem', golemFigure],
  ['turtle', turtleFigure],
  ['spider', spiderFigure],
  ['blaster', blasterFigure],
  ['beacon', beaconFigure],
  ['patroller', patrollerFigure],
]);
const SHOTS = new Map([
  ['sword', swordFigure],
  ['barb', barbFigure],
  ['arrow', arrowFigure],
  ['stone', stoneFigure],
]);

export function figureFor({ kind, role, tags }: ActorView): Figure {
  if (role === 'projectile') return SHOTS.get(kind) ?? plainShot;
  return (CREATURES.get(kind) ?? tags.map((tag) => TAGGED.get(tag)).find(Boolean))?.() ?? plainFigure(kind);
}
