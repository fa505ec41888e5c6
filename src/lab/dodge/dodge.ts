// `dodge` finds out whether each attack can be escaped. `scene/` stages a scene's attacks one at a time, and
// `own-game/` samples the attacks of a user's game from real fights. Both make a trial of each, which `judge.ts`
// searches for an escape.
import {
  checkedGame,
  type GameReplay,
  type Input,
  isStaged,
  type LiveGame,
  type OwnGame,
  playVerified,
  runCoroutine,
} from '../../game/internal.js';
import { Tile } from '../../level/index.js';
import type { Replay, Scene } from '../../world/index.js';
import { discoverAbilities, type HeroAbilities, inputOf } from '../abilities.js';
import { type DodgeOptions, resolveDodgeOptions } from './options.js';
import { judgeOwnGameAttacks } from './own-game/cases.js';
import { type DodgeResult, isFair } from './result.js';
import { judgeSceneAttacks } from './scene/cases.js';
import { holdLengths, type SearchSettings } from './search.js';
import { NO_INPUT } from './trial.js';

/** Unless a budget is given, the rough search has at least this many ticks, however slow the game is. */
const MIN_ROUGH_BUDGET = 40_000;

/** Finds out whether the attacks that are seen in real fights of your own game can be escaped, and how late. */
export function dodge(game: OwnGame, options?: DodgeOptions): Promise<DodgeResult<GameReplay>>;
/**
 * Finds out whether each attack of each enemy of a scene can be escaped, and how late the hero can react.
 *
 * @example
 * ```ts
 * import { dodge } from 'foekit/lab';
 * import { patrol } from 'foekit/scenes';
 *
 * const { attacks } = await dodge(patrol, { reaction: 0.3, distances: [2] });
 * for (const { name, cases } of attacks) console.log(name, cases.map(({ verdict }) => verdict));
 * ```
 */
export function dodge(scene: Scene, options?: DodgeOptions): Promise<DodgeResult>;
export async function dodge(given: unknown, options: DodgeOptions = {}): Promise<DodgeResult<Replay | GameReplay>> {
  const definition = checkedGame(given, 'dodge');
  const { name, catalog, ticksPerSecond } = definition;
  const { reaction, distances, without, budget, start } = resolveDodgeOptions(definition, options);
  return playVerified(definition, start, async (game) => {
    const abilities = await runCoroutine(discoverAbilities(game));
    const scaled = options.budget ?? Math.ceil(budget / (game.verifier?.searchCost ?? 1));
    const settings: SearchSettings = {
      choices: listInputChoices(game, abilities, without),
      runSpeed: abilities.runSpeed,
      reaction: Math.ceil(reaction * ticksPerSecond - 1e-9),
      budget: scaled,
      roughBudget: options.budget ?? Math.max(scaled, MIN_ROUGH_BUDGET),
    };
    const judged = await (isStaged(game)
      ? judgeSceneAttacks(game, settings, distances, options)
      : judgeOwnGameAttacks(game, abilities, settings, distances, options));
    const { attacks, notes, complete, settings: used } = { settings, ...judged };
    const tried = attacks.flatMap(({ cases }) => cases.map(({ distance }) => distance));
    // A scene can prove that it has no attacks. In a user's game, seeing no attack proves nothing.
    const hasEvidence = catalog !== undefined || attacks.length > 0;
    return {
      scene: name,
      ok: complete && hasEvidence && attacks.every(({ cases }) => cases.length > 0 && cases.every(isFair)),
      complete,
      settings: {
        seed: game.seed,
        set: game.overrides,
        spawn: { ...start.spawn },
        level: start.level?.name ?? null,
        reaction,
        distances: [...new Set([...distances, ...tried])].sort((a, b) => a - b),
        controls: definition.controls.filter((control) => used.choices.some((choice) => choice[control])),
        holds: holdLengths(game),
        ...(!catalog && { ticksPerSecond }),
      },
      attacks,
      notes,
    };
  });
}

/**
 * Lists the inputs that the search may hold: each way of steering, alone and with each button. Buttons that only attack
 * are left out, because striking first is not dodging.
 */
function listInputChoices(game: LiveGame, abilities: HeroAbilities, without: readonly string[]): Input[] {
  const { steering, moves, modifiers, attacks, areAttacksGuessed } = abilities;
  const mayDrop = game.perspective === 'side' && modifiers.includes('down');
  const drops = mayDrop && (game.level?.tiles.includes(Tile.oneWay) ?? true);
  // In a game of the user's own, a button that seems to do nothing may be a block or a parry.
  const buttons = game.staging ? moves : [...moves, ...modifiers, ...(areAttacksGuessed ? attacks : [])];
  const choices = [
    ...steering,
    ...buttons.flatMap((button) =>
      [...steering, ...(drops && button !== 'down' ? [['down']] : [])].map((held) => [...held, button]),
    ),
  ];
  const allowed = choices.filter((held) => held.length > 0 && !held.some((control) => without.includes(control)));
  return [NO_INPUT, ...allowed.map(inputOf)];
}
