// Levels in which the hero must use one sort of surface to get to a post that stands still.
import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { creature, scene } from 'foekit/world';
import { SURFACES } from '../support/surfaces.js';

export const post = creature({
  brain: brainsFor()({ name: 'post' }).machine({ initial: 'stand', states: { stand: {} } }),
  team: 'foe',
  width: 0.8,
  height: 1.5,
  health: 2,
  knockback: 0,
});

const sky = (width, rows) => Array(rows).fill('.'.repeat(width));

export const LEVELS = {
  hills: [
    ...sky(30, 5),
    '............/##\\..............',
    '.........../####\\....ab#\\.....',
    '.@......ab#######\\../####\\..p.',
    '##############################',
  ],
  ladderUp: [
    ...sky(24, 3),
    '..p.....................',
    '###################H####',
    ...Array(7).fill('...................H....'),
    '..@................H....',
    '########################',
  ],
  ladderDown: [
    ...sky(24, 3),
    '..@.....................',
    '###################H####',
    '###################H####',
    '###################H####',
    ...Array(5).fill('...................H....'),
    '..p................H....',
    '########################',
  ],
  middleFloor: [
    ...sky(24, 2),
    ...Array(4).fill('............H...........'),
    '.p..........H...........',
    '############H###########',
    ...Array(6).fill('............H...........'),
    '..@.........H...........',
    '########################',
  ],
  ferry: [...sky(36, 7), '.@................................p.', '######---.....................######', ...sky(36, 2)],
  lift: [
    ...sky(24, 4),
    '.....................p..',
    ...Array(10).fill('..............##########'),
    '.@.........|||##########',
    '########################',
  ],
  spikes: [...sky(36, 7), '.@.....^^^....^^.....^^^..........p.', '####################################'],
};

export function sceneOf(rows, more = {}) {
  const surfaces = { ...SURFACES, '-': { moves: [{ x: 21 }], speed: 4 }, '|': { moves: [{ y: -10 }], speed: 3 } };
  return scene({ name: 'surfaces', hero, level: rows.join('\n'), cast: { p: post }, surfaces, ...more });
}
