// What every node does, whatever its kind: checking its decorators, running its laps, starting and stopping.
//
// To begin a node is to try it. To start a node is to make it active, with its hooks and its trace entry. A node that
// only checks conditions begins and ends without starting. Every start gets one stop.

import { toSeconds } from '../../core/index.js';
import { NONE, UNRESOLVED } from '../cells.js';
import { isCoolingDown } from '../machine/since.js';
import { type Deadline, Finished } from '../machine/state.js';
import { fireCuesUpTo, schedule } from '../machine/timers.js';
import type { BlockReason, Runtime } from '../runtime.js';
import type { StopReason } from '../trace.js';
import { type Laps, NodeStatus, type TreeNode } from './node.js';

/** Tries to run a node that is not running. */
export function beginNode(runtime: Runtime, node: TreeNode): NodeStatus {
  const blockReason = nodeBlockReason(runtime, node);
  if (blockReason) {
    runtime.onInactive?.(node.state, blockReason);
    return NodeStatus.refused;
  }
  if (node.startsAtOnce) startNode(runtime, node);
  return endLap(runtime, node, beginLap(runtime, node));
}

/** Continues a running node through a tick. Unless `isTick` is true, it only acts on completions. */
export function advanceNode(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
  const { cells, now } = runtime;
  const { whileGuard, timeout, wait, state } = node;
  if (timeout) resolveDeadline(runtime, node, timeout);
  if (wait) resolveDeadline(runtime, node, wait);
  if (isTick && (whileGuard || timeout) && !node.hasCommittedInside(cells)) {
    if (whileGuard && !runtime.checkGuard(whileGuard, state)) {
      stopNode(runtime, node, 'cannot continue');
      return NodeStatus.failed;
    }
    if (timeout && cells[timeout.cell] <= now) {
      fireLastCues(runtime, node, now);
      return endNode(runtime, node, NodeStatus.failed, 'timed out');
    }
  }
  const status = node.composite ? advanceChildren(runtime, node, isTick) : advanceLeaf(runtime, node, isTick);
  return status === NodeStatus.running ? status : endLap(runtime, node, status);
}

/** Starts a node, ignoring its guards and cooldown. If it ends at once, the result waits for the end of the step. */
export function beginByForce(runtime: Runtime, node: TreeNode): void {
  if (node.isRunning(runtime.cells)) stopNode(runtime, node, 'interrupted');
  startNode(runtime, node);
  const status = beginLap(runtime, node);
  if (status !== NodeStatus.running) node.state.finish(runtime, status === NodeStatus.done ? 'done' : 'failed');
}

function nodeBlockReason(runtime: Runtime, node: TreeNode): BlockReason | undefined {
  const { cooldown, cooldownSince, ifGuard, whileGuard, state } = node;
  if (cooldown && runtime.cells[cooldown.cell] > runtime.now) return 'cooldown';
  if (cooldownSince && isCoolingDown(runtime, cooldownSince, state)) return 'cooldown';
  if (ifGuard && !runtime.checkGuard(ifGuard, state)) return 'if';
  return whileGuard && !runtime.checkGuard(whileGuard, state) ? 'while' : undefined;
}

function beginLap(runtime: Runtime, node: TreeNode): NodeStatus {
  const { composite, condition, state } = node;
  // A hook's `finish` or `fail` takes effect after the step's events, as it does in a machine.
  if (node.startsAtOnce && state.isComplete(runtime.cells)) return NodeStatus.running;
  if (composite) return composite.begin(runtime, node);
  if (!condition) return NodeStatus.running;
  return runtime.checkGuard(condition, state) ? NodeStatus.done : NodeStatus.failed;
}

function advanceLeaf(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
  const { cells, now } = runtime;
  const { body, state, wait, until } = node;
  if (!isTick) body.complete(runtime);
  if (state.isComplete(cells) && !isRunCommitted(node, cells)) return resultOf(node, cells);
  if (!isTick) return NodeStatus.running;
  if (node.condition) return beginLap(runtime, node);
  if ((wait || until) && !node.hasCommittedInside(cells)) {
    const dueAt = wait ? cells[wait.cell] : Infinity;
    if (dueAt <= now || (until && runtime.checkGuard(until, state))) {
      fireCuesUpTo(runtime, state, Math.min(dueAt, now));
      return state.hasFailed(cells) ? NodeStatus.failed : NodeStatus.done;
    }
  }
  body.tick(runtime);
  return NodeStatus.running;
}

