import type { ActorView, View } from 'foekit/world';
import type { JSX } from 'preact';

const MAX_HEARTS = 20;
const MAX_BOSS_BARS = 3;

function Heart({ full }: { readonly full: boolean }): JSX.Element {
  return (
    <svg viewBox="0 0 20 18" class={full ? 'heart full' : 'heart'} aria-hidden="true">
      <path d="M10 16.5L2.4 9A4.6 4.6 0 0 1 10 4a4.6 4.6 0 0 1 7.6 5z" />
    </svg>
  );
}

function meterOf({ kind, health, maxHealth }: ActorView): object {
  return { role: 'meter', 'aria-label': kind, 'aria-valuemin': 0, 'aria-valuenow': health, 'aria-valuemax': maxHealth };
}

function Hearts({ hero }: { readonly hero: ActorView }): JSX.Element {
  const fits = hero.maxHealth <= MAX_HEARTS;
  return (
    <div class={hero.maxHealth > MAX_HEARTS / 2 && fits ? 'hearts many' : 'hearts'} {...meterOf(hero)}>
      {Array.from({ length: fits ? Math.ceil(hero.maxHealth) : 1 }, (_, i) => (
        <Heart key={i} full={i < hero.health} />
      ))}
      {!fits && <span>× {Math.ceil(hero.health)}</span>}
    </div>
  );
}

function BossBar({ boss }: { readonly boss: ActorView }): JSX.Element {
  const share = boss.health / boss.maxHealth;
  const width = `${share * 100}%`;
  return (
    <div class={boss.phases.some((phase) => share <= phase) ? 'boss enraged' : 'boss'} {...meterOf(boss)}>
      <span>{boss.kind}</span>
      <div class="bar">
        <div class="lost" style={{ width }} />
        <div class="left" style={{ width }} />
        {boss.phases.map((phase) => (
          <div key={phase} class="mark" style={{ left: `${phase * 100}%` }} />
        ))}
      </div>
    </div>
  );
}

export function Hud({ view: { actors, caption } }: { readonly view: View }): JSX.Element {
  return (
    <div class="hud">
      <div>
        <Hearts hero={actors[0]} />
        {caption && <p class="caption">{caption}</p>}
      </div>
      <div class="bosses">
        {actors
          .filter(({ role }) => role === 'boss')
          .slice(0, MAX_BOSS_BARS)
          .map((boss) => (
            <BossBar key={boss.id} boss={boss} />
          ))}
      </div>
    </div>
  );
}
