// Estimates how slow a game is, without reading a clock. The tools divide their budgets by that, so that they take about as
// long in any game, and still give the same result on every machine.
import type { LiveGame, Staging } from '../game/internal.js';

/** What a tick costs for each creature beyond the first two, for each projectile, and for a physics engine. */
export const TICK_COSTS = { creature: 0.8, projectile: 0.2, physics: 25 } as const;
/** What a tick costs for each volley of a bullet pattern, and for each bullet that is homing. */
const BULLET_COSTS = { volley: 0.03, homing: 0.1 } as const;
/** The cost of a tick in a user's game that rewinds by replaying. The ticks that it replays are counted apart. */
const REPLAYED_TICK_COST = 5;

/** About how many times longer a tick of a search takes at present than it does in a small scene. */
export function tickCostOf({ verifier, staging, actors }: LiveGame): number {
  if (verifier) return verifier.usesSnapshots ? verifier.searchCost : REPLAYED_TICK_COST;
  let cost = 1 - 2 * TICK_COSTS.creature;
  for (const { projectile } of actors) cost += projectile ? TICK_COSTS.projectile : TICK_COSTS.creature;
  return Math.max(cost, 1) + (staging?.hasPhysics ? TICK_COSTS.physics : 0) + bulletCostOf(staging);
}

/** What the bullets of patterns add to the cost of a tick at present. */
export function bulletCostOf(staging: Staging | undefined): number {
  const bullets = staging?.bullets;
  return bullets ? bullets.volleys * BULLET_COSTS.volley + bullets.homing * BULLET_COSTS.homing : 0;
}
