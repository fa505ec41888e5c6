// Puts the pieces of a brain's description into words, so that `check`, `graph` and the inspector all word them alike.
import type {
  GoalDescription,
  NodeDescription,
  Span,
  StateDescription,
  TransitionDescription,
} from '../brain/index.js';
import type { EdgeInfo } from './parts.js';

/** One of the inputs that make up a utility option's score. */
type FactorInfo = NonNullable<NodeDescription['score']>['factors'][number];

/** The label of a guard or a value that is a plain function with no name. */
export const UNKNOWN_LABEL = 'unknown';

export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

/** Such as `2`. It is `0 to 2` if a guard or a random draw decides the value, and `?` if a function does. */
export function spanText({ min, max }: Span, write: (value: number) => number | string = rounded): string {
  if (min === null || max === null) return '?';
  return min === max ? `${write(min)}` : `${write(min)} to ${write(max)}`;
}

export function secondsText(span: Span): string {
  return `${spanText(span)} s`;
}

/** A span of fractions, such as `10 to 50%`. */
export function shareText(span: Span): string {
  return `${spanText(span, (share) => rounded(share * 100))}%`;
}

export function cueText(cue: StateDescription['cues'][number]): string {
  return `cue at ${secondsText(cue)}${cue.every ? `, then every ${secondsText(cue.every)}` : ''}`;
}

/** The condition that keeps a goal going, or null if that is the same as the condition that starts it. */
export function whileText(goal: GoalDescription): string | null {
  return goal.while === goal.if ? null : `while ${goal.while ?? true}`;
}

/** What makes a branch be taken, such as `after 0.5 s if enraged`. */
export function branchText({ route, branch }: Pick<EdgeInfo, 'route' | 'branch'>): string {
  const { since, branches } = route;
  const isFallback = branch.if === null && branches[0].if !== null;
  return [
    triggerText(route),
    since && `once ${secondsText(since.seconds)} since ${since.state} was ${since.mark}`,
    branch.if !== null && `if ${branch.if}`,
    isFallback && 'otherwise',
  ]
    .filter(Boolean)
    .join(', ');
}

export function triggerText({ trigger, event, seconds, if: guard }: TransitionDescription): string {
  const provided = guard === null ? '' : ` if ${guard}`;
  switch (trigger) {
    case 'guard':
      return guard === null ? 'at once' : `when ${guard}${seconds ? ` for ${secondsText(seconds)}` : ''}`;
    case 'timer':
      return `after ${secondsText(seconds as Span)}${provided}`;
    case 'event':
      return `on ${event}${provided}`;
    default:
      return trigger + provided;
  }
}

/** Such as `(when near → squat or jump)`. */
export function edgeText(edge: EdgeInfo): string {
  return `(${branchText(edge)} → ${edge.targets.map(({ to }) => to.name).join(' or ')})`;
}

/** One thing that decides when a node starts or ends, with its key in the definition. */
interface NodeClause {
  readonly key:
    | 'if'
    | 'while'
    | 'interruptRatio'
    | 'cooldown'
    | 'invert'
    | 'timeout'
    | 'again'
    | 'condition'
    | 'wait'
    | 'until';
  readonly text: string;
}

/** A node's decorators, outermost first, and then whatever ends it if it is a leaf. */
export function nodeClauses(node: NodeDescription): NodeClause[] {
  const { cooldown, cooldownSince: since, interruptRatio, timeout, again, wait } = node;
  const texts: Record<NodeClause['key'], string | false | null> = {
    if: node.if !== null && `if ${node.if}`,
    while: node.while !== null && `while ${node.while}`,
    cooldown: cooldown && `cooldown ${secondsText(cooldown)}${since ? ` since ${since.node} was ${since.mark}` : ''}`,
    interruptRatio: interruptRatio && `finishes unless outscored ${spanText(interruptRatio)} to 1`,
    invert: node.invert && 'invert',
    timeout: timeout && `timeout ${secondsText(timeout)}`,
    again: again && (again.times ? `${again.rule} ${spanText(again.times, String)}` : again.rule),
    condition: node.condition !== null && `${node.condition}?`,
    wait: wait && `wait ${secondsText(wait)}`,
    until: node.until !== null && `until ${node.until}`,
  };
  return Object.entries(texts).flatMap(([key, text]) => (text ? { key: key as NodeClause['key'], text } : []));
}

/** Such as `reactive selector`. */
export function nodeKindText({ kind, reactive, instant }: NodeDescription): string {
  return instant ? 'do' : reactive ? `reactive ${kind}` : kind;
}

/** The limits on how often a pick chooses one child. It is empty if there are none. */
export function pickRulesText({ maxInARow, maxMisses }: NonNullable<NodeDescription['chance']>): string {
  return [
    maxInARow && `at most ${spanText(maxInARow)} in a row`,
    maxMisses && `due after ${spanText(maxMisses)} ${maxMisses.max === 1 ? 'miss' : 'misses'}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Such as `hunger 0 to 100, late`. */
export function factorText({ name, from, to, curve }: FactorInfo): string {
  const [start, end] = [from, to].map((end) => (end.min === end.max ? spanText(end) : `(${spanText(end)})`));
  return `${name} ${start} to ${end}, ${typeof curve === 'string' ? curve : `curve ${curve.map(rounded).join(' ')}`}`;
}
