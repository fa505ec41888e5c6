import { inArgument, refuse } from '../../core/index.js';
import type { Behaviour, ClipWindow } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import { NONE } from '../cells.js';
import type { NodeDescription } from '../description.js';
import { Finished } from '../machine/state.js';
import { redrawWait } from '../machine/timers.js';
import { takeFirst } from '../machine/transition.js';
import type { Runtime, Scope } from '../runtime.js';
import type { ValueDescriber } from '../value.js';
import type { CompiledTree } from './compile.js';
import { describeNode, NodeStatus, type TreeNode } from './node.js';
import { advanceNode, beginByForce, beginNode, startNode, stopNode } from './step.js';
import { loadTree, saveTree } from './store.js';

/** Runs a behaviour tree. A utility selector is a tree whose outermost node has `options`. */
export class TreeBehaviour implements Behaviour, Scope {
  readonly type = 'node';
  readonly scope: Scope = this;
  readonly place: string;
  readonly names: ReadonlySet<string>;
  private readonly root: TreeNode;
  private readonly statusCell: number;

  constructor(readonly tree: CompiledTree) {
    this.place = tree.place;
    this.root = tree.root;
    this.statusCell = tree.statusCell;
    this.names = new Set(
      [...tree.nodes.values()].flatMap(({ parent, state, body }) => [...(parent ? [state.name] : []), ...body.names]),
    );
  }

  start(runtime: Runtime): void {
    runtime.cells[this.statusCell] = NodeStatus.running;
    this.recordStatus(runtime, beginNode(runtime, this.root));
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    const { root } = this;
    if (cells[this.statusCell] !== NodeStatus.running) return;
    // While time stands still, only the machines inside the tree have work to do: checking their forced routes.
    if (runtime.tickFlicks === 0) for (const { body } of root.runningWithin(cells)) body.tick(runtime);
    else
      this.recordStatus(runtime, root.isRunning(cells) ? advanceNode(runtime, root, true) : beginNode(runtime, root));
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    // This bypasses `body.handle`, which ignores events once the node has a result waiting to be acted on.
    const { cells } = runtime;
    for (const node of this.root.runningWithin(cells)) {
      const { state } = node;
      // The last lap's result is set aside, so that it cannot override a handler's `finish` or `fail`.
      const kept = node.isBetweenLaps(cells) ? cells[state.finishedCell] : Finished.no;
      if (kept !== Finished.no) cells[state.finishedCell] = Finished.no;
      takeFirst(runtime, state.eventRoutes.get(event) ?? [], payload);
      cells[state.finishedCell] ||= kept;
      state.run?.handle(runtime, event, payload);
    }
  }

  complete(runtime: Runtime): void {
    if (this.root.isRunning(runtime.cells)) this.recordStatus(runtime, advanceNode(runtime, this.root, false));
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, clipWindow: ClipWindow): void {
    const { cells } = runtime;
    for (const leaf of this.leaves(cells)) {
      let deadline = Math.min(clipWindow.deadline, leaf.wait ? cells[leaf.wait.cell] : Infinity);
      for (let node: TreeNode | undefined = leaf; node; node = node.parent)
        if (node.timeout) deadline = Math.min(deadline, cells[node.timeout.cell]);
      leaf.body.sendClipEvents(runtime, clips, { ...clipWindow, deadline });
    }
  }

  force(runtime: Runtime, path: readonly string[]): void {
    let node = this.root;
    let depth = 0;
    for (; depth < path.length && node.composite; depth++) {
      const names = node.children.map(({ state }) => state.name);
      inArgument.known(path[depth], node.state.place, 'node', names);
      node = node.children[names.indexOf(path[depth])];
    }
    runtime.cells[this.statusCell] = NodeStatus.running;
    if (depth === path.length) beginByForce(runtime, node);
    else {
      startNode(runtime, node);
      node.body.force(runtime, path.slice(depth));
    }
    // A result that was waiting in an enclosing node would end the node that has just been started.
    for (let outer = node.parent; outer; outer = outer.parent) runtime.cells[outer.state.finishedCell] = Finished.no;
  }

  stop(runtime: Runtime): void {
    if (this.root.isRunning(runtime.cells)) stopNode(runtime, this.root, 'interrupted');
    runtime.cells[this.statusCell] = NONE;
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.statusCell] !== NONE;
  }

  isDone(cells: readonly number[]): boolean {
    return cells[this.statusCell] !== NodeStatus.running;
  }

  hasFailed(cells: readonly number[]): boolean {
    return cells[this.statusCell] === NodeStatus.failed;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.root.isCommitted(cells);
  }

  stateKey(cells: readonly number[]): number[] {
    return [...this.tree.nodes.values()].flatMap((node) => {
      const { body, state, composite, cooldown, timeout, wait, laps, startScoreCell } = node;
      const ofVisit = node.isRunning(cells)
        ? [state.finishedCell, timeout?.cell, wait?.cell, laps?.remainingCell, startScoreCell]
        : [];
      const sinceCells = Object.values(state.sinceCells).filter((cell) => cell !== NONE);
      const kept = [...ofVisit, ...sinceCells, cooldown?.cell, ...(composite?.persistentCells ?? [])];
      return [...body.stateKey(cells), ...kept.flatMap((cell) => (cell === undefined ? [] : cells[cell])), NONE];
    });
  }

  redrawWaits(runtime: Runtime): void {
    for (const { state, body, wait, timeout } of this.root.runningWithin(runtime.cells)) {
      for (const deadline of [wait, timeout]) if (deadline) redrawWait(runtime, state, deadline);
      body.redrawWaits(runtime);
    }
  }

  states(runtime: Runtime): string[] {
    return this.root
      .runningWithin(runtime.cells)
      .flatMap(({ parent, state, body }) => [...(parent ? [state.name] : []), ...body.states(runtime)]);
  }

  clips(runtime: Runtime): ClipPosition[] {
    return this.leaves(runtime.cells).flatMap(({ body }) => body.clips(runtime));
  }

  telegraph(runtime: Runtime): string | undefined {
    return this.root
      .runningWithin(runtime.cells)
      .map(({ body }) => body.telegraph(runtime))
      .findLast(Boolean);
  }

  currentAttack(runtime: Runtime): string | undefined {
    return this.root
      .runningWithin(runtime.cells)
      .map(({ state }) => state.currentAttack(runtime))
      .findLast(Boolean);
  }

  elapsed(runtime: Runtime): number {
    return this.root.state.elapsed(runtime);
  }

  finish(): void {
    refuse('definition', 'finish()', 'call it from a hook of a node.');
  }

  describe(values: ValueDescriber): NodeDescription {
    return describeNode(this.root, values);
  }

  save(runtime: Runtime): object | undefined {
    return saveTree(runtime, this.tree);
  }

  load(runtime: Runtime, saved: unknown, shouldRun?: boolean): void {
    loadTree(runtime, this.tree, saved, shouldRun);
  }

  private leaves(cells: readonly number[]): TreeNode[] {
    return this.root.runningWithin(cells).filter(({ kind }) => kind === 'action');
  }

  private recordStatus(runtime: Runtime, status: NodeStatus): void {
    if (status === NodeStatus.running) return;
    runtime.cells[this.statusCell] = status === NodeStatus.done ? NodeStatus.done : NodeStatus.failed;
    runtime.hasCompletion = true;
  }
}
