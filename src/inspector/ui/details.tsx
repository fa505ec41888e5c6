import type { JSX } from 'preact';
import type { GoalDescription, NodeDescription } from '../../brain/index.js';
import type { Countdown, InactiveReason } from '../../brain/internal.js';
import {
  branchText,
  cueText,
  factorText,
  hasConditionalOdds,
  isConditionOnly,
  nodeClauses,
  nodeKindText,
  pickRulesText,
  secondsText,
  shareText,
  whileText,
} from '../../lab/internal.js';
import type { ActivePart } from '../actor-info.js';
import type { InspectorState } from '../inspector-state.js';
import { numberText, oddsText } from '../text.js';
import { breakpointKey } from '../time/running-timeline.js';
import { branchesOf, type DescribedPart } from './brain-view.js';
import { nodeReasonText, startConditionsText } from './reasons.js';

const CONDITIONAL_ODDS_NOTE =
  '* Conditional odds: they hold while no rule applies, each weight is at its greatest, and every choice can start.';

interface DetailsProps {
  readonly inspector: InspectorState;
  readonly kind: string;
  readonly part: DescribedPart;
  readonly activePart: ActivePart | undefined;
  readonly cooldowns: readonly Countdown[] | undefined;
  readonly reason: InactiveReason | undefined;
}

/** The details of one state, goal or node: its timers, its transitions and its breakpoint. */
export function Details({
  inspector,
  kind,
  part: { name, state, goal, node },
  activePart,
  cooldowns,
  reason,
}: DetailsProps): JSX.Element {
  const breakpoints = inspector.source.timeline?.breakpoints;
  const breakpoint = breakpointKey(kind, name ?? '');
  const toggle = (): void => inspector.toggleBreakpoint(breakpoint);
  const traits = [
    node && nodeKindText(node),
    activePart ? `for ${activePart.elapsed.toFixed(2)} s` : 'not active',
    state.committed && 'committed',
    state.telegraph !== null && `telegraphs ${state.telegraph}`,
    state.attack !== null && `attack ${state.attack}`,
  ];
  return (
    <section aria-label="Details">
      <header>
        <b>{name ?? kind}</b>
        <span>{traits.filter(Boolean).join(' · ')}</span>
        {breakpoints && name && !(node && isConditionOnly(node)) && (
          <button type="button" aria-pressed={breakpoints.has(breakpoint)} onClick={toggle}>
            Break on entry
          </button>
        )}
      </header>
      {(activePart?.countdowns ?? cooldowns)?.map((countdown, i) => (
        <CountdownBar key={i} countdown={countdown} />
      ))}
      <ul aria-label="Ways out">
        {node && !activePart && (
          <li>
            <b>{nodeReasonText(node, reason)}</b>
          </li>
        )}
        {node && linesOf(node).map((line, i) => <li key={i}>{line}</li>)}
        {goal && <li>{goalText(goal)}</li>}
        {state.cues.map((cue, i) => (
          <li key={i}>{cueText(cue)}</li>
        ))}
        {branchesOf({ state }).map((exit, i) => (
          <li key={i}>
            {branchText(exit)} →{' '}
            <b>
              {exit.branch.targets
                .map((target, _, all) =>
                  all.length > 1 ? choiceText(target.to, target, exit.branch.conditional) : target.to,
                )
                .join(', ')}
            </b>
            {exit.branch.conditional && ` ${CONDITIONAL_ODDS_NOTE}`}
          </li>
        ))}
      </ul>
    </section>
  );
}

function goalText(goal: GoalDescription): string {
  const holds = goal.holds.length > 0 && `holds ${goal.holds.join(', ')}`;
  return [holds, startConditionsText(goal), whileText(goal)].filter(Boolean).join(', ');
}

function linesOf(node: NodeDescription): string[] {
  const { children, rethink, inertia, score } = node;
  const isConditional = node.kind === 'pick' && hasConditionalOdds(node);
  return [
    nodeClauses(node)
      .map(({ text }) => text)
      .join(', '),
    children.flatMap(({ name, chance }) => (chance ? choiceText(name, chance, isConditional) : [])).join(', '),
    isConditional && CONDITIONAL_ODDS_NOTE,
    rethink && inertia && `scores every ${secondsText(rethink)}, with an inertia of ${shareText(inertia)}`,
    ...(score?.factors.map(factorText) ?? []),
  ].filter((line): line is string => Boolean(line));
}

function choiceText(name: string, chance: NonNullable<NodeDescription['chance']>, isConditional: boolean): string {
  const rules = pickRulesText(chance);
  return `${name}\u00a0${oddsText(chance.odds, isConditional)}${rules && ` (${rules})`}`;
}

function CountdownBar({ countdown: { type, label, elapsed, length } }: { readonly countdown: Countdown }): JSX.Element {
  const name = type === 'hold' ? `“${label}” has held` : type;
  return (
    <label class="countdown" title={label}>
      {name}
      <progress value={elapsed} max={length || undefined} />
      <span>
        {elapsed.toFixed(2)} of {length === null ? '?' : numberText(length)} s
      </span>
    </label>
  );
}
