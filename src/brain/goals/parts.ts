import { isRecord } from '../../core/index.js';
import { type BrainPart, fitSave, idWithin, partsOf } from '../parts.js';
import type { SelectorBehaviour } from './behaviour.js';

export function goalParts({ goals, byName }: SelectorBehaviour, selectorId: string): BrainPart[] {
  return goals.map((goal) => ({
    ...partsOf(goal.body, idWithin(selectorId, goal.name))[0],
    name: goal.name,
    formerIds: [...byName].flatMap(([old, now]) =>
      now === goal && old !== goal.name ? [idWithin(selectorId, old)] : [],
    ),
  }));
}

export function fitSelectorSave({ byName }: SelectorBehaviour, saved: unknown): unknown {
  if (!isRecord(saved) || !isRecord(saved.goals)) return saved;
  const goals = Object.entries(saved.goals).flatMap(([name, each]) => {
    const goal = byName.get(name);
    return goal ? [[name, fitSave(goal.body, each)]] : [];
  });
  return { ...saved, goals: Object.fromEntries(goals) };
}
