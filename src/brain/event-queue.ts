import type { Behaviour, Runtime } from './behaviour.js';

const MOST_IN_ONE_STEP = 10_000;

/** Events that hooks have sent, waiting for the step to end. */
export class EventQueue {
  private readonly waiting: { readonly event: string; readonly payload: unknown }[] = [];

  add(event: string, payload: unknown): void {
    this.waiting.push({ event, payload });
  }

  /** Handles events, and completions when no event waits, until none is left. If that never comes, returns the cycle. */
  drain(runtime: Runtime, behaviour: Behaviour): string | undefined {
    const { waiting } = this;
    if (waiting.length === 0 && !runtime.completed) return undefined;
    const stations: string[] = [];
    let cycle: string | undefined;
    for (let next = 0, handled = 0; !cycle && (next < waiting.length || runtime.completed); handled++) {
      const sent = next < waiting.length ? waiting[next++] : undefined;
      if (sent) behaviour.handle(runtime, sent.event, sent.payload);
      else {
        runtime.completed = false;
        behaviour.complete(runtime);
      }
      if (handled < MOST_IN_ONE_STEP) continue;
      const station = `${behaviour.states(runtime).join('/')} (on ${sent?.event ?? 'done'})`;
      const before = stations.indexOf(station);
      stations.push(station);
      if (before >= 0) cycle = stations.slice(before).join(' → ');
    }
    this.clear(runtime);
    return cycle;
  }

  clear(runtime: Runtime): void {
    this.waiting.length = 0;
    runtime.completed = false;
  }
}
