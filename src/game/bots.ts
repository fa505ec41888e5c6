// Checks the bots that a scene or a game declares.
import { type Expect, inDefinition, refuse, show } from '../core/index.js';
import type { GameBotConfig, RunningGame } from './game.js';

/** The names of the lab's bots, from the weakest up. No declared bot may take one. */
export const BUILT_IN_BOTS = ['idle', 'random', 'masher', 'novice', 'average', 'expert'] as const;

/** Checks a `{ name, start }` that a user has given. */
export function checkedBot<Running extends RunningGame>(
  given: unknown,
  expect: Expect,
  place: string,
): GameBotConfig<Running> {
  const bot = expect.record(given, place, ['name', 'start']);
  expect.function(bot.start, `${place} › start`);
  const name = expect.text(bot.name, `${place} › name`);
  if ((BUILT_IN_BOTS as readonly string[]).includes(name))
    refuse(expect.kind, `${place} › name`, `"${name}" is a built-in bot. Give yours another name.`);
  return given as GameBotConfig<Running>;
}

/** Reads the `bots` of a scene or a game. */
export function declaredBots<Running extends RunningGame>(
  given: unknown,
  owner: string,
): readonly GameBotConfig<Running>[] {
  const place = `${owner} › bots`;
  const configs = Array.isArray(given)
    ? given
    : Object.entries(inDefinition.record(given ?? {}, place)).map(([name, start]) => ({ name, start }));
  const bots = configs.map((config) => checkedBot<Running>(config, inDefinition, place));
  for (const [i, { name }] of bots.entries()) {
    if (!/^[^\s,](?:[^,]*[^\s,])?$/.test(name))
      refuse('definition', place, `--bot could not name ${show(name)}. Use a name with no comma or outer space.`);
    if (bots.findIndex((other) => other.name === name) < i)
      refuse('definition', place, `two are named ${show(name)}. Give each its own name.`);
  }
  return Object.freeze(bots);
}
