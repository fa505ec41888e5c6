import { fixedClock } from 'foekit';
import { mountInspector } from 'foekit/inspector';
import { draw } from './draw.js';
import { type Wasp, waspBrain } from './wasp.js';

const STING_REACH = 26;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const score = document.querySelector('output') as HTMLOutputElement;
const lantern = { x: 400, y: 240 };
canvas.addEventListener('pointermove', ({ offsetX: x, offsetY: y }) => Object.assign(lantern, { x, y }));

const wasp: Wasp = { x: 80, y: 80, heading: 0, speed: 0, lantern };
const brains = [waspBrain.spawn(wasp, { seed: 1 })];
mountInspector(brains);
const clock = fixedClock();
let stings = 0;

/** The brain decides. Motion and hits are the game's own. */
function step(seconds: number): void {
  for (const brain of brains) {
    const { body } = brain;
    brain.tick(seconds);
    body.x = Math.min(Math.max(body.x + Math.cos(body.heading) * body.speed * seconds, 0), canvas.clientWidth);
    body.y = Math.min(Math.max(body.y + Math.sin(body.heading) * body.speed * seconds, 0), canvas.clientHeight);
    if (brain.attack && Math.hypot(lantern.x - body.x, lantern.y - body.y) < STING_REACH) {
      score.value = String(++stings);
      brain.send('stung');
    }
  }
}

let lastTime: number | undefined;
requestAnimationFrame(function onFrame(time) {
  for (let due = clock.advance((time - (lastTime ?? time)) / 1000); due > 0; due--) step(clock.step);
  lastTime = time;
  draw(canvas, lantern, brains, clock.blend * clock.step);
  requestAnimationFrame(onFrame);
});

// For a look round from the browser's console.
Object.assign(window, { brains });