/** Whether the definition that a leaf runs is committed, and has not ended. */
function isRunCommitted(node: TreeNode, cells: readonly number[]): boolean {
  return node.hasCommittedInside(cells) && node.state.run?.isDone(cells) === false;
}

function advanceChildren(runtime: Runtime, node: TreeNode, isTick: boolean): NodeStatus {
  const { cells } = runtime;
  const { state, children } = node;
  const composite = node.composite as NonNullable<TreeNode['composite']>;
  const deferred = cells[state.finishedCell];
  if (isTick && node.hasOwnHooks) {
    // The node's own hooks keep running while its result is deferred, because a loop whose children cannot start must
    // still be able to sense things.
    cells[state.finishedCell] = Finished.no;
    node.body.tick(runtime);
    const isOverruled = cells[state.finishedCell] !== Finished.no && node.isBetweenLaps(cells);
    if (deferred !== Finished.no && !isOverruled) cells[state.finishedCell] = deferred;
  }
  if (cells[state.finishedCell] === Finished.no) {
    if (node.hasRunningChild(cells)) return composite.advance(runtime, node, isTick);
    // No child is running, which can happen after loading a save of an older definition.
    return isTick ? composite.begin(runtime, node) : NodeStatus.running;
  }
  if (node.hasCommittedInside(cells))
    for (const child of children) if (child.isRunning(cells)) advanceNode(runtime, child, isTick);
  return deferred === Finished.no ? NodeStatus.running : resultOf(node, cells);
}

/** Acts on the result of a lap: ends the node, begins another lap, or defers the result until it can do either. */
function endLap(runtime: Runtime, node: TreeNode, status: NodeStatus): NodeStatus {
  const { cells, now } = runtime;
  const { laps, state, composite } = node;
  if (status === NodeStatus.running) return status;
  const isDone = status === NodeStatus.done;
  if (!node.isRunning(cells)) return endUnstarted(runtime, node, isDone);
  const goesAgain = laps !== undefined && wantsAnotherLap(laps, isDone, cells);
  // At most one lap begins in a tick. Otherwise a lap that takes no time would repeat forever.
  if ((composite && node.hasCommittedInside(cells)) || (goesAgain && cells[laps.beganCell] === now))
    return deferResult(node, isDone, cells);
  if (!goesAgain) return endNode(runtime, node, status);
  if ((composite || state.run) && node.mayCommit && isWaitingToEnd(runtime, node)) {
    stopChildren(runtime, node);
    return deferResult(node, isDone, cells);
  }

  cells[laps.remainingCell]--;
  cells[laps.beganCell] = now;
  if (composite) {
    stopChildren(runtime, node);
    cells[state.finishedCell] = Finished.no;
  } else {
    stopBody(runtime, node, isDone ? 'done' : 'failed');
    startBody(runtime, node, true);
  }
  return endLap(runtime, node, beginLap(runtime, node));
}

/** Keeps the node running, with its result stored for a later step to act on. */
function deferResult({ state }: TreeNode, isDone: boolean, cells: number[]): NodeStatus {
  cells[state.finishedCell] = isDone ? Finished.done : Finished.failed;
  return NodeStatus.running;
}

/**
 * Whether this node or an enclosing one would have ended but for a commitment. Beginning another lap could then renew
 * the commitment forever.
 */
function isWaitingToEnd(runtime: Runtime, node: TreeNode): boolean {
  const { cells, now } = runtime;
  for (let outer: TreeNode | undefined = node; outer; outer = outer.state.committed ? undefined : outer.parent) {
    const { timeout, whileGuard, state } = outer;
    if (outer !== node && cells[state.finishedCell] !== Finished.no) return true;
    if ((timeout && cells[timeout.cell] <= now) || (whileGuard && !runtime.checkGuard(whileGuard, state))) return true;
  }
  return false;
}

