// The events that only defences, poise, grabs and parts bring about, and how a run shows that they can happen in a scene.
import type { GameTraceEntry } from '../../game/internal.js';
import type { CombatEvents, WorldEvents } from '../../world/index.js';

type CombatEvent = Exclude<keyof CombatEvents, keyof WorldEvents>;

const GRAB_EVENTS: readonly CombatEvent[] = ['grabbed', 'threw', 'held'];

export const COMBAT_EVENTS: readonly CombatEvent[] = [
  ...(['defended', 'blocked', 'parried', 'reflected', 'absorbed', 'stanceBroken', 'partDestroyed'] as const),
  ...GRAB_EVENTS,
];

/** The events that the world sends to one brain or another when it traces an entry. */
export function combatEventsOf(entry: GameTraceEntry): CombatEvent[] {
  if (entry.event !== 'hit') return [];
  const { result, grabs, breaksStance, breaksAttackersStance } = entry;
  return [
    ...(result ? ([result, 'defended'] as const) : []),
    ...(grabs ? GRAB_EVENTS : []),
    ...(breaksStance || breaksAttackersStance ? (['stanceBroken'] as const) : []),
  ];
}
