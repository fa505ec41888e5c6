import type { ActorView, View } from 'foekit/world';
import type { JSX } from 'preact';
import { clamp } from '../draw/maths.js';
import { cssColour, heroColour } from '../draw/palette.js';

const HEART = 'M10 16.5L2.4 9A4.6 4.6 0 0 1 10 4a4.6 4.6 0 0 1 7.6 5z';
const MAX_HEARTS = 20;
const MAX_BOSS_BARS = 3;
const MAX_PART_BARS = 6;
/** With no more than this share of poise left, the poise bar lights up. */
const LOW_POISE = 1 / 3;

/** `share` is how much of the heart is filled, from 0 to 1. */
function Heart({ share }: { readonly share: number }): JSX.Element {
  return (
    <svg viewBox="0 0 20 18" class={share === 1 ? 'heart full' : 'heart'} aria-hidden="true">
      <path d={HEART} />
      {share > 0 && share < 1 && (
        <path d={HEART} class="partial" style={{ clipPath: `inset(0 ${(1 - share) * 100}% 0 0)` }} />
      )}
    </svg>
  );
}

function meterOf(label: string, value: number, max: number): object {
  return { role: 'meter', 'aria-label': label, 'aria-valuemin': 0, 'aria-valuenow': value, 'aria-valuemax': max };
}

function PoiseBar({ actor: { health, poise, maxPoise } }: { readonly actor: ActorView }): JSX.Element | null {
  if (maxPoise === 0 || health <= 0) return null;
  return (
    <div
      class={poise <= maxPoise * LOW_POISE ? 'poise low' : 'poise'}
      title="Poise"
      {...meterOf('poise', poise, maxPoise)}
    >
      <div style={{ width: `${(poise / maxPoise) * 100}%` }} />
    </div>
  );
}

interface HeartsProps {
  readonly hero: ActorView;
  /** The player's number, if there are several heroes. */
  readonly player: number | undefined;
}

function Hearts({ hero, player }: HeartsProps): JSX.Element {
  const fits = hero.maxHealth <= MAX_HEARTS;
  return (
    <div
      class={hero.maxHealth > MAX_HEARTS / 2 && fits ? 'hearts many' : 'hearts'}
      {...meterOf(player ? `${hero.kind}, player ${player}` : hero.kind, hero.health, hero.maxHealth)}
    >
      {player && <b>{player}</b>}
      {Array.from({ length: fits ? Math.ceil(hero.maxHealth) : 1 }, (_, i) => (
        <Heart key={i} share={clamp(fits ? hero.health - i : Math.ceil(hero.health), 0, 1)} />
      ))}
      {!fits && <span>× {Math.ceil(hero.health)}</span>}
    </div>
  );
}

function BossBar({ boss, parts }: { readonly boss: ActorView; readonly parts: readonly ActorView[] }): JSX.Element {
  const share = boss.health / boss.maxHealth;
  const width = `${share * 100}%`;
  return (
    <div class={boss.phases.some((phase) => share <= phase) ? 'boss enraged' : 'boss'}>
      <div {...meterOf(boss.kind, boss.health, boss.maxHealth)}>
        <span>{boss.kind}</span>
        <div class="bar">
          <div class="lost" style={{ width }} />
          <div class="left" style={{ width }} />
          {boss.phases.map((phase) => (
            <div key={phase} class="mark" style={{ left: `${phase * 100}%` }} />
          ))}
        </div>
      </div>
      <PoiseBar actor={boss} />
      <div class="parts">
        {parts.slice(0, MAX_PART_BARS).map(({ id, kind, health, maxHealth }) => (
          <div key={id} class="part" {...meterOf(kind, health, maxHealth)}>
            <div class="bar">
              <div class="left" style={{ width: `${(health / maxHealth) * 100}%` }} />
            </div>
            <span>{kind}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

export function Hud({ view: { actors, caption } }: { readonly view: View }): JSX.Element {
  const heroes = actors.filter(({ role }) => role === 'hero');
  return (
    <div class="hud">
      <div>
        {heroes.map((hero, i) => (
          <div key={hero.id} style={{ '--hero': cssColour(heroColour(i)) }}>
            <Hearts hero={hero} player={heroes.length > 1 ? i + 1 : undefined} />
            <PoiseBar actor={hero} />
          </div>
        ))}
        {caption && <p class="caption">{caption}</p>}
      </div>
      <div class="bosses">
        {actors
          .filter(({ role, owner }) => role === 'boss' && owner === null)
          .slice(0, MAX_BOSS_BARS)
          .map((boss) => (
            <BossBar key={boss.id} boss={boss} parts={actors.filter(({ owner }) => owner === boss.id)} />
          ))}
      </div>
    </div>
  );
}