function wantsAnotherLap({ rule, remainingCell }: Laps, isDone: boolean, cells: readonly number[]): boolean {
  return cells[remainingCell] > 0 && (rule === 'loop' || (rule === 'repeat') === isDone);
}

function endNode(runtime: Runtime, node: TreeNode, status: NodeStatus, reason?: StopReason): NodeStatus {
  const isDone = (status === NodeStatus.done) !== node.invert;
  stopNode(runtime, node, reason ?? (isDone ? 'done' : 'failed'));
  return isDone ? NodeStatus.done : NodeStatus.failed;
}

/** Ends a node that got its result without starting, such as a condition. */
function endUnstarted(runtime: Runtime, node: TreeNode, isDone: boolean): NodeStatus {
  const fails = isDone === node.invert;
  runtime.onInactive?.(node.state, !fails ? 'done' : node.condition ? 'condition' : 'failed');
  if (fails) return NodeStatus.refused;
  if (node.cooldown) schedule(runtime, node.state, node.cooldown, runtime.now);
  return NodeStatus.done;
}

function resultOf({ state }: TreeNode, cells: readonly number[]): NodeStatus {
  return state.hasFailed(cells) ? NodeStatus.failed : NodeStatus.done;
}

/** Starts a node, and any enclosing nodes that have not started. A sibling that is in the way is stopped first. */
export function startNode(runtime: Runtime, node: TreeNode): void {
  const { cells, now } = runtime;
  const { parent, laps, timeout, state } = node;
  if (node.isRunning(cells)) return;
  if (parent) {
    startNode(runtime, parent);
    const sibling = parent.runningChild(cells);
    if (sibling) stopNode(runtime, sibling, 'interrupted');
    if (parent.childCell !== NONE) cells[parent.childCell] = node.index;
  }
  if (node.startScoreCell !== undefined) cells[node.startScoreCell] = NONE;
  startBody(runtime, node);
  if (timeout) schedule(runtime, state, timeout, now);
  if (!laps) return;
  cells[laps.remainingCell] = laps.times ? laps.times.read(runtime, state) - 1 : Infinity;
  cells[laps.beganCell] = now;
}

/** Stops the nodes inside a running node, and then the node itself. */
export function stopNode(runtime: Runtime, node: TreeNode, reason: StopReason): void {
  const { parent, cooldown } = node;
  stopChildren(runtime, node);
  stopBody(runtime, node, reason);
  if (parent && parent.childCell !== NONE) runtime.cells[parent.childCell] = NONE;
  if (cooldown) schedule(runtime, node.state, cooldown, runtime.now);
}

function stopChildren(runtime: Runtime, { children }: TreeNode): void {
  for (let i = children.length - 1; i >= 0; i--)
    if (children[i].isRunning(runtime.cells)) stopNode(runtime, children[i], 'interrupted');
}

function startBody(runtime: Runtime, node: TreeNode, again?: true): void {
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
  if (wait) schedule(runtime, state, wait, runtime.now);
  if (node.instant) state.finish(runtime, 'done');
}

function stopBody(runtime: Runtime, { parent, body, state, path }: TreeNode, reason: StopReason): void {
  body.stop(runtime);
  runtime.onInactive?.(state, reason);
  if (parent) runtime.listener?.({ event: 'stop', name: state.name, path, reason, time: toSeconds(runtime.now) });
}

/** For a node that has timed out: fires the cues inside it that were due before the timeout. */
function fireLastCues(runtime: Runtime, node: TreeNode, time: number): void {
  const { cells } = runtime;
  const { timeout, wait, state, children } = node;
  const until = Math.min(time, timeout ? cells[timeout.cell] : time, wait ? cells[wait.cell] : time);
  fireCuesUpTo(runtime, state, until);
  for (const child of children)
    if (child.isRunning(cells) && !child.state.isComplete(cells)) fireLastCues(runtime, child, until);
}

/** Schedules a deadline that a restore left UNRESOLVED. It counts from the node's start. */
function resolveDeadline(runtime: Runtime, { state }: TreeNode, deadline: Deadline): void {
  const { cells } = runtime;
  if (cells[deadline.cell] === UNRESOLVED) schedule(runtime, state, deadline, cells[state.enteredCell]);
}
