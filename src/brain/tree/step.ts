// What every node does with its turn, whatever its kind: its decorators, its laps and its end.
import type { BlockReason, Runtime } from '../behaviour.js';
import { Finished } from '../machine/state.js';
import { fireCuesUpTo } from '../machine/visit.js';
import type { StopReason } from '../trace.js';
import { type Laps, type Node, Status } from './node.js';
import { fireLastCues, start, startBody, stop, stopBody, stopChildren, wind, windIfUnwound } from './visit.js';

/** Tries a node that is not running. */
export function begin(runtime: Runtime, node: Node): Status {
  const verdict = objectionTo(runtime, node);
  if (verdict) {
    runtime.onInactive?.(node.state, verdict);
    return Status.refused;
  }
  if (node.startsAtOnce) start(runtime, node);
  return settle(runtime, node, beginLap(runtime, node));
}

/** Goes on with a running node: through a tick, or else only past what has completed. */
export function advance(runtime: Runtime, node: Node, ticks: boolean): Status {
  const { cells, now } = runtime;
  const { continues, timeout, wait, state } = node;
  if (timeout) windIfUnwound(runtime, node, timeout);
  if (wait) windIfUnwound(runtime, node, wait);
  if (ticks && (continues || timeout) && !node.isHeld(cells)) {
    if (continues && !runtime.ask(continues, state)) {
      stop(runtime, node, 'cannot continue');
      return Status.failed;
    }
    if (timeout && cells[timeout.cell] <= now) {
      fireLastCues(runtime, node, now);
      return end(runtime, node, Status.failed, 'timed out');
    }
  }
  const status = node.flow ? advanceChildren(runtime, node, ticks) : advanceLeaf(runtime, node, ticks);
  return status === Status.running ? status : settle(runtime, node, status);
}

/** Starts a node whatever its guards and cooldown say. If it ends at once, that waits for the end of the step. */
export function beginByForce(runtime: Runtime, node: Node): void {
  if (node.isRunning(runtime.cells)) stop(runtime, node, 'interrupted');
  start(runtime, node);
  const status = beginLap(runtime, node);
  if (status !== Status.running) node.state.finish(runtime, status === Status.done ? 'done' : 'failed');
}

function objectionTo(runtime: Runtime, { cooldown, starts, continues, state }: Node): BlockReason | undefined {
  if (cooldown && runtime.cells[cooldown.cell] > runtime.now) return 'cooldown';
  if (starts && !runtime.ask(starts, state)) return 'if';
  return continues && !runtime.ask(continues, state) ? 'while' : undefined;
}

function beginLap(runtime: Runtime, node: Node): Status {
  const { flow, condition, state } = node;
  // A hook's `finish` or `fail` takes effect after the step's events, as it does in a machine.
  if (node.startsAtOnce && state.isComplete(runtime.cells)) return Status.running;
  if (flow) return flow.begin(runtime, node);
  if (!condition) return Status.running;
  return runtime.ask(condition, state) ? Status.done : Status.failed;
}

function advanceLeaf(runtime: Runtime, node: Node, ticks: boolean): Status {
  const { cells, now } = runtime;
  const { body, state, wait, until } = node;
  if (!ticks) body.complete(runtime);
  if (state.isComplete(cells) && !isHeldByRun(node, cells)) return endingOf(node, cells);
  if (!ticks) return Status.running;
  if (node.condition) return beginLap(runtime, node);
  if ((wait || until) && !node.isHeld(cells)) {
    const dueAt = wait ? cells[wait.cell] : Infinity;
    if (dueAt <= now || (until && runtime.ask(until, state))) {
      fireCuesUpTo(runtime, state, Math.min(dueAt, now));
      return state.hasFailed(cells) ? Status.failed : Status.done;
    }
  }
  body.tick(runtime);
  return Status.running;
}

/** Whether what a leaf runs is committed, and has yet to end. */
function isHeldByRun(node: Node, cells: readonly number[]): boolean {
  return node.isHeld(cells) && node.state.run?.isDone(cells) === false;
}

