import type { GoalDescription } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { quoted } from '../finding.js';
import { type PartInfo, withDescendants } from '../parts.js';
import { isImpliedBy, isRepeatedIn } from './conditions.js';
import type { StaticFinding, StaticRule } from './fault.js';

type GoalPart = PartInfo & { readonly goal: GoalDescription };

/** Goals that can never start. */
export const blockedGoals: StaticRule = ({ parts }, coverage) =>
  parts
    .filter(({ selector }) => selector)
    .flatMap(({ children }) => {
      const goals = children as GoalPart[];
      return goals.filter((part) => !coverage.entered.has(part)).flatMap((part) => blockedGoalFinding(part, goals) ?? []);
    });

function blockedGoalFinding(part: GoalPart, goals: readonly GoalPart[]): StaticFinding | undefined {
  const { goal, where } = part;
  const fault = { rule: 'blocked-goal', where, disables: [part] } as const;
  if (goal.chance?.max === 0)
    return {
      ...fault,
      severity: 'warning',
      message: 'its chance is 0, so it never runs. Raise it, or remove the goal.',
    };

  const winner = goals.slice(0, goals.indexOf(part)).find((rival) => alwaysBeats(rival, part, goals))?.goal;
  if (!winner) return undefined;
  return {
    ...fault,
    severity: isRepeatedIn(goalGuards(winner), goalGuards(goal)) ? 'error' : 'warning',
    message: `it never runs, because ${show(winner.name)} (priority ${winner.priority}) takes ${quoted(sharedControls(winner, goal))} whenever this could start. Give that goal a narrower "if", or this one a smaller priority number.`,
  };
}

/** It does not help that the rival may stop: it is tried first at the next rethink, and starts again. */
function alwaysBeats({ goal: rival }: GoalPart, { goal }: GoalPart, goals: readonly GoalPart[]): boolean {
  const isAlwaysTried = rival.every === null && (rival.chance === null || (rival.chance.min ?? 0) >= 1);
  const keepsOutOnlyTheRival = (third: GoalPart): boolean =>
    sharedControls(third.goal, rival).length > 0 &&
    sharedControls(third.goal, goal).length === 0 &&
    (third.goal.priority <= rival.priority || withDescendants(third).some(({ body }) => body.committed));
  return (
    isAlwaysTried &&
    sharedControls(rival, goal).length > 0 &&
    isImpliedBy(goalGuards(rival), goalGuards(goal)) &&
    !goals.some(keepsOutOnlyTheRival)
  );
}

function goalGuards(goal: GoalDescription): (string | null)[] {
  return [goal.enabled, goal.if];
}

function sharedControls(a: GoalDescription, b: GoalDescription): string[] {
  return a.holds.filter((control) => b.holds.includes(control));
}
