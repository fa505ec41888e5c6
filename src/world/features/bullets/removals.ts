// Notes which shooters' volleys or emitters must go. Any number of such removals then take one pass through the list.
import type { BulletSource } from './volley.js';

interface Removable {
  readonly source: BulletSource;
  readonly name?: string | undefined;
}

/** Until the removals have been applied or cleared, their list may change only by growing at its end. */
export class Removals {
  /** For each shooter and each name: how long the list was at the last removal. What has been added since then stays. */
  private readonly lengths = new Map<number, Map<string | undefined, number>>();

  get isEmpty(): boolean {
    return this.lengths.size === 0;
  }

  /** With no name, this removes all that a shooter and its projectiles have fired. */
  add(list: readonly Removable[], shooter: number, name?: string): void {
    if (list.length > 0) this.lengths.set(shooter, (this.lengths.get(shooter) ?? new Map()).set(name, list.length));
  }

  appliedTo<Item extends Removable>(list: readonly Item[]): Item[] {
    const lengthFor = (id: number, name?: string): number => this.lengths.get(id)?.get(name) ?? 0;
    return list.filter(
      ({ source: { shooter, firedBy }, name }, i) =>
        i >= Math.max(lengthFor(shooter, name), lengthFor(shooter), lengthFor(firedBy)),
    );
  }

  clear(): void {
    if (!this.isEmpty) this.lengths.clear();
  }
}
