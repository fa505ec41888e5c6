import { endOfSight, groundAhead, seesAhead, wallAhead } from 'foekit/body';
import { type Clip, clip } from 'foekit/level';
import { creature, type Gizmo, type Kind } from 'foekit/world';
import { patrollerBrain } from './brain.js';

/** The patroller's animations. The events of the `attack` clip deal the blow and end the state. */
export const patrollerClips: Readonly<Record<'idle' | 'walk' | 'attack' | 'hurt' | 'dead', Clip>> = Object.freeze({
  idle: clip({ frames: 4, seconds: 1.2, loop: true }),
  walk: clip({ frames: 8, seconds: 0.8, loop: true }),
  attack: clip({ frames: [0.16, 0.16, 0.15, 0.13, 0.2, 0.2, 0.2], events: { blow: 3 } }),
  hurt: clip({ frames: 2, seconds: 0.3 }),
  dead: clip({ frames: 6, seconds: 0.6 }),
});

/** A skeleton guard in side view. It paces its platform until it sees the hero. */
export const patroller: Kind = creature({
  brain: patrollerBrain,
  width: 0.8,
  height: 1.5,
  health: 3,
  facing: 1,
  tags: ['patroller'],
  knockback: 9,
  hitboxes: { blow: { width: 2, height: 1.5, x: 1 } },
  clips: patrollerClips,
  gizmos: ({ body, tuning }): Gizmo[] => {
    const { x, y, width, height, facing } = body;
    const eye = { x, y: y - height / 2 };
    const frontX = x + (facing * width) / 2;
    const probeY = y - height / 4;
    return [
      {
        shape: 'line',
        label: 'ground',
        points: [
          { x: frontX, y },
          { x: frontX, y: y + tuning.groundProbe },
        ],
        lit: groundAhead(body, width / 2, tuning.groundProbe),
      },
      {
        shape: 'line',
        label: 'wall',
        points: [
          { x, y: probeY },
          { x: x + facing * tuning.wallProbe, y: probeY },
        ],
        lit: wallAhead(body, tuning.wallProbe),
      },
      {
        shape: 'line',
        label: 'sight',
        points: [eye, endOfSight(body, tuning.sight)],
        lit: seesAhead(body, body.hero, tuning.sight),
      },
      {
        shape: 'box',
        label: 'reach',
        left: facing > 0 ? x : x - tuning.reach,
        top: y - height,
        width: tuning.reach,
        height,
        lit: body.brain?.attack !== undefined,
      },
    ];
  },
});
