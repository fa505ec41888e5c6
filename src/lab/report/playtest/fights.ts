import { isBuiltInBot } from '../../bots/index.js';
import type { BotResult, FailedFight, NotableFight, PlaytestResult } from '../../playtest/result.js';
import { sumOf } from '../../playtest/statistics.js';
import { tickRateOf } from '../../ticks.js';
import { counted, listed } from '../../words.js';
import { rerunCommand, watchCommand } from '../commands.js';
import { distinctFailures } from '../digest.js';
import { type Content, html } from '../html.js';
import { command, type Section } from '../page.js';

type FightCommands = (fight: Pick<FailedFight, 'bot' | 'seed' | 'set'>) => Content;

export function notableFights(source: string, result: PlaytestResult): Section | undefined {
  const bots = result.bots.filter(({ notable }) => notable.length > 0);
  if (bots.length === 0) return undefined;
  const commands = commandsFor(source, result);
  return {
    title: 'Fights to watch',
    note: 'Each command plays that very fight again: in the playground, or with no window. A click selects it.',
    body: bots.map((bot) => {
      const fights = distinctFights(bot);
      return html`<details ${bot === bots.at(-1) && 'open'}>
        <summary>${bot.name} <small>${counted(fights.length, 'fight')}</small></summary>
        ${fights.map(
          ({
            fight,
            reasons,
          }) => html`<div class="case"><p><b>The ${listed(reasons)}</b> <small>${describeFight(fight, tickRateOf(result.settings))}</small></p>
            ${commands({ ...fight, bot: bot.name })}</div>`,
        )}</details>`;
    }),
  };
}

export function failedFights(source: string, result: PlaytestResult): Section | undefined {
  const { failures, bots } = result;
  if (failures.length === 0) return undefined;
  const failed = sumOf(bots.map((bot) => bot.failed));
  const commands = commandsFor(source, result);
  return {
    title: 'Failures',
    note: `The scene threw, or never ended a tick.${failed > failures.length ? ` These are the first ${failures.length} of ${counted(failed, 'fight')}.` : ''}`,
    body: distinctFailures(failures).map(
      ({ first, otherSeeds }) => html`<div class="alert harm"><p class="message">${first.message}</p>
        <p><small>Seed ${first.seed}, ${first.bot} bot, tick ${first.tick}${first.place && `, at ${first.place}`}.
        ${otherSeeds.length > 0 && `Also with seed ${otherSeeds.join(', ')}.`}</small></p>${commands(first)}</div>`,
    ),
  };
}

function commandsFor(source: string, { settings }: PlaytestResult): FightCommands {
  // The command knows only the built-in bots and the declared ones.
  return (fight) =>
    !isBuiltInBot(fight.bot) && !settings.declaredBots?.includes(fight.bot)
      ? html`<p>Start the scene with seed ${fight.seed}, and play it with your bot.</p>`
      : [
          command('watch', watchCommand(source, settings, fight)),
          command('run', rerunCommand(source, settings, fight)),
        ];
}

/** One fight can be notable in several ways. */
function distinctFights({ notable }: BotResult): { fight: NotableFight; reasons: string[] }[] {
  const fights = new Map<string, { fight: NotableFight; reasons: string[] }>();
  for (const fight of notable) {
    const key = JSON.stringify([fight.seed, fight.set]);
    const why = fight.why === 'longest' ? 'longest fight' : fight.why;
    fights.set(key, { fight, reasons: [...(fights.get(key)?.reasons ?? []), why] });
  }
  return [...fights.values()];
}

function describeFight({ outcome, ticks, hitsTaken, health, foeHealth }: NotableFight, rate: number): string {
  const [hero, foes] = [health, foeHealth].map((amount) => Number(amount.toFixed(2)));
  const end = `${outcome === 'timeout' ? 'timed out' : outcome} after ${(ticks / rate).toFixed(1)} s`;
  return `${end} · ${counted(hitsTaken, 'hit')} taken · health left: hero ${hero}, foes ${foes}`;
}
