import type {
  GoalDescription,
  NodeDescription,
  Span,
  StateDescription,
  TransitionDescription,
} from '../brain/index.js';
import type { EdgeInfo } from './parts.js';

/** One of the inputs that make up a utility option's score. */
type Factor = NonNullable<NodeDescription['score']>['factors'][number];

/** The label of a guard or a figure that is a bare function. */
export const UNKNOWN_LABEL = 'unknown';

export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

/** Such as `2`, `0 to 2` where a guard or a draw decides, or `?` where a function does. */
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

/** What keeps a goal going, unless that is what started it. */
export function whileText(goal: GoalDescription): string | null {
  return goal.while === goal.if ? null : `while ${goal.while ?? true}`;
}

/** What sets a way off, such as `after 0.5 s if enraged`. */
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

/** One of the things that a node's start and end hang on, by its key in the definition. */
interface NodeClause {
  readonly key: 'if' | 'while' | 'cooldown' | 'invert' | 'timeout' | 'again' | 'condition' | 'wait' | 'until';
  readonly text: string;
}

/** Its decorators, outermost first, and then what ends a leaf. */
export function nodeClauses(node: NodeDescription): NodeClause[] {
  const { cooldown, timeout, again, wait } = node;
  const texts: Record<NodeClause['key'], string | false | null> = {
    if: node.if !== null && `if ${node.if}`,
    while: node.while !== null && `while ${node.while}`,
    cooldown: cooldown && `cooldown ${secondsText(cooldown)}`,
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

/** The rules of a pick's choice, if it has any. */
export function pickRulesText({ maxInARow, maxMisses }: NonNullable<NodeDescription['chance']>): string {
  return [
    maxInARow && `at most ${spanText(maxInARow)} in a row`,
    maxMisses && `due after ${spanText(maxMisses)} ${maxMisses.max === 1 ? 'miss' : 'misses'}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** Such as `hunger 0 to 100, late`. */
export function factorText({ name, from, to, curve }: Factor): string {
  const [start, end] = [from, to].map((end) => (end.min === end.max ? spanText(end) : `(${spanText(end)})`));
  return `${name} ${start} to ${end}, ${typeof curve === 'string' ? curve : `curve ${curve.map(rounded).join(' ')}`}`;
}
