import type { JSX } from 'preact';
import type { BehaviourDescription, GoalDescription, NodeDescription, StateDescription } from '../../brain/index.js';
import { type Countdown, idWithin, type Ruling } from '../../brain/internal.js';
import {
  branchText,
  factorText,
  hasConditionalOdds,
  kindText,
  onlyAsks,
  rulesText,
  secondsText,
  termsOfNode,
} from '../../lab/internal.js';
import type { Desk } from '../desk.js';
import type { Visit } from '../subjects/reading.js';
import { breakpointOf } from '../time/running-timeline.js';
import { numberText, oddsText, percentText, rulingText, termsText } from '../words.js';
import { chartOf, nodesIn, runsIn, waysOf } from './chart.js';

const CONDITIONAL = '* Conditional odds: they hold while no rule applies and every choice can start.';

/** A state, a goal, a node or a whole machine, as the description has it. */
export interface Piece {
  readonly id: string;
  /** A whole machine has none. */
  readonly name: string | undefined;
  readonly state: StateDescription;
  readonly goal?: GoalDescription;
  readonly node?: NodeDescription;
}

/** Outer ones first. */
export function piecesOf(behaviour: BehaviourDescription, id: string): Piece[] {
  if (behaviour.type === 'goals') {
    return behaviour.goals.flatMap((goal) => {
      const [whole, ...inner] = piecesOf(goal.body, idWithin(id, goal.name));
      return [{ ...whole, name: goal.name, goal }, ...inner];
    });
  }
  if (behaviour.type === 'node') return piecesOfNode(behaviour, id, undefined);
  const chart = chartOf(behaviour, id);
  return [
    ...nodesIn(chart).map(({ id, state, machine }) => ({ id, name: machine && state.name, state })),
    ...runsIn(chart).flatMap(({ id, run }) => piecesOf(run, id)),
  ];
}

function piecesOfNode(node: NodeDescription, id: string, name: string | undefined): Piece[] {
  const { body, children } = node;
  return [
    { id, name, state: body, node },
    ...children.flatMap((child) => piecesOfNode(child, idWithin(id, child.name), child.name)),
    ...(body.run ? piecesOf(body.run, idWithin(id)) : []),
  ];
}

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
  readonly ruling: Ruling | undefined;
}): JSX.Element {
  const breakpoints = desk.subject.timeline?.breakpoints;
  const breakpoint = breakpointOf(kind, name ?? '');
  const toggle = (): void => desk.attempt(() => breakpoints?.delete(breakpoint) || breakpoints?.add(breakpoint));
  const traits = [
    node && kindText(node),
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
        {breakpoints && name && !(node && onlyAsks(node)) && (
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
        {goal && (
          <li>
            {[
              goal.holds.length > 0 && `holds ${goal.holds.join(', ')}`,
              termsText(goal),
              goal.while !== goal.if && `while ${goal.while}`,
            ]
              .filter(Boolean)
              .join(', ')}
          </li>
        )}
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

function linesOf(node: NodeDescription): string[] {
  const { children, rethink, inertia, score } = node;
  const isConditional = node.kind === 'pick' && hasConditionalOdds(node);
  return [
    termsOfNode(node)
      .map(({ text }) => text)
      .join(', '),
    children.flatMap(({ name, chance }) => (chance ? choiceText(name, chance, isConditional) : [])).join(', '),
    isConditional && CONDITIONAL,
    rethink && inertia && `scores every ${secondsText(rethink)}, with an inertia of ${percentText(inertia.min)}`,
    ...(score?.factors.map(factorText) ?? []),
  ].filter((line): line is string => Boolean(line));
}

function choiceText(name: string, chance: NonNullable<NodeDescription['chance']>, isConditional: boolean): string {
  const rules = rulesText(chance);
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
