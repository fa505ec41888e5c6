import { setTimeout as sleep } from 'node:timers/promises';
import { fixedClock } from 'foekit';
import { duel } from 'foekit/scenes';
import { TICKS_PER_SECOND } from 'foekit/world';
import type { WebSocket } from 'ws';
import { readControls, type Update } from './messages.js';

const TICKS_AFTER_THE_END = 3 * TICKS_PER_SECOND;
/** A page that has fallen this many bytes behind misses views, so that they do not pile up. */
const MOST_BEHIND = 64_000;
const POLICY_VIOLATION = 1008;

/** Runs one player's duel, again and again, for as long as the socket is open. */
export async function hostFight(socket: WebSocket): Promise<void> {
  let held: readonly string[] = [];
  // A tap that is over before the next tick still counts for that tick.
  const tapped = new Set<string>();
  // ws closes a socket that breaks the protocol. Without a listener, it would end the process too.
  socket.on('error', () => {});
  socket.on('message', (data) => {
    const controls = readControls(String(data));
    if (!controls) return socket.close(POLICY_VIOLATION, 'Send a list of controls, such as ["left","jump"].');
    for (const control of controls) tapped.add(control);
    held = controls;
  });
  const send = (update: Update): void => socket.send(JSON.stringify(update));

  const clock = fixedClock({ rate: TICKS_PER_SECOND });
  while (socket.readyState === socket.OPEN) {
    const world = await duel.start({ seed: Math.floor(Math.random() * 2 ** 31) });
    const { width, height, tiles } = world.level;
    send({ level: { width, height, tiles: [...tiles] } });

    let lastTime = performance.now();
    for (let ticksLeft = TICKS_AFTER_THE_END; ticksLeft > 0 && socket.readyState === socket.OPEN; ) {
      // Timers come early and late. The clock turns the time that has really passed into whole steps.
      await sleep((1 - clock.blend) * clock.step * 1000);
      const time = performance.now();
      const steps = clock.advance((time - lastTime) / 1000);
      lastTime = time;
      for (let step = 0; step < steps; step++) {
        world.step(Object.fromEntries([...held, ...tapped].map((control) => [control, true])));
        tapped.clear();
        if (world.outcome) ticksLeft--;
      }
      if (steps > 0 && socket.bufferedAmount < MOST_BEHIND) send({ view: world.view() });
    }
  }
}
