import type { DodgeAttack, DodgeCase, DodgeResult } from '../../dodge/result.js';
import { tickRateOf } from '../../ticks.js';
import { bar, legend, notch, swatch } from '../charts.js';
import { commandOf } from '../commands.js';
import { type Content, html } from '../html.js';
import { card, cards, command, type Section } from '../page.js';
import { maxOf, cssPercent, axisTicks } from '../scale.js';
import { badge, caseId, placeOf, formatSeconds } from './verdicts.js';

type WitnessFile = (attack: DodgeAttack, dodgeCase: DodgeCase) => string | null;

export function caseDetails({ attacks, settings }: DodgeResult, fileOf?: WitnessFile): Section | undefined {
  if (attacks.every(({ cases }) => cases.length === 0)) return undefined;
  const { reaction } = settings;
  const attackCards = attacks.map((attack, index) => {
    const { name, kind, cases } = attack;
    const times = cases.flatMap(({ hitAt, latestReaction }) => [hitAt, latestReaction].map(Number));
    const end = axisTicks(maxOf([reaction, ...times])).pop() as number;
    const rows = cases.map((each, i) => {
      const file = each.verdict === 'escape' && fileOf?.(attack, each);
      return html`<div class="case dodge" id="${caseId(index, i)}">
        <p>${badge(each.verdict)} ${placeOf(each)}</p>
        <div>${each.verdict !== 'safe' && timeBar(each, reaction, end)}<p>${describeCase(each)}</p>${inputs(each, tickRateOf(settings))}
        ${file && command('replay', commandOf('replay', file))}</div></div>`;
    });
    const caption = html`${name} <small>${kind} · ${cases.length === 0 ? 'not tried' : `bars span ${end} s`}</small>`;
    return cards('large', [card(caption, rows)]);
  });
  const mark = (tone: string): Content => html`<svg width="4" height="12" aria-hidden="true">${notch(0.5, tone)}</svg>`;
  return {
    title: 'Attack by attack',
    note: 'Each bar starts with the telegraph. Distances are in tiles.',
    body: [
      legend([
        [swatch('wall'), 'time in which to react'],
        [swatch('hero'), 'when to begin the inputs'],
        [mark(''), `a reaction of ${reaction} s`],
        [mark('harm'), 'the hit, if he does nothing'],
      ]),
      attackCards,
    ],
  };
}

function timeBar({ hitAt, latestReaction, window }: DodgeCase, reaction: number, end: number): Content {
  const opens = latestReaction !== null && window !== null && Math.max(latestReaction - window, 0);
  return bar((latestReaction ?? 0) / end, 'wall', [
    opens !== false &&
      html`<rect class="hero" x="${cssPercent(opens / end)}" width="${cssPercent((Number(latestReaction) - opens) / end)}" height="100%"/>`,
    notch(reaction / end),
    hitAt !== null && notch(hitAt / end, 'harm'),
  ]);
}

function describeCase({ verdict, hitAt, latestReaction, window, rough, measuredDistance }: DodgeCase): string {
  if (verdict === 'safe') return 'It misses a hero who does nothing.';
  if (verdict === 'instant') return 'It hits on its first tick, before anyone can react.';
  const latest = latestReaction !== null && formatSeconds(latestReaction);
  return [
    measuredDistance !== undefined && `The two began ${measuredDistance} tiles apart.`,
    hitAt !== null && `It hits at ${formatSeconds(hitAt)}.`,
    verdict === 'escape' && latest && `The hero can wait up to ${latest}.`,
    verdict === 'none' && (latest ? `To escape, he must react within ${latest}.` : 'No reaction is quick enough.'),
    verdict === 'unknown' && 'The search ran out of its budget, so there may be an escape.',
    verdict === 'unknown' && latest && `It did find one for a reaction of ${latest}.`,
    rough && verdict === 'unknown' && 'One in coarse steps found none, so there most likely is none.',
    rough &&
      verdict === 'escape' &&
      'The exact search ran out of its budget, so this verdict is from one in coarse steps.',
    window !== null && `The window is ${formatSeconds(window)} wide.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function inputs({ inputs: chords }: DodgeCase, rate: number): Content {
  const steps = chords.map(({ held, ticks }, i) => [
    i > 0 && ' → ',
    held.length > 0 ? held.map((control, j) => html`${j > 0 && '+'}<kbd>${control}</kbd>`) : 'wait',
    html`&nbsp;<small>${(ticks / rate).toFixed(2)}&nbsp;s</small>`,
  ]);
  return steps.length > 0 && html`<p>${steps}</p>`;
}
