import { inSave, isRecord, refuse, toFlicks, toSeconds, unknownName } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { Finished, NONE } from '../machine/state.js';
import type { TreeBehaviour } from './behaviour.js';
import { type Deadline, type Node, Status } from './node.js';

type Saved = Readonly<Record<string, unknown>>;

/** In the order of `Status`. */
const STATUSES = ['running', 'done', 'failed'] as const;
const SECONDS = { min: 0, max: 1e12 } as const;

/** Nodes are stored by path, and only those that have something to store. Times are seconds from now. */
export function saveTree(runtime: Runtime, { nodes, statusCell }: TreeBehaviour): object | null {
  const status = STATUSES[runtime.cells[statusCell]] ?? null;
  const saved = [...nodes]
    .map(([path, node]) => [path, saveNode(runtime, node)] as const)
    .filter(([, each]) => Object.keys(each).length > 0);
  return status === null && saved.length === 0 ? null : { status, nodes: Object.fromEntries(saved) };
}

function saveNode(runtime: Runtime, node: Node): Saved {
  const { cells, now } = runtime;
  const { body, flow, cooldown, timeout, wait, laps } = node;
  const left = (deadline: Deadline | undefined) => deadline && toSeconds(Math.max(cells[deadline.cell] - now, 0));
  const saved = {
    body: body.save(runtime) ?? undefined,
    flow: flow?.save?.(cells),
    cooldown: left(cooldown) || undefined,
    ...(node.isRunning(cells) && {
      timeout: left(timeout),
      wait: left(wait),
      lapsLeft: laps?.times && cells[laps.leftCell],
      lapIsNew: laps && cells[laps.beganCell] === now,
    }),
  };
  return Object.fromEntries(Object.entries(saved).filter(([, value]) => value !== undefined));
}

/** The node that a save means by a path: the one there, one that it was renamed to, or the only one of that name. */
export function nodeAt(tree: TreeBehaviour, path: string): Node | undefined {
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

/** Whatever the definition has gained since the save starts from its default. No hook runs. */
export function loadTree(runtime: Runtime, tree: TreeBehaviour, data: unknown, isRun: boolean | undefined): void {
  const { cells } = runtime;
  const { place, nodes, root, statusCell } = tree;
  const saved = inSave.record(data === null ? { status: null, nodes: {} } : data, `${place} › behaviour`);
  const status = inSave.oneOf(saved.status, `${place} › status`, [...STATUSES, null]);
  const stored = new Map<Node, Saved>();
  for (const [path, each] of Object.entries(inSave.record(saved.nodes, `${place} › nodes`))) {
    const mend = 'The save names it. If it was renamed, say so in "renamed".';
    const node =
      nodeAt(tree, path) ?? refuse('save', place, `${unknownName('node', path, [...nodes.keys()].slice(1))} ${mend}`);
    stored.set(node, inSave.record(each, node.state.place));
  }
  cells[statusCell] = (isRun ?? status !== null) ? STATUSES.indexOf(status ?? 'running') : NONE;

  const wasRunning = (node: Node): boolean => {
    const body = stored.get(node)?.body;
    return (isRecord(body) && body.root !== null) || node.children.some(wasRunning);
  };
  const load = (node: Node, mayRun: boolean): void => {
    const isRunning = mayRun && wasRunning(node);
    loadNode(runtime, node, stored.get(node) ?? {}, isRunning);
    const [first, second] = isRunning ? node.children.filter(wasRunning) : [];
    if (node.childCell !== NONE) {
      if (second)
        refuse(
          'save',
          node.state.place,
          `the save is in both "${first.state.name}" and "${second.state.name}", which cannot run together.`,
        );
      cells[node.childCell] = first?.index ?? NONE;
    }
    for (const child of node.children) load(child, isRunning);
  };
  load(root, cells[statusCell] === Status.running);
}

function loadNode(runtime: Runtime, node: Node, saved: Saved, isRunning: boolean): void {
  const { cells, now, tuning } = runtime;
  const { body, state, flow, cooldown, laps } = node;
  const fromNow = (key: string): number =>
    now + toFlicks(inSave.number(saved[key], `${state.place} › ${key}`, SECONDS));
  body.load(runtime, saved.body ?? null, isRunning);
  flow?.load?.(cells, saved.flow, isRunning);
  if (cooldown && saved.cooldown !== undefined) cells[cooldown.cell] = fromNow('cooldown');
  if (!isRunning) return;

  // A function cannot be asked, because restoring runs none of the user's code.
  for (const key of ['timeout', 'wait'] as const) {
    const deadline = node[key];
    if (!deadline) continue;
    const shortest = toFlicks(deadline.seconds.range(tuning, 'tuning')?.min ?? 0);
    cells[deadline.cell] = saved[key] === undefined ? cells[state.enteredCell] + shortest : fromNow(key);
  }
  if (node.instant) cells[state.finishedCell] ||= Finished.done;
  if (!laps) return;
  const lapsLeft = saved.lapsLeft ?? (laps.times?.range(tuning, 'tuning')?.min ?? 1) - 1;
  cells[laps.leftCell] = laps.times
    ? inSave.number(lapsLeft, `${state.place} › lapsLeft`, { min: 0, integer: true })
    : Infinity;
  cells[laps.beganCell] = inSave.flag(saved.lapIsNew ?? false, `${state.place} › lapIsNew`) ? now : NONE;
}
