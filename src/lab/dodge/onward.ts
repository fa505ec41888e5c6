import { destinations, initialChildren, type PartInfo, withDescendants } from '../check/parts.js';

type PartFilter = (part: PartInfo) => boolean;

/** All that can be come to from a part, going on only from those that `isPassable` takes. */
export function reachableThrough(first: PartInfo, isPassable: PartFilter): Set<PartInfo> {
  const reached = new Set([first]);
  for (const part of reached) if (isPassable(part)) for (const next of successorsOf(part, isPassable)) reached.add(next);
  return reached;
}

function successorsOf(part: PartInfo, isPassable: PartFilter): PartInfo[] {
  const { node, children, edges } = part;
  if (!node)
    return [...initialChildren(part), ...edges.flatMap(destinations), ...(part.body.final ? successorsOnDone(part, isPassable) : [])];
  if (children.length === 0) return successorsOnDone(part, isPassable);
  // Only a timer or a guard ends a leaf that runs goals.
  if (children[0].selector) return [...children, ...successorsOnDone(part, isPassable)];
  return node.kind === 'sequence' ? [children[0]] : children;
}

/** What follows the success of a node, or of the machine that a final state ends. */
function successorsOnDone(part: PartInfo, isPassable: PartFilter): PartInfo[] {
  const { parent } = part;
  if (!parent) return [];
  const { node, children, edges, name } = parent;
  if (!node && name !== null) return edges.filter(({ route }) => route.trigger === 'done').flatMap(destinations);
  if (node?.kind === 'parallel' && !children.every((each) => each === part || withDescendants(each).every(isPassable)))
    return [];
  const next = node?.kind === 'sequence' ? children[children.indexOf(part) + 1] : undefined;
  return next ? [next] : successorsOnDone(parent, isPassable);
}
