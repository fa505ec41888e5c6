/** Which controls are held, and by what. A tap between two ticks is kept for the next. */
export class Latch {
  private readonly holders = new Map<string, string>();
  private readonly tapped = new Set<string>();
  private reported = new Set<string>();

  /** `source` names one key, button or stick. */
  press(source: string, control: string): void {
    if (![...this.holders.values()].includes(control)) this.tapped.add(control);
    this.holders.set(source, control);
  }

  release(source: string): void {
    this.holders.delete(source);
  }

  releaseAll(): void {
    this.holders.clear();
    this.tapped.clear();
  }

  /** The controls for one tick. */
  take(): Set<string> {
    const held = new Set([...this.holders.values(), ...this.tapped]);
    for (const control of [...this.tapped]) {
      // Let go and pressed again within a tick: the release is shown first, or the second press would not be one.
      if (this.reported.has(control)) held.delete(control);
      else this.tapped.delete(control);
    }
    this.reported = held;
    return new Set(held);
  }
}
