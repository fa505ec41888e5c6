// Loads Rapier when it is first needed.
import { refuse } from '../core/index.js';

export type Rapier = typeof import('@dimforge/rapier2d-deterministic-compat');

let loading: Promise<Rapier> | undefined;
let loaded: Rapier | undefined;

export async function loadRapier(): Promise<void> {
  loading ??= import('@dimforge/rapier2d-deterministic-compat').then(async (module) => {
    await module.init();
    return module;
  });
  try {
    loaded = await loading;
  } catch (error) {
    // A download that failed may work the next time.
    loading = undefined;
    throw error;
  }
}

export function rapier(): Rapier {
  return loaded ?? refuse('argument', 'physics', 'Rapier is not loaded yet. First "await loadPhysics()".');
}
