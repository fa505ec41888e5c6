import type { ComponentChildren, JSX } from 'preact';
import type { GoalDescription, GoalSelectorDescription, StateDescription } from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';
import { toPartInfo, withDescendants } from '../../lab/internal.js';
import { threatOf } from '../brain-summary.js';
import { numberText } from '../text.js';
import type { BrainView } from './brain-view.js';
import { goalReasonText, startConditionsText } from './reasons.js';

interface GoalsProps {
  readonly id: string;
  readonly title: string;
  readonly selector: GoalSelectorDescription;
  readonly isRunning: boolean;
  readonly view: BrainView;
  /** Draws the states inside a goal. */
  inside(body: StateDescription, id: string): ComponentChildren;
}

/** A goal selector as a list. It shows which goal holds each control, and why each other goal is not running. */
export function Goals({ id, title, selector: { goals }, isRunning, view, inside }: GoalsProps): JSX.Element {
  const { highlights } = view;
  const idOf = ({ name }: GoalDescription): string => idWithin(id, name);
  const running = goals.filter((goal) => highlights.activeParts.has(idOf(goal)));
  const controls = [...new Set(goals.flatMap(({ holds }) => holds))];

  const whyIdle = (goal: GoalDescription): string => {
    if (!isRunning) return 'its selector is not running';
    const reason = view.inactiveReasonOf(idOf(goal));
    const shared = (rival: GoalDescription): string[] => rival.holds.filter((control) => goal.holds.includes(control));
    const rivals = running.filter((rival) => shared(rival).length > 0);
    const holder = rivals.find(({ priority }) => priority <= goal.priority);
    if (holder) return `${holder.name} holds ${shared(holder).join(', ')}`;
    const committed = reason === 'held' && rivals.find(({ body }) => isCommitted(body));
    return committed ? `${committed.name} is committed` : goalReasonText(goal, reason);
  };

  return (
    <section class="goals">
      <h3>{title}</h3>
      <p class="controls">
        {controls.map((control) => {
          const holder = running.find(({ holds }) => holds.includes(control));
          return (
            <span key={control} class={holder ? 'chip lit' : 'chip'}>
              {control}: {holder?.name ?? 'free'}
            </span>
          );
        })}
      </p>
      <ol aria-label={title}>
        {goals.map((goal) => {
          const activePart = highlights.activeParts.get(idOf(goal));
          const status = activePart ? `running for ${activePart.elapsed.toFixed(1)} s` : whyIdle(goal);
          return (
            <li key={goal.name} aria-current={activePart ? 'true' : undefined}>
              <button
                type="button"
                class={threatOf(goal.body)}
                title={`${status}\n${startConditionsText(goal)}`}
                aria-pressed={highlights.focus === idOf(goal)}
                onClick={() => highlights.pick(idOf(goal))}
              >
                <small title="Priority: the lowest goes first">{numberText(goal.priority)}</small>
                <b class={highlights.hasBreakpoint(goal.name) ? 'breaks' : undefined}>{goal.name}</b>
                <span>{status}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {goals
        .filter((goal) => running.includes(goal) || `${highlights.focus}.`.startsWith(`${idOf(goal)}.`))
        .map((goal) => inside(goal.body, idOf(goal)))}
    </section>
  );
}

/** Whether a goal, or any part inside it, is declared as committed. */
function isCommitted(goal: StateDescription): boolean {
  return withDescendants(toPartInfo(goal, '')).some(({ body }) => body.committed);
}
