import { refuse } from '../core/index.js';
import type { KindSpec } from '../world/internal.js';

/** Refuses what only a world can do, in a kind or in anything that it fires. */
export function expectPortable(spec: KindSpec, place: string): void {
  const { rules, walls, friendlyFire, controls } = spec;
  const uses = {
    start: rules.start,
    step: rules.step,
    controls: controls.length > 0,
    "walls: 'stick'": walls === 'stick',
    drag: spec.statsUnder({}).drag > 0,
    friendlyFire,
  };
  const needs = Object.entries(uses).flatMap(([key, isUsed]) => (isUsed ? [key] : []));
  if (needs.length > 0)
    refuse('argument', `${place} › ${spec.name}`, `it has ${needs.join(' and ')}, which only foekit's own world runs.`);
  for (const brought of spec.brings) expectPortable(brought, place);
}
