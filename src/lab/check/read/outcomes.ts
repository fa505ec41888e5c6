import type { NodeDescription } from '../../../brain/index.js';
import type { PartInfo } from '../parts.js';
import { runsCode } from './endings.js';

/** How a part can end by itself. What is false cannot happen. */
export interface Outcomes {
  readonly done: boolean;
  readonly failed: boolean;
}

const EITHER: Outcomes = { done: true, failed: true };
const NEITHER: Outcomes = { done: false, failed: false };

/** Any hook may call `finish` or `fail`. With `byHooks` off, this gives only the ends that the definition spells out. */
export function outcomesOf(part: PartInfo, byHooks = true): Outcomes {
  const { node, selector } = part;
  if (selector) return NEITHER;
  const inner = part.children.map((each) => outcomesOf(each, byHooks));
  const lap = byHooks && runsCode(part) ? EITHER : node ? lapOutcomes(node, inner) : stateOutcomes(part, inner);
  return node ? applyDecorators(node, lap) : lap;
}

function stateOutcomes({ body }: PartInfo, inner: readonly Outcomes[]): Outcomes {
  if (body.run) return inner[0];
  if (body.parallel) return inner.every(({ done, failed }) => done || failed) ? allOf(inner) : NEITHER;
  const finals = body.states.map(({ final }) => final);
  return { done: finals.includes(true), failed: finals.includes('failed') };
}

function lapOutcomes(node: NodeDescription, inner: readonly Outcomes[]): Outcomes {
  const { children, wait, timeout } = node;
  const { done, failed } = { done: inner.some((each) => each.done), failed: inner.some((each) => each.failed) };
  switch (node.kind) {
    case 'condition':
      return EITHER;
    case 'action': {
      const isCutShort = (wait?.min ?? 0) >= (timeout?.max ?? Infinity);
      return { done: done || node.instant || node.until !== null || (wait !== null && !isCutShort), failed };
    }
    case 'sequence':
      return allOf(upTo(inner, (each) => !each.done));
    case 'selector':
      return swapped(allOf(upTo(inner, (each) => !each.failed).map(swapped)));
    case 'parallel':
      return allOf(inner);
    case 'race':
      return { done, failed };
    case 'pick':
      return { done, failed: failed || children.some(({ chance }) => chance?.odds === null) };
    case 'utility':
      return { done, failed: failed || children.every((option) => scoreRange(option).min === 0) };
  }
}

function applyDecorators(node: NodeDescription, lap: Outcomes): Outcomes {
  const endless = node.again?.times === null ? node.again.rule : undefined;
  const laps = {
    done: lap.done && endless !== 'loop' && endless !== 'repeat',
    failed: (lap.failed && endless !== 'loop' && endless !== 'retry') || node.timeout !== null,
  };
  const { done, failed } = node.invert ? swapped(laps) : laps;
  return { done, failed: failed || node.if !== null || node.while !== null || node.cooldown !== null };
}

function allOf(each: readonly Outcomes[]): Outcomes {
  return { done: each.every(({ done }) => done), failed: each.some(({ failed }) => failed) };
}

function swapped({ done, failed }: Outcomes): Outcomes {
  return { done: failed, failed: done };
}

function upTo(list: readonly Outcomes[], isLast: (each: Outcomes) => boolean): readonly Outcomes[] {
  return list.slice(0, list.findIndex(isLast) + 1 || list.length);
}

/** The bounds of an option's score, without inertia. */
export function scoreRange({ score }: NodeDescription): { min: number; max: number } {
  const heights = (score?.factors ?? []).map(({ curve }) => (typeof curve === 'string' ? [0, 1] : curve));
  const product = (factors: readonly number[]): number =>
    factors.includes(0) ? 0 : factors.reduce((a, b) => a * b, 1);
  return {
    min: product([score?.weight.min ?? 0, ...heights.map((each) => Math.min(...each))]),
    max: product([score?.weight.max ?? Infinity, ...heights.map((each) => Math.max(...each))]),
  };
}
