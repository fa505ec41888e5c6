import { burning, isWet, terrainUnder } from '../field/weather.js';
import type { RuleContext } from './kit.js';

const SUN_BEAT = 0.05;

export function sunburn({ body, tuning: { sun }, random }: RuleContext): void {
  if (!body.world.isDay || terrainUnder(body) === 'shade' || isWet(body)) return;
  for (let beats = body.beats(SUN_BEAT); beats > 0; beats--) {
    if (!random.chance(sun.chance)) continue;
    if (body.gear.head) body.wearOut('head', random.integer(0, 1));
    else body.afflict(burning(sun.seconds, sun.damage));
  }
}

/** Both counts are statuses, so they are saved, and show in views. */
export function convertInSnow({ body, tuning: { snow, silent } }: RuleContext): void {
  if (!(snow.converts && body.has('inSnow') && body.thinking && body.health > 0)) {
    body.cure('chilled');
    body.cure('converting');
  } else if (!body.has('chilled')) body.afflict({ name: 'chilled' });
  else if (body.timeWith('converting') >= snow.takes && body.has('converting')) {
    body.cure('chilled');
    body.cure('converting');
    body.become('stray');
    if (!silent) body.sound('convert');
  } else if (body.timeWith('chilled') >= snow.startsAfter && !body.has('converting'))
    body.afflict({ name: 'converting' });
}
