import { destinations, firstIn, type Part, within } from '../check/parts.js';

type Test = (part: Part) => boolean;

/** All that can be come to from a part, going on only from those that `isPassable` takes. */
export function reachedFrom(first: Part, isPassable: Test): Set<Part> {
  const reached = new Set([first]);
  for (const part of reached) if (isPassable(part)) for (const next of onwardFrom(part, isPassable)) reached.add(next);
  return reached;
}

function onwardFrom(part: Part, isPassable: Test): Part[] {
  const { node, inner, ways } = part;
  if (!node)
    return [...firstIn(part), ...ways.flatMap(destinations), ...(part.body.final ? after(part, isPassable) : [])];
  if (inner.length === 0) return after(part, isPassable);
  // Only a timer or a guard ends a leaf that runs goals.
  if (inner[0].selector) return [...inner, ...after(part, isPassable)];
  return node.kind === 'sequence' ? [inner[0]] : inner;
}

/** What follows the success of a node, or of the machine that a final state ends. */
function after(part: Part, isPassable: Test): Part[] {
  const { parent } = part;
  if (!parent) return [];
  const { node, inner, ways, name } = parent;
  if (!node && name !== null) return ways.filter(({ route }) => route.trigger === 'done').flatMap(destinations);
  if (node?.kind === 'parallel' && !inner.every((each) => each === part || within(each).every(isPassable))) return [];
  const next = node?.kind === 'sequence' ? inner[inner.indexOf(part) + 1] : undefined;
  return next ? [next] : after(parent, isPassable);
}
