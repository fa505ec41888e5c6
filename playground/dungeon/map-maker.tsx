// Animates the steps by which a dungeon is generated.
import type { Dungeon, Link, Room } from 'foekit/dungeon';
import { dungeonPlan } from 'foekit/scenes';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { clamp } from '../draw/maths.js';
import type { PageProps } from '../game/playground.js';
import { Button } from '../ui/toolbar.js';

const SECONDS_PER_STEP = 1.3;

/** The tunables that only matter before the player goes in. */
export const PLAN_TUNABLES: readonly string[] = ['rooms', 'cull', 'loops', 'spread', 'corridorWidth', 'scatter'];

/** Shows a dungeon's first floor being generated. It starts over whenever the game has a new world. */
export function MapMaker({ game, state }: PageProps): JSX.Element {
  const { world } = state;
  const { dungeon, since } = useMemo(() => ({ dungeon: dungeonPlan(world), since: performance.now() }), [world]);
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const played = Math.min((performance.now() - since) / 1000 / SECONDS_PER_STEP, STEPS.length);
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
      <GenerationPicture
        dungeon={dungeon}
        progress={isStill ? Math.min(Math.floor(played) + 1, STEPS.length) : played}
      />
      <div class="choices">
        <Button act={() => game.newSeed()}>New map</Button>
        <Button act={() => game.command('start')} shortcut="Enter">
          Go in
        </Button>
      </div>
    </div>
  );
}

const STEPS = ['scatter', 'cull', 'link', 'carve'] as const;

const MARGIN = 3;

function mixed(from: Room, to: Room, share: number): Room {
  const at = (key: keyof Room): number => from[key] + (to[key] - from[key]) * share;
  return { x: at('x'), y: at('y'), width: at('width'), height: at('height') };
}

function boundsOf(rooms: readonly Room[]): Room {
  const [x, y] = [Math.min(...rooms.map((room) => room.x)), Math.min(...rooms.map((room) => room.y))];
  const width = Math.max(...rooms.map((room) => room.x + room.width)) - x;
  return { x, y, width, height: Math.max(...rooms.map((room) => room.y + room.height)) - y };
}

function pathOf(rooms: readonly Room[], grownBy = 0): string {
  return rooms
    .map(({ x, y, width, height }) => {
      const [across, down] = [width + 2 * grownBy, height + 2 * grownBy];
      return `M${x - grownBy} ${y - grownBy}h${across}v${down}h${-across}z`;
    })
    .join('');
}

function centreOf({ x, y, width, height }: Room): [number, number] {
  return [x + width / 2, y + height / 2];
}

function firstOf<T>(items: readonly T[], share: number): readonly T[] {
  return items.slice(0, Math.round(items.length * clamp(share, 0, 1)));
}

interface GenerationPictureProps {
  readonly dungeon: Dungeon;
  readonly progress: number;
}

/** Draws a partly generated dungeon. `progress` is the number of `STEPS` that are done, and may be a fraction. */
function GenerationPicture({ dungeon, progress }: GenerationPictureProps): JSX.Element {
  const { level, rooms, steps, doors, start, exit } = dungeon;
  const [scatter, cull, link, carve] = STEPS.map((_, i) => clamp(progress - i, 0, 1));
  const frame = (1 - (1 - scatter) * (1 - scatter)) * (steps.scatter.length - 1);
  const [from, to] = [Math.floor(frame), Math.ceil(frame)].map((i) => steps.scatter[i]);
  const candidates = from.map((room, i) => mixed(room, to[i], frame % 1));
  const dropped = candidates.filter((_, i) => !steps.kept.includes(i));
  const kept = steps.kept.map((i) => candidates[i]);
  const corridors = firstOf(steps.corridors.flat(), carve * 1.15);

  const whole = { x: 0, y: 0, width: level.width, height: level.height };
  const shown = mixed(
    boundsOf([...steps.scatter[steps.scatter.length - 1], ...candidates, whole]),
    whole,
    clamp(link * 3, 0, 1),
  );
  const lines = (links: readonly Link[]): string =>
    links.map(([a, b]) => `M${centreOf(rooms[a])}L${centreOf(rooms[b])}`).join('');
  const mark = (room: number, name: string): JSX.Element => (
    <circle class={name} cx={centreOf(rooms[room])[0]} cy={centreOf(rooms[room])[1]} r={1.4} />
  );
  return (
    <svg
      role="img"
      aria-label="Map"
      viewBox={[shown.x - MARGIN, shown.y - MARGIN, shown.width + 2 * MARGIN, shown.height + 2 * MARGIN].join(' ')}
    >
      <path class="walls" d={pathOf([...rooms, ...corridors], 1)} opacity={clamp(carve * 4, 0, 1)} />
      {link === 0 && <path class={cull > 0 ? 'dropped' : 'rooms'} d={pathOf(dropped)} opacity={1 - cull * cull} />}
      <path class="corridors" d={pathOf(corridors)} />
      <path class="rooms" d={pathOf(kept)} />
      <g opacity={1 - carve * 0.75}>
        <path class="edges" d={lines(firstOf(steps.edges, link * 3))} opacity={1 - carve} />
        <path class="tree" d={lines(firstOf(steps.tree, link * 2.5 - 0.9))} />
        <path class="loops" d={lines(firstOf(steps.loops, link * 5 - 4))} />
      </g>
      {carve === 1 && (
        <>
          <path class="doors" d={pathOf(doors.map((door) => ({ ...door, width: 1, height: 1 })))} />
          {mark(start, 'start')}
          {mark(exit, 'exit')}
        </>
      )}
    </svg>
  );
}
