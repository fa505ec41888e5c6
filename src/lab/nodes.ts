// What the tools say of a tree's nodes, in the same words.
import type { NodeDescription } from '../brain/index.js';
import { rounded, secondsText, spanText } from './check/wording.js';

/** One of the things that a node's start and end hang on, by its key in the definition. */
export interface NodeClause {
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
export function factorText({
  name,
  from,
  to,
  curve,
}: NonNullable<NodeDescription['score']>['factors'][number]): string {
  const [start, end] = [from, to].map((end) => (end.min === end.max ? spanText(end) : `(${spanText(end)})`));
  return `${name} ${start} to ${end}, ${typeof curve === 'string' ? curve : `curve ${curve.map(rounded).join(' ')}`}`;
}

/** Whether a pick's odds can give way: to its rules, or because a child may not start. */
export function hasConditionalOdds({ conditional, children }: NodeDescription): boolean {
  return conditional || children.some(mayNotStart);
}

/** Whether it starts as soon as its decorators allow, and not only once a node inside it does. */
function startsImmediately({ kind, again, body }: NodeDescription): boolean {
  return kind === 'action' || again !== null || body.hooks.includes('enter') || body.cues.length > 0;
}

/** Whether its turn can pass without its starting. */
export function mayNotStart(node: NodeDescription): boolean {
  const { kind, children } = node;
  if (node.if !== null || node.while !== null || node.cooldown) return true;
  if (startsImmediately(node)) return false;
  if (kind === 'selector') return children.every(mayNotStart) || children.some(isConditionOnly);
  if (kind === 'pick') return children.every(mayNotStart);
  if (kind === 'utility') return children.every((child) => mayNotStart(child) || child.score?.factors.length !== 0);
  return kind === 'condition' || mayNotStart(children[0]);
}

/** Whether nothing in it ever starts: it is a condition, or made of them. */
export function isConditionOnly(node: NodeDescription): boolean {
  return !startsImmediately(node) && node.children.every(isConditionOnly);
}

/** Whether it goes on with further laps for as long as all is well. */
export function isEndless({ again }: NodeDescription): boolean {
  return again !== null && again.times === null && again.rule !== 'retry';
}
