import {
  blamingSave,
  checkOverrides,
  declareTunables,
  inArgument,
  inDefinition,
  mapValues,
  type Overrides,
  refuse,
  show,
  type TuningSpec,
} from '../core/index.js';
import { declaredBots } from './bots.js';
import { POINTER } from './buttons.js';
import type { GameConfig, OwnGame } from './config.js';
import { PERSPECTIVES, type ReplayResult } from './game.js';
import type { CheckedConfig } from './own/copy.js';
import { type OwnFight, type OwnGameSpec, startFight } from './own/fight.js';
import { cachedPreflight, type PreflightResult } from './own/preflight.js';
import { openReplay, playRecording } from './own/replay.js';
import type { FightSetup, GameSpec, Heartbeat, ReplayFollower } from './tools.js';

const KEYS = ['name', 'about', 'controls', 'keys', 'perspective', 'unit', 'ticksPerSecond', 'tuning', 'bots', 'start'];
const START_KEYS = ['seed', 'set', 'trace', 'level', 'spawn'];
const MAX_CONTROLS = 30;

/**
 * Describes a game of your own, so that the lab can test it and the inspector can rewind it. A file whose default
 * export is one works with the `foekit` command.
 *
 * @example
 * ```ts
 * import { defineGame } from 'foekit/game';
 *
 * const game = defineGame({
 *   name: 'chase',
 *   controls: ['left', 'right'],
 *   start() {
 *     const hero = { id: 1, kind: 'knight', team: 'hero', x: 0, y: 0, width: 1, height: 2, health: 3 };
 *     const slime = { id: 2, kind: 'slime', team: 'foe', x: 8, y: 0, width: 1, height: 1, health: 1 };
 *     return {
 *       state: [hero, slime],
 *       step({ left, right }) {
 *         hero.x += (Number(right) - Number(left)) * 0.1;
 *         slime.x += Math.sign(hero.x - slime.x) * 0.05;
 *         if (Math.abs(hero.x - slime.x) < 1) hero.health--;
 *       },
 *       actors: () => [hero, slime],
 *     };
 *   },
 * });
 *
 * const fight = await game.start();
 * while (!fight.outcome) fight.step({ right: true });
 * console.log(fight.outcome, fight.tick);
 * fight.close();
 * ```
 */
export function defineGame<
  const Control extends string,
  Tunables extends TuningSpec = Record<never, never>,
  Saved = unknown,
>(config: GameConfig<Control, Tunables, Saved>): OwnGame {
  const given = inDefinition.record(config, 'defineGame', KEYS);
  const name = inDefinition.text(given.name, 'defineGame › name');
  const controls = checkedControls(given.controls, `${name} › controls`);
  const keys = inDefinition.record(given.keys ?? {}, `${name} › keys`, controls);
  const allTunables = declareTunables(given.tuning ?? {}, name);
  const start = inDefinition.callback(config.start, `${name} › start`);
  const described = {
    name,
    about: inDefinition.text(given.about ?? '', `${name} › about`),
    controls,
    keys: mapValues(keys, (codes, control) =>
      [codes].flat().map((code) => inDefinition.text(code, `${name} › keys.${control}`)),
    ),
    perspective: inDefinition.oneOf(given.perspective ?? 'side', `${name} › perspective`, PERSPECTIVES),
    unit: inDefinition.number(given.unit ?? 1, `${name} › unit`, { min: 1e-6, max: 1e6 }),
    ticksPerSecond: inDefinition.number(given.ticksPerSecond ?? 60, `${name} › ticksPerSecond`, { min: 1, max: 1000 }),
    allTunables,
    tunables: Object.freeze([...allTunables.values()]),
    bots: declaredBots(given.bots, name),
    create: start.bind(config) as CheckedConfig['create'],
  };
  const preflights = new Map<string, Promise<PreflightResult>>();

  const withHeartbeat = (heartbeat: Heartbeat | undefined): OwnGameSpec => {
    const game: OwnGameSpec = Object.freeze({
      ...described,
      heartbeat,
      withHeartbeat,
      async start(options: FightSetup = {}): Promise<OwnFight> {
        const { seed, overrides } = checkedSetup(game, options);
        const preflight = await cachedPreflight(game, overrides, preflights);
        return startFight(game, { seed, overrides, ...preflight }, options.trace);
      },
      async playReplay(replay: unknown, follower?: ReplayFollower): Promise<ReplayResult> {
        const recording = blamingSave(() => openReplay(game, replay));
        const { seed, overrides } = recording;
        // A follower may go on to rewind the fight. Only in that case must the game's snapshots be tested first.
        const preflight = follower?.resume && (await cachedPreflight(game, overrides, preflights));
        const fight = await startFight(game, { seed, overrides, ...preflight });
        let isHandedOver = false;
        try {
          fight.mute(true);
          const result = await playRecording(recording, fight, follower);
          isHandedOver = follower?.resume !== undefined;
          return result;
        } finally {
          if (isHandedOver) fight.mute(false);
          else fight.close();
        }
      },
    });
    return game;
  };
  return withHeartbeat(undefined) as unknown as OwnGame;
}

function checkedControls(given: unknown, place: string): readonly string[] {
  const controls = inDefinition.list(given, place, MAX_CONTROLS).map((control) => inDefinition.name(control, place));
  const twice = controls.find((control, i) => controls.indexOf(control) < i);
  if (twice) refuse('definition', place, `${show(twice)} is listed twice.`);
  if (controls.includes(POINTER))
    refuse('definition', place, `"${POINTER}" is the name of the pointer's position. Give the control another name.`);
  return Object.freeze(controls);
}

function checkedSetup({ name, allTunables }: GameSpec, options: FightSetup): { seed: number; overrides: Overrides } {
  const { seed, set, level, spawn } = inArgument.record(options, `${name} › start`, START_KEYS);
  if (level !== undefined || Object.keys(spawn ?? {}).length > 0)
    refuse(
      'argument',
      name,
      'only a scene can be given another level or cast. Declare a tunable that chooses the level, and set that.',
    );
  return {
    seed: inArgument.number(seed ?? 1, `${name} › seed`, { integer: true }),
    overrides: checkOverrides(allTunables, set ?? {}, name),
  };
}
