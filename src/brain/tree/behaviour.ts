import { type ErrorKind, inDefinition, refuse, unknownName } from '../../core/index.js';
import type { Behaviour, Horizon, Runtime, Scope } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import type { NodeDescription } from '../description.js';
import { Finished, NONE } from '../machine/state.js';
import { takeFirst } from '../machine/transition.js';
import type { Site } from '../site.js';
import { compileTree } from './compile.js';
import { describeNode } from './describe.js';
import { type Node, Status } from './node.js';
import { advance, begin, beginByForce } from './step.js';
import { loadTree, saveTree } from './store.js';
import { start, stop } from './visit.js';

/** A behaviour tree, behind the life cycle that a brain drives. */
export class TreeBehaviour implements Behaviour, Scope {
  readonly type = 'node';
  readonly scope: Scope = this;
  readonly place: string;
  readonly root: Node;
  /** By path, outer ones first. */
  readonly nodes = new Map<string, Node>();
  /** By old path. */
  readonly renamed = new Map<string, Node>();
  readonly names: readonly string[];
  /** The outermost node's status, or none while the tree is stopped. */
  readonly statusCell: number;

  constructor(source: unknown, site: Site) {
    this.place = site.name;
    this.statusCell = site.layout.cell(NONE);
    this.root = compileTree(source, site);
    const list = (node: Node): void => {
      this.nodes.set(node.path, node);
      node.children.forEach(list);
    };
    list(this.root);
    this.names = [...this.nodes.values()].flatMap(({ parent, state, body }) => [
      ...(parent ? [state.name] : []),
      ...body.names,
    ]);
    const place = `${this.place} › renamed`;
    for (const [old, now] of Object.entries(
      inDefinition.record((source as { renamed?: unknown }).renamed ?? {}, place),
    )) {
      const paths = [...this.nodes.keys()].slice(1);
      if (!paths.includes(now as string)) refuse('definition', place, unknownName('node', now, paths));
      this.renamed.set(old, this.nodes.get(now as string) as Node);
    }
  }

  start(runtime: Runtime): void {
    runtime.cells[this.statusCell] = Status.running;
    this.note(runtime, begin(runtime, this.root));
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    const { root } = this;
    if (cells[this.statusCell] !== Status.running) return;
    // While time stands still, only the machines inside have work: their forced guards.
    if (runtime.step === 0) for (const { body } of root.runningWithin(cells)) body.tick(runtime);
    else this.note(runtime, root.isRunning(cells) ? advance(runtime, root, true) : begin(runtime, root));
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    // Not through the bodies, which are deaf once they have a result that is yet to be acted on.
    const { cells } = runtime;
    for (const node of this.root.runningWithin(cells)) {
      const { state } = node;
      // How its last lap ended must not drown out a handler's `finish` or `fail`.
      const kept = node.isBetweenLaps(cells) ? cells[state.finishedCell] : Finished.no;
      if (kept !== Finished.no) cells[state.finishedCell] = Finished.no;
      takeFirst(runtime, state.handlers.get(event) ?? [], payload);
      cells[state.finishedCell] ||= kept;
      state.run?.handle(runtime, event, payload);
    }
  }

  complete(runtime: Runtime): void {
    if (this.root.isRunning(runtime.cells)) this.note(runtime, advance(runtime, this.root, false));
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, horizon: Horizon): void {
    const { cells } = runtime;
    for (const leaf of this.leaves(cells)) {
      let deadline = Math.min(horizon.deadline, leaf.wait ? cells[leaf.wait.cell] : Infinity);
      for (let node: Node | undefined = leaf; node; node = node.parent)
        if (node.timeout) deadline = Math.min(deadline, cells[node.timeout.cell]);
      leaf.body.sendClipEvents(runtime, clips, { ...horizon, deadline });
    }
  }

  force(runtime: Runtime, path: readonly string[]): void {
    let node = this.root;
    let depth = 0;
    for (; depth < path.length && node.flow; depth++) {
      const names = node.children.map(({ state }) => state.name);
      node =
        node.children[names.indexOf(path[depth])] ??
        refuse('argument', node.state.place, unknownName('node', path[depth], names));
    }
    runtime.cells[this.statusCell] = Status.running;
    if (depth === path.length) beginByForce(runtime, node);
    else {
      start(runtime, node);
      node.body.force(runtime, path.slice(depth));
    }
    // A result that was waiting to be acted on would end what has just been started.
    for (let outer = node.parent; outer; outer = outer.parent) runtime.cells[outer.state.finishedCell] = Finished.no;
  }

  stop(runtime: Runtime): void {
    if (this.root.isRunning(runtime.cells)) stop(runtime, this.root, 'interrupted');
    runtime.cells[this.statusCell] = NONE;
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.statusCell] !== NONE;
  }

  isDone(cells: readonly number[]): boolean {
    return cells[this.statusCell] !== Status.running;
  }

  hasFailed(cells: readonly number[]): boolean {
    return cells[this.statusCell] === Status.failed;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.root.isCommitted(cells);
  }

  stateKey(cells: readonly number[]): number[] {
    return [...this.nodes.values()].flatMap((node) => {
      const { body, state, flow, cooldown, timeout, wait, laps } = node;
      const ofVisit = node.isRunning(cells) ? [state.finishedCell, timeout?.cell, wait?.cell, laps?.leftCell] : [];
      const kept = [...ofVisit, cooldown?.cell, ...(flow?.lastingCells ?? [])];
      return [...body.stateKey(cells), ...kept.flatMap((cell) => (cell === undefined ? [] : cells[cell])), NONE];
    });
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

  attackNow(runtime: Runtime): string | undefined {
    return this.root
      .runningWithin(runtime.cells)
      .map(({ state }) => state.attackNow(runtime))
      .findLast(Boolean);
  }

  elapsed(runtime: Runtime): number {
    return this.root.state.elapsed(runtime);
  }

  finish(): void {
    refuse('definition', 'finish()', 'call it from a hook of a node.');
  }

  describe(tuning: object, blame: ErrorKind): NodeDescription {
    return describeNode(this.root, tuning, blame);
  }

  save(runtime: Runtime): object | undefined {
    return saveTree(runtime, this);
  }

  load(runtime: Runtime, saved: unknown, isRun?: boolean): void {
    loadTree(runtime, this, saved, isRun);
  }

  private leaves(cells: readonly number[]): Node[] {
    return this.root.runningWithin(cells).filter(({ kind }) => kind === 'action');
  }

  private note(runtime: Runtime, status: Status): void {
    if (status === Status.running) return;
    runtime.cells[this.statusCell] = status === Status.done ? Status.done : Status.failed;
    runtime.completed = true;
  }
}
