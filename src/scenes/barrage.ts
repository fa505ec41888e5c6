import { orrery, pilot } from 'foekit/bestiary';
import { parseLevel } from 'foekit/level';
import { type Scene, scene } from 'foekit/world';

const WIDTH = 32;
const HEIGHT = 22;

const wall = '#'.repeat(WIDTH);
const floor = `#${'.'.repeat(WIDTH - 2)}#`;
const arena = parseLevel([wall, ...Array<string>(HEIGHT - 2).fill(floor), wall].join('\n'), 'observatory');

/** The pilot against the orrery, seen from above in a walled arena. */
export const barrage: Scene = scene({
  name: 'barrage',
  about: 'A boss with three phases of bullet patterns and a sweeping beam.',
  perspective: 'top-down',
  level: {
    ...arena,
    spawns: [
      { type: '@', x: WIDTH / 2, y: HEIGHT - 3 },
      { type: 'O', x: WIDTH / 2, y: 9 },
    ],
  },
  hero: pilot,
  cast: { O: orrery },
  keys: {
    left: ['ArrowLeft', 'KeyA'],
    right: ['ArrowRight', 'KeyD'],
    up: ['ArrowUp', 'KeyW'],
    down: ['ArrowDown', 'KeyS'],
    fire: ['KeyZ', 'KeyJ'],
    focus: ['ShiftLeft', 'KeyK'],
  },
  buttons: { left: 'Left', right: 'Right', up: 'Up', down: 'Down', fire: ['A', 'RT'], focus: ['LB', 'LT'] },
});
