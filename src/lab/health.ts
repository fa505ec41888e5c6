/** A share of some health. It is rounded up where the game seems to count health in whole points. */
export function healthAt(maxHealth: number, share: number): number {
  return Number.isInteger(maxHealth) && maxHealth > 1 ? Math.ceil(maxHealth * share) : maxHealth * share;
}
