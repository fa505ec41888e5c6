import { tileAt } from 'foekit/level';
import type { View } from 'foekit/world';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Chart } from './chart.js';

/** One path of all the seen tiles for each terrain. */
function outlinesOf({ level, seen }: Chart): [terrain: string, path: string][] {
  const paths = new Map<string, string>();
  seen.forEach((isSeen, i) => {
    if (!isSeen) return;
    const [x, y] = [i % level.width, Math.floor(i / level.width)];
    const tile = tileAt(level, x, y);
    const terrain = tile === 'empty' || tile === 'oneWay' ? 'sun' : tile;
    const square = terrain === 'stairs' ? `M${x - 1} ${y - 1}h3v3h-3z` : `M${x} ${y}h1v1h-1z`;
    paths.set(terrain, (paths.get(terrain) ?? '') + square);
  });
  return [...paths].sort(([a], [b]) => Number(a === 'stairs') - Number(b === 'stairs'));
}

export function Minimap({ chart, view }: { readonly chart: Chart; readonly view: View }): JSX.Element {
  const { width, height } = chart.level;
  const outlines = useMemo(() => outlinesOf(chart), [chart, chart.revision]);
  const [hero, ...others] = view.actors;
  const foes = others.filter(
    ({ role, team, health, x, y }) =>
      role !== 'projectile' && team === 'foe' && health > 0 && chart.seen[Math.floor(y) * width + Math.floor(x)],
  );
  const dot = Math.max(width, height) / 60;
  return (
    <svg class="minimap" role="img" aria-label="Minimap" viewBox={`-2 -2 ${width + 4} ${height + 4}`}>
      {outlines.map(([terrain, path]) => (
        <path key={terrain} data-terrain={terrain} d={path} />
      ))}
      {foes.map(({ id, x, y }) => (
        <circle key={id} class="foe" cx={x} cy={y} r={dot * 0.8} />
      ))}
      <circle class="hero" cx={hero.x} cy={hero.y} r={dot * 1.2} />
    </svg>
  );
}
