// Starting and stopping nodes. Every start gets one stop.
import { toFlicks, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NONE, UNWOUND } from '../machine/state.js';
import { fireCuesUpTo } from '../machine/visit.js';
import type { StopReason } from '../trace.js';
import type { Deadline, Node } from './node.js';

/** Starts a node, and any around it that have not started. Whatever is in its way is stopped first. */
export function start(runtime: Runtime, node: Node): void {
  const { cells, now } = runtime;
  const { parent, laps, timeout, state } = node;
  if (node.isRunning(cells)) return;
  if (parent) {
    start(runtime, parent);
    const rival = parent.runningChild(cells);
    if (rival) stop(runtime, rival, 'interrupted');
    if (parent.childCell !== NONE) cells[parent.childCell] = node.index;
  }
  startBody(runtime, node);
  if (timeout) wind(runtime, node, timeout);
  if (!laps) return;
  cells[laps.leftCell] = laps.times ? laps.times.read(runtime, state) - 1 : Infinity;
  cells[laps.beganCell] = now;
}

/** Stops a running node, after those inside it. */
export function stop(runtime: Runtime, node: Node, reason: StopReason): void {
  const { parent, cooldown } = node;
  stopChildren(runtime, node);
  stopBody(runtime, node, reason);
  if (parent && parent.childCell !== NONE) runtime.cells[parent.childCell] = NONE;
  if (cooldown) wind(runtime, node, cooldown);
}

export function stopChildren(runtime: Runtime, { children }: Node): void {
  for (let i = children.length - 1; i >= 0; i--)
    if (children[i].isRunning(runtime.cells)) stop(runtime, children[i], 'interrupted');
}

export function startBody(runtime: Runtime, node: Node, again?: true): void {
  const { parent, body, state, path, wait } = node;
  if (parent)
    runtime.listener?.({
      event: 'start',
      name: state.name,
      path,
      ...(again && { again }),
      time: toSeconds(runtime.now),
    });
  body.start(runtime);
  if (wait) wind(runtime, node, wait);
  if (node.instant) state.finish(runtime, 'done');
}

export function stopBody(runtime: Runtime, { parent, body, state, path }: Node, reason: StopReason): void {
  body.stop(runtime);
  runtime.onInactive?.(state, reason);
  if (parent) runtime.listener?.({ event: 'stop', name: state.name, path, reason, time: toSeconds(runtime.now) });
}

/** For a node that has timed out: fires the cues in it that came due while there was still time. */
export function fireLastCues(runtime: Runtime, node: Node, time: number): void {
  const { cells } = runtime;
  const { timeout, wait, state, children } = node;
  const until = Math.min(time, timeout ? cells[timeout.cell] : time, wait ? cells[wait.cell] : time);
  fireCuesUpTo(runtime, state, until);
  for (const child of children)
    if (child.isRunning(cells) && !child.state.isComplete(cells)) fireLastCues(runtime, child, until);
}

export function wind(runtime: Runtime, { state }: Node, { seconds, cell }: Deadline): void {
  runtime.cells[cell] = runtime.now + toFlicks(seconds.read(runtime, state));
}

/** Asks a function that a restore could not. It counts from the node's start. */
export function windIfUnwound(runtime: Runtime, { state }: Node, { seconds, cell }: Deadline): void {
  const { cells } = runtime;
  if (cells[cell] === UNWOUND) cells[cell] = cells[state.enteredCell] + toFlicks(seconds.read(runtime, state));
}
