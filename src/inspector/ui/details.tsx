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
import type { Desk } from '../desk.js';
import type { Visit } from '../subjects/reading.js';
import { breakpointOf } from '../time/running-timeline.js';
import { numberText, oddsText, rulingText, termsText } from '../words.js';
import { waysOf } from './chart.js';
import type { Piece } from './pieces.js';

const CONDITIONAL =
  '* Conditional odds: they hold while no rule applies, each weight is at its greatest, and every choice can start.';

/** One state, goal or node: its timers, its ways out, and its breakpoint. */
export function Details({
  desk,
  kind,
  piece: { name, state, goal, node },
  visit,
  cooldowns,
  ruling,
}: {
  readonly desk: Desk;
  readonly kind: string;
  readonly piece: Piece;
  readonly visit: Visit | undefined;
  readonly cooldowns: readonly Countdown[] | undefined;
  readonly ruling: InactiveReason | undefined;
}): JSX.Element {
  const breakpoints = desk.subject.timeline?.breakpoints;
  const breakpoint = breakpointOf(kind, name ?? '');
  const toggle = (): void => desk.attempt(() => breakpoints?.delete(breakpoint) || breakpoints?.add(breakpoint));
  const traits = [
    node && nodeKindText(node),
    visit ? `for ${visit.elapsed.toFixed(2)} s` : 'not active',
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
      {(visit?.countdowns ?? cooldowns)?.map((countdown, i) => (
        <Timer key={i} countdown={countdown} />
      ))}
      <ul aria-label="Ways out">
        {node && !visit && (
          <li>
            <b>{rulingText(node, ruling)}</b>
          </li>
        )}
        {node && linesOf(node).map((line, i) => <li key={i}>{line}</li>)}
        {goal && <li>{goalText(goal)}</li>}
        {state.cues.map((cue, i) => (
          <li key={i}>{cueText(cue)}</li>
        ))}
        {waysOf({ state }).map((way, i) => (
          <li key={i}>
            {branchText(way)} →{' '}
            <b>
              {way.branch.targets
                .map((target, _, all) =>
                  all.length > 1 ? choiceText(target.to, target, way.branch.conditional) : target.to,
                )
                .join(', ')}
            </b>
            {way.branch.conditional && ` ${CONDITIONAL}`}
          </li>
        ))}
      </ul>
    </section>
  );
}

function goalText(goal: GoalDescription): string {
  const holds = goal.holds.length > 0 && `holds ${goal.holds.join(', ')}`;
  return [holds, termsText(goal), whileText(goal)].filter(Boolean).join(', ');
}

function linesOf(node: NodeDescription): string[] {
  const { children, rethink, inertia, score } = node;
  const isConditional = node.kind === 'pick' && hasConditionalOdds(node);
  return [
    nodeClauses(node)
      .map(({ text }) => text)
      .join(', '),
    children.flatMap(({ name, chance }) => (chance ? choiceText(name, chance, isConditional) : [])).join(', '),
    isConditional && CONDITIONAL,
    rethink && inertia && `scores every ${secondsText(rethink)}, with an inertia of ${shareText(inertia)}`,
    ...(score?.factors.map(factorText) ?? []),
  ].filter((line): line is string => Boolean(line));
}

function choiceText(name: string, chance: NonNullable<NodeDescription['chance']>, isConditional: boolean): string {
  const rules = pickRulesText(chance);
  return `${name}\u00a0${oddsText(chance.odds, isConditional)}${rules && ` (${rules})`}`;
}

function Timer({ countdown: { type, label, elapsed, length } }: { readonly countdown: Countdown }): JSX.Element {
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
