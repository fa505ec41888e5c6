import { creature, type Kind } from 'foekit/world';
import { FIELD_BODY, weather } from '../field/weather.js';
import { goalGizmos } from '../goals/index.js';
import { arrow } from './bow.js';
import { archerBrain } from './brain.js';
import { convertInSnow, sunburn } from './elements.js';
import { dropSpoils, loot, outfit } from './gear.js';
import type { RuleContext } from './kit.js';

const STRIDE_SECONDS = 0.4;

function live(context: RuleContext): void {
  const { body, tuning, memory } = context;
  weather(context);
  convertInSnow(context);
  if (body.health === 0) return;
  sunburn(context);
  if (!body.thinking) return;
  if (memory.loots) loot(context);
  const isWalking = (body.vx !== 0 || body.vy !== 0) && !body.mount;
  if (isWalking && !tuning.silent && body.beats(STRIDE_SECONDS) > 0) body.sound(`${body.kind}Step`, { volume: 0.15 });
}

const skeleton = creature({
  brain: archerBrain,
  ...FIELD_BODY,
  width: 0.6,
  height: 1.99,
  health: 20,
  sitsLower: 0.6,
  tags: ['undead', 'skeleton'],
  fires: [arrow],
  start: (context) => {
    context.body.thinking = context.tuning.ai;
    outfit(context);
  },
  step: live,
  die: dropSpoils,
  gizmos: goalGizmos,
});

/** What an archer becomes in powder snow. Its arrows slow their victim. */
export const stray: Kind = skeleton.variant({
  brain: archerBrain.variant({
    name: 'stray',
    set: { snow: { converts: false }, drops: { skull: false }, shot: { slowTo: 0.85, slowSeconds: 30 } },
  }),
});

/** A skeleton with a bow, seen from above. It fights, hides from the sun, and changes in snow. */
export const archer: Kind = skeleton.variant({ becomes: [stray] });
