// The art of each creature and projectile, which is drawn in code. This file chooses the drawing for an actor.
import type { ActorView } from 'foekit/world';
import { archerDrawing } from './archer.js';
import { batDrawing } from './bat.js';
import { beaconDrawing } from './beacon.js';
import { blasterDrawing, golemDrawing, spiderDrawing, turtleDrawing, wolfDrawing } from './beasts.js';
import type { Drawing } from './drawing.js';
import { duellistDrawing } from './duellist.js';
import { fencerDrawing } from './fencer.js';
import { heroDrawing } from './hero.js';
import { huntressDrawing } from './huntress.js';
import { leaderDrawing } from './leader.js';
import { orreryDrawing } from './orrery.js';
import { patrollerDrawing } from './patroller.js';
import { pilotDrawing } from './pilot.js';
import { plainDrawing } from './plain.js';
import { arrowDrawing, barbDrawing, plainShotDrawing, stoneDrawing, swordDrawing } from './shots.js';
import { stalkerDrawing } from './stalker.js';

const CREATURES = new Map([
  ['hero', heroDrawing],
  ['huntress', huntressDrawing],
  ['stalker', stalkerDrawing],
  ['bat', batDrawing],
  ['leader', leaderDrawing],
  ['fencer', fencerDrawing],
  ['duellist', duellistDrawing],
  ['pilot', pilotDrawing],
  ['orrery', orreryDrawing],
]);
/** These drawings are chosen by tag, so that variants of a kind keep its art. */
const TAGGED = new Map([
  ['skeleton', archerDrawing],
  ['wolf', wolfDrawing],
  ['golem', golemDrawing],
  ['turtle', turtleDrawing],
  ['spider', spiderDrawing],
  ['blaster', blasterDrawing],
  ['beacon', beaconDrawing],
  ['patroller', patrollerDrawing],
]);
const SHOTS = new Map([
  ['sword', swordDrawing],
  ['barb', barbDrawing],
  ['arrow', arrowDrawing],
  ['stone', stoneDrawing],
]);

export function drawingFor({ kind, role, tags }: ActorView): Drawing {
  if (role === 'projectile') return SHOTS.get(kind) ?? plainShotDrawing;
  return (CREATURES.get(kind) ?? tags.map((tag) => TAGGED.get(tag)).find(Boolean))?.() ?? plainDrawing(kind);
}
