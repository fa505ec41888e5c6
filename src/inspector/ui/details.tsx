import type { JSX } from 'preact';
import type { BehaviourDescription, GoalDescription, StateDescription } from '../../brain/index.js';
import { type Countdown, idWithin } from '../../brain/internal.js';
import { branchText } from '../../lab/internal.js';
import type { Desk } from '../desk.js';
import type { Visit } from '../subjects/reading.js';
import { breakpointOf } from '../time/running-timeline.js';
import { numberText, percentText, termsText } from '../words.js';
import { chartOf, nodesIn, selectorsIn, waysOf } from './chart.js';

/** A state, a goal or a whole machine, as the description has it. */
export interface Piece {
  readonly id: string;
  /** A whole machine has none. */
  readonly name: string | undefined;
  readonly state: StateDescription;
  readonly goal?: GoalDescription;
}

/** Outer ones first. */
export function piecesOf(behaviour: BehaviourDescription, id: string): Piece[] {
  if (behaviour.type === 'goals') {
    return behaviour.goals.flatMap((goal) => {
      const [whole, ...inner] = piecesOf(goal.body, idWithin(id, goal.name));
      return [{ ...whole, name: goal.name, goal }, ...inner];
    });
  }
  const chart = chartOf(behaviour, id);
  return [
    ...nodesIn(chart).map(({ id, state, machine }) => ({ id, name: machine && state.name, state })),
    ...selectorsIn(chart).flatMap(({ id, selector }) => piecesOf(selector, id)),
  ];
}

/** One state or goal: its timers, its ways out, and its breakpoint. */
export function Details({
  desk,
  kind,
  piece: { name, state, goal },
  visit,
}: {
  readonly desk: Desk;
  readonly kind: string;
  readonly piece: Piece;
  readonly visit: Visit | undefined;
}): JSX.Element {
  const breakpoints = desk.subject.timeline?.breakpoints;
  const breakpoint = breakpointOf(kind, name ?? '');
  const toggle = (): void => desk.attempt(() => breakpoints?.delete(breakpoint) || breakpoints?.add(breakpoint));
  const traits = [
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
        {breakpoints && name && (
          <button type="button" aria-pressed={breakpoints.has(breakpoint)} onClick={toggle}>
            Break on entry
          </button>
        )}
      </header>
      {visit?.countdowns.map((countdown, i) => (
        <Timer key={i} countdown={countdown} />
      ))}
      <ul aria-label="Ways out">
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
                .map(({ to, odds }, _, all) => (all.length > 1 ? `${to}\u00a0${percentText(odds)}` : to))
                .join(', ')}
            </b>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Timer({ countdown: { type, label, elapsed, length } }: { readonly countdown: Countdown }): JSX.Element {
  const name = { timer: 'timer', cue: 'cue', hold: `“${label}” has held` }[type];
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
