import { type Bot, bots } from 'foekit/lab';
import type { Scene, World } from 'foekit/world';

/** The makers of the built-in bots, and then of those that a scene declares, by name. */
export function botsOf(scene: Scene): ReadonlyMap<string, (world: World) => Bot> {
  return new Map([...Object.entries(bots), ...scene.bots.map(({ name, start }) => [name, start] as const)]);
}
