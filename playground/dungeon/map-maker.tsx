import { dungeonPlan } from 'foekit/scenes';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Game } from '../game/game.js';
import type { GameState } from '../game/state.js';
import { Button } from '../ui/toolbar.js';
import { PlanPicture, STEPS } from './plan-picture.js';

const SECONDS_A_STEP = 1.3;

/** The tunables that only matter before the player goes in. */
export const PLAN_TUNABLES: readonly string[] = ['rooms', 'cull', 'loops', 'spread', 'corridorWidth', 'scatter'];

/** Plays the making of a dungeon's first floor. It starts over whenever the game has a new world. */
export function MapMaker({ game, state }: { readonly game: Game; readonly state: GameState }): JSX.Element {
  const { world } = state;
  const { dungeon, since } = useMemo(() => ({ dungeon: dungeonPlan(world), since: performance.now() }), [world]);
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const played = Math.min((performance.now() - since) / 1000 / SECONDS_A_STEP, STEPS.length);
  const step = STEPS[Math.floor(played)] ?? 'done';
  return (
    <div class="map-maker" data-step={step}>
      <ol aria-label="Steps">
        {STEPS.map((name, i) => (
          <li key={name} class={played > i ? 'begun' : undefined} aria-current={name === step ? 'step' : undefined}>
            {name}
          </li>
        ))}
      </ol>
      <PlanPicture dungeon={dungeon} progress={isStill ? Math.min(Math.floor(played) + 1, STEPS.length) : played} />
      <div class="choices">
        <Button act={() => game.newSeed()}>New map</Button>
        <Button act={() => game.command('start')} shortcut="Enter">
          Go in
        </Button>
      </div>
    </div>
  );
}