function advanceChildren(runtime: Runtime, node: Node, ticks: boolean): Status {
  const { cells } = runtime;
  const { state, children } = node;
  const flow = node.flow as NonNullable<Node['flow']>;
  const kept = cells[state.finishedCell];
  if (ticks && state.work !== 0) {
    // Its own hooks go on while it keeps a result, as a loop with nothing to do must still be able to look about.
    cells[state.finishedCell] = Finished.no;
    node.body.tick(runtime);
    const isOverruled = cells[state.finishedCell] !== Finished.no && node.isBetweenLaps(cells);
    if (kept !== Finished.no && !isOverruled) cells[state.finishedCell] = kept;
  }
  if (cells[state.finishedCell] === Finished.no) {
    if (node.hasRunningChild(cells)) return flow.advance(runtime, node, ticks);
    // The save of an older definition can leave it so.
    return ticks ? flow.begin(runtime, node) : Status.running;
  }
  if (node.isHeld(cells)) for (const child of children) if (child.isRunning(cells)) advance(runtime, child, ticks);
  return kept === Finished.no ? Status.running : endingOf(node, cells);
}

/** Acts on the end of a lap: the node ends, or begins another, or keeps the result until it can do either. */
function settle(runtime: Runtime, node: Node, status: Status): Status {
  const { cells, now } = runtime;
  const { laps, state, flow } = node;
  if (status === Status.running) return status;
  const isDone = status === Status.done;
  if (!node.isRunning(cells)) return endUnstarted(runtime, node, isDone);
  const goesAgain = laps !== undefined && wantsLap(laps, isDone, cells);
  // At most one lap begins in a tick, or one that takes no time would never let the tick end.
  if ((flow && node.isHeld(cells)) || (goesAgain && cells[laps.beganCell] === now)) return keep(node, isDone, cells);
  if (!goesAgain) return end(runtime, node, status);
  if ((flow || state.run) && node.mayCommit && isCalledOff(runtime, node)) {
    stopChildren(runtime, node);
    return keep(node, isDone, cells);
  }

  cells[laps.leftCell]--;
  cells[laps.beganCell] = now;
  if (flow) {
    stopChildren(runtime, node);
    cells[state.finishedCell] = Finished.no;
  } else {
    stopBody(runtime, node, isDone ? 'done' : 'failed');
    startBody(runtime, node, true);
  }
  return settle(runtime, node, beginLap(runtime, node));
}

function keep({ state }: Node, isDone: boolean, cells: number[]): Status {
  cells[state.finishedCell] = isDone ? Finished.done : Finished.failed;
  return Status.running;
}

/** Whether a node, or one around it, only waits for a commitment to end. Laps could renew that for good. */
function isCalledOff(runtime: Runtime, node: Node): boolean {
  const { cells, now } = runtime;
  for (let outer: Node | undefined = node; outer; outer = outer.state.committed ? undefined : outer.parent) {
    const { timeout, continues, state } = outer;
    if (outer !== node && cells[state.finishedCell] !== Finished.no) return true;
    if ((timeout && cells[timeout.cell] <= now) || (continues && !runtime.ask(continues, state))) return true;
  }
  return false;
}

function wantsLap({ rule, leftCell }: Laps, isDone: boolean, cells: readonly number[]): boolean {
  return cells[leftCell] > 0 && (rule === 'loop' || (rule === 'repeat') === isDone);
}

function end(runtime: Runtime, node: Node, status: Status, reason?: StopReason): Status {
  const isDone = (status === Status.done) !== node.inverts;
  stop(runtime, node, reason ?? (isDone ? 'done' : 'failed'));
  return isDone ? Status.done : Status.failed;
}

function endUnstarted(runtime: Runtime, node: Node, isDone: boolean): Status {
  const fails = isDone === node.inverts;
  runtime.onInactive?.(node.state, !fails ? 'done' : node.condition ? 'condition' : 'failed');
  if (fails) return Status.refused;
  if (node.cooldown) wind(runtime, node, node.cooldown);
  return Status.done;
}

function endingOf({ state }: Node, cells: readonly number[]): Status {
  return state.hasFailed(cells) ? Status.failed : Status.done;
}
