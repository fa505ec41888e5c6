// The field is the top-down setting of the archer and its neighbours.

import { archer, stray } from '../archer/kind.js';
import { blaster, chargedBlaster } from '../blaster.js';
import { golem } from '../golem.js';
import { spider } from '../spider.js';
import { turtle, youngTurtle } from '../turtle.js';
import { wolf } from '../wolf.js';
import { fieldTuning } from './rules.js';

/** What a scene needs for the archer and its neighbours: `scene({ ...field, name, hero: topDownHero, level })`. */
export const field = Object.freeze({
  perspective: 'top-down',
  cast: Object.freeze({
    A: archer,
    Y: stray,
    W: wolf,
    G: golem,
    T: turtle,
    t: youngTurtle,
    B: blaster,
    C: chargedBlaster,
    S: spider,
  }),
  terrain: Object.freeze({ '~': 'water', '*': 'snow', ':': 'shade' }),
  tuning: Object.freeze(fieldTuning),
});
