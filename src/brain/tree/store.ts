// Saves and loads a tree. Nodes are stored by path, so that a save survives edits to the definition.

import {
  definedFields,
  inSave,
  loadTime,
  refuse,
  refuseUnknown,
  type Stored,
  saveTime,
  unlessEmpty,
} from '../../core/index.js';
import { NONE, UNRESOLVED } from '../cells.js';
import { type Deadline, Finished } from '../machine/state.js';
import { earliestDue, wasActive } from '../machine/store.js';
import { readDraws } from '../pick.js';
import type { Runtime } from '../runtime.js';
import { type CompiledTree, innerPaths } from './compile.js';
import { NodeStatus, type TreeNode } from './node.js';

/** The stored forms of `NodeStatus`, in the same order. */
const STATUSES = ['running', 'done', 'failed'] as const;
/** The fields that a node stores besides those of its body. */
const OWN_FIELDS = ['phase', 'draws', 'cooldown', 'timeout', 'wait', 'lapsLeft', 'lapIsNew', 'startScore'];

/** Nodes with nothing to save are left out. */
export function saveTree(runtime: Runtime, { nodes, statusCell }: CompiledTree): Stored | undefined {
  const status = STATUSES[runtime.cells[statusCell]];
  const saved = definedFields(Object.fromEntries([...nodes].map(([path, node]) => [path, saveNode(runtime, node)])));
  return status || unlessEmpty(saved) ? definedFields({ status, nodes: saved }) : undefined;
}

function saveNode(runtime: Runtime, node: TreeNode): Stored | undefined {
  const { cells, now } = runtime;
  const { body, composite, cooldown, timeout, wait, laps, startScoreCell } = node;
  const left = (deadline: Deadline | undefined) =>
    deadline && cells[deadline.cell] !== UNRESOLVED ? saveTime(cells[deadline.cell] - now) : undefined;
  const saved = definedFields({
    ...body.save(runtime),
    ...composite?.save?.(cells),
    cooldown: cooldown && cells[cooldown.cell] > now ? left(cooldown) : undefined,
    ...(node.isRunning(cells) && {
      timeout: left(timeout),
      wait: left(wait),
      lapsLeft: laps?.times && cells[laps.remainingCell],
      lapIsNew: (laps && cells[laps.beganCell] === now) || undefined,
      startScore: startScoreCell === undefined || cells[startScoreCell] === NONE ? undefined : cells[startScoreCell],
    }),
  });
  return unlessEmpty(saved);
}

/**
 * Finds the node for a saved path: the node at that path, the node it was renamed to, or the only node with its name.
 */
export function nodeAt(tree: CompiledTree, path: string): TreeNode | undefined {
  const known = tree.nodes.get(path) ?? tree.renamed.get(path);
  if (known) return known;
  const dot = path.lastIndexOf('.');
  const name = path.slice(dot + 1);
  const namesakes = [...tree.nodes.values()].filter(({ parent, state }) => parent && state.name === name);
  const inRenamed = [...tree.renamed].flatMap(([old, now]) =>
    path.startsWith(`${old}.`) ? (tree.nodes.get(now.path + path.slice(old.length)) ?? []) : [],
  );
  return inRenamed[0] ?? (namesakes.length === 1 ? namesakes[0] : undefined);
}

/** Loads a save without running any hook. Whatever the definition has gained since the save starts from its default. */
export function loadTree(runtime: Runtime, tree: CompiledTree, data: unknown, shouldRun?: boolean): void {
  const { cells } = runtime;
  const { place, nodes, root, statusCell } = tree;
  const saved = inSave.record(data === undefined ? { nodes: {} } : data, `${place} › behaviour`, ['status', 'nodes']);
  const status = saved.status === undefined ? undefined : inSave.oneOf(saved.status, `${place} › status`, STATUSES);
  const stored = new Map<TreeNode, Stored>();
  for (const [path, each] of Object.entries(inSave.record(saved.nodes, `${place} › nodes`))) {
    const node = nodeAt(tree, path) ?? refuseUnknown('node', path, innerPaths(nodes), place);
    const fields = inSave.record(each, node.state.place);
    const currentName = (child: string) => nodeAt(tree, path ? `${path}.${child}` : child)?.state.name;
    const draws =
      fields.draws === undefined ? undefined : readDraws(fields.draws, `${node.state.place} › draws`, currentName);
    stored.set(node, { ...fields, draws });
  }
  cells[statusCell] = (shouldRun ?? status !== undefined) ? STATUSES.indexOf(status ?? 'running') : NONE;

  const wasRunning = (node: TreeNode): boolean => wasActive(stored.get(node)) || node.children.some(wasRunning);
  const load = (node: TreeNode, mayRun: boolean): void => {
    const isRunning = mayRun && wasRunning(node);
    loadNode(runtime, node, stored.get(node) ?? {}, isRunning);
    const [first, second] = isRunning ? node.children.filter(wasRunning) : [];
    if (node.childCell !== NONE) {
      if (second) {
        const problem = `the save is in both "${first.state.name}" and "${second.state.name}", which cannot run together.`;
        refuse('save', node.state.place, problem);
      }
      cells[node.childCell] = first?.index ?? NONE;
    }
    for (const child of node.children) load(child, isRunning);
  };
  load(root, cells[statusCell] === NodeStatus.running);
}

function loadNode(runtime: Runtime, node: TreeNode, saved: Stored, isRunning: boolean): void {
  const { cells, now, tuning } = runtime;
  const { body, state, composite, cooldown, laps } = node;
  const fromNow = (key: string): number => now + loadTime(saved[key], `${state.place} › ${key}`, true);
  body.load(runtime, Object.fromEntries(Object.entries(saved).filter(([key]) => !OWN_FIELDS.includes(key))), isRunning);
  composite?.load?.(cells, saved, isRunning);
  if (cooldown && saved.cooldown !== undefined) cells[cooldown.cell] = fromNow('cooldown');
  if (!isRunning) return;

  for (const key of ['timeout', 'wait'] as const) {
    const deadline = node[key];
    if (!deadline) continue;
    cells[deadline.cell] =
      saved[key] === undefined ? earliestDue(runtime, deadline.seconds, cells[state.enteredCell]) : fromNow(key);
  }
  if (node.startScoreCell !== undefined && saved.startScore !== undefined)
    cells[node.startScoreCell] = inSave.number(saved.startScore, `${state.place} › startScore`, { min: 0 });
  if (node.instant) cells[state.finishedCell] ||= Finished.done;
  if (!laps) return;
  const lapsLeft = saved.lapsLeft ?? (laps.times?.range(tuning, 'tuning')?.min ?? 1) - 1;
  cells[laps.remainingCell] = laps.times
    ? inSave.number(lapsLeft, `${state.place} › lapsLeft`, { min: 0, integer: true })
    : Infinity;
  cells[laps.beganCell] = inSave.flag(saved.lapIsNew ?? false, `${state.place} › lapIsNew`) ? now : NONE;
}
