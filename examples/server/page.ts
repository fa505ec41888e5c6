// The page sends keys and draws views. It has no rules, and takes only types from foekit.
import type { View } from 'foekit/world';
import { draw } from './draw.js';
import { CONTROLS, type Tiles, type Update } from './messages.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const socket = new WebSocket(`ws://${location.host}`);
let level: Tiles | undefined;
let view: View | undefined;

socket.addEventListener('message', ({ data }) => {
  const update: Update = JSON.parse(data);
  if ('level' in update) level = update.level;
  else view = update.view;
  status.value = view?.outcome ? `You ${view.outcome}` : 'Connected';
});
socket.addEventListener('close', () => {
  status.value = 'Disconnected. Reload to try again';
});

const keys = new Set<string>();
function sendControls(): void {
  if (socket.readyState === socket.OPEN) socket.send(JSON.stringify([...keys].map((code) => CONTROLS[code])));
}
addEventListener('keydown', ({ code, repeat }) => {
  if (repeat || !CONTROLS[code]) return;
  keys.add(code);
  sendControls();
});
addEventListener('keyup', ({ code }) => keys.delete(code) && sendControls());
addEventListener('blur', () => {
  keys.clear();
  sendControls();
});

requestAnimationFrame(function onFrame() {
  if (level && view) draw(canvas, level, view);
  requestAnimationFrame(onFrame);
});
