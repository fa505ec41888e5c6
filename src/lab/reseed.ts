import type { RandomStream } from '../core/index.js';
import type { Simulation } from '../world/internal.js';

/** Gives every random stream in a world another future. */
export function reseed(world: Simulation, random: RandomStream): void {
  world.random.state = random.branch();
  for (const { brain } of world.actors) if (brain) brain.random.state = random.branch();
}
