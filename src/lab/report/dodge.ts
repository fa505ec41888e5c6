// The HTML report of a dodge analysis: a headline, a grid of verdicts, and the details of each case.
import { inArgument } from '../../core/index.js';
import type { Replay } from '../../world/index.js';
import { type DodgeAttack, type DodgeCase, type DodgeResult, isUnfair, type Verdict } from '../dodge/result.js';
import { tickRateOf } from '../game-queries.js';
import { assignments, counted, listed } from '../text.js';
import { axisTicks, bar, cssPercent, legend, maxOf, notch, ramp, swatch } from './charts.js';
import { commandOf, watchCommand } from './commands.js';
import { type Content, html, type Markup } from './html.js';
import { bullets, card, cards, command, htmlTable, page, type ReportOptions, type Section } from './page.js';

/** The options of `dodgeReport`. */
export interface DodgeReportOptions<Witness = Replay> extends ReportOptions {
  /**
   * Returns the file to which a case's witness was written, or null. The page then shows the command that replays that
   * file.
   */
  readonly witnessFile?: (attack: DodgeAttack<Witness>, dodgeCase: DodgeCase<Witness>) => string | null;
}

const MAX_NAMED = 3;

/** Returns the result of `dodge` as one HTML page, which needs no network and no scripts. */
export function dodgeReport<Witness = Replay>(
  result: DodgeResult<Witness>,
  options: DodgeReportOptions<Witness> = {},
): string {
  // The page never looks inside a witness.
  return pageOf(result as DodgeResult, options as DodgeReportOptions);
}

function pageOf(result: DodgeResult, options: DodgeReportOptions): string {
  if (!Array.isArray(result?.attacks)) inArgument.wrong(result, 'dodgeReport', 'the awaited result of dodge');
  inArgument.record(options, 'dodgeReport › options', ['source', 'witnessFile']);
  const { scene, settings, notes } = result;
  const { reaction, seed, set, controls, holds } = settings;
  return page({
    scene,
    kind: 'dodge',
    isOwnGame: settings.ticksPerSecond !== undefined,
    headline: headline(result),
    settings: [`reaction ${reaction} s`, `seed ${seed}`, ...assignments(set)],
    summary: [
      summary(result),
      notes.map(({ where, message }) => html`<p class="alert"><b>${where}:</b> ${message}</p>`),
    ],
    sections: [
      verdictGrid(result),
      caseDetails(result, options.witnessFile),
      {
        title: 'What was tried',
        body: [
          bullets([
            settings.ticksPerSecond === undefined
              ? 'The hero starts still, with no other hazard about, and presses nothing until he has reacted.'
              : 'Each case is a moment of a real fight, in the column nearest to its distance. The hero presses nothing until he has reacted, and any loss of health counts as a hit.',
            controls.length > 0
              ? `He can use ${listed(controls)}, in holds of ${listed(holds.map(String))} ticks. Other inputs were not searched.`
              : 'He can use no controls.',
          ]),
          command('try it', watchCommand(options.source ?? scene, settings, { seed, set })),
        ],
      },
    ],
  });
}

function headline({ attacks, settings, notes, complete }: DodgeResult): Content {
  const tried = attacks.filter(({ cases }) => cases.length > 0);
  if (tried.length === 0) return 'No attack could be tried.';
  const named = (some: readonly DodgeAttack[]): string =>
    some.length > MAX_NAMED ? counted(some.length, 'attack') : listed(some.map(({ name }) => name));
  const inTime = `with a reaction of ${settings.reaction}\u00a0s`;
  const unfair = tried.filter(({ cases }) => cases.some(isUnfair));
  if (unfair.length > 0) return html`The hero cannot always escape <b class="harm">${named(unfair)}</b> ${inTime}.`;
  const open = tried.filter(({ cases }) => cases.some(isUnknown));
  if (open.length > 0)
    return html`It is not known whether <b class="warning">${named(open)}</b> can be escaped ${inTime}.`;
  const mayBeMore =
    tried.length < attacks.length || notes.length > 0 || !complete || settings.ticksPerSecond !== undefined;
  return html`<b>Every attack${mayBeMore && ' that was tried'}</b> can be escaped ${inTime}.`;
}

function summary({ attacks, settings }: DodgeResult): Content {
  const where = (verdict: string, isMeant: (each: DodgeCase) => boolean): Content[] =>
    attacks.map(({ name, kind, cases }) => {
      const meant = cases.filter(isMeant);
      return meant.length > 0 && html`<b>${name}</b> (${kind}) ${verdict} ${placesOf(meant)}.`;
    });
  const [tightest] = attacks
    .flatMap(({ name, cases }) =>
      cases.filter(({ verdict }) => verdict === 'escape').map((each) => ({ ...each, name })),
    )
    .sort((a, b) => Number(a.latestReaction) - Number(b.latestReaction));
  return bullets([
    ...where('cannot be escaped', isUnfair),
    ...where('is undecided', isUnknown),
    tightest &&
      html`The tightest escape is from <b>${tightest.name}</b>, ${placeOf(tightest)} tiles, with
        ${formatSeconds(Math.abs(Number(tightest.latestReaction) - settings.reaction))} to spare.`,
  ]);
}

function isUnknown({ verdict }: DodgeCase): boolean {
  return verdict === 'unknown';
}

/** Such as `in the open at 2 tiles, or cornered at 2 and 4 tiles`. */
function placesOf(cases: readonly DodgeCase[]): string {
  const [open, cornered] = [false, true].map((isCornered) =>
    listed(cases.filter((each) => each.cornered === isCornered).map(({ distance }) => String(distance))),
  );
  if (open === cornered) return `at ${open} tiles, cornered or not`;
  return [open && `in the open at ${open} tiles`, cornered && `when cornered at ${cornered} tiles`]
    .filter(Boolean)
    .join(', or ');
}

/** With this many seconds to spare, an escape has its fullest colour. */
const AMPLE_SECONDS = 0.5;
/** In pixels. The two grids stand side by side only where all their columns fit. */
const COLUMN_WIDTH = 78;

function verdictGrid(result: DodgeResult): Section | undefined {
  const { attacks, settings } = result;
  const all = attacks.flatMap(({ cases }) => cases);
  if (all.length === 0) return undefined;
  const distances = [...new Set([...settings.distances, ...all.map(({ distance }) => distance)])].sort((a, b) => a - b);
  const hasKinds = new Set(attacks.map(({ kind }) => kind)).size > 1;
  const grid = (isCornered: boolean): Content => {
    const rows = attacks.map(({ name, kind, cases }, attack) => [
      html`${name}${hasKinds && html`<br><small>${kind}</small>`}`,
      ...distances.map((distance) => {
        const i = cases.findIndex((each) => each.distance === distance && each.cornered === isCornered);
        return i < 0 ? html`<small>not tried</small>` : cell(cases[i], caseId(attack, i), settings.reaction);
      }),
    ]);
    return html`<div class="verdicts">${htmlTable(['tiles away', ...distances], rows)}</div>`;
  };
  const grids = [card('In the open', grid(false)), card('Cornered', grid(true))];
  const keys = Object.entries(VERDICTS).map(([verdict, { meaning }]) => [badge(verdict as Verdict), meaning] as const);
  return {
    title: 'Time to spare',
    note: `How much longer than ${settings.reaction} s the hero can wait, once the telegraph begins, and still get away.
      Below zero, he would have to be that much quicker. Each cell leads to its details.`,
    body: [
      html`<div style="--least:${(distances.length + 1.5) * COLUMN_WIDTH}px">${cards('large', grids)}</div>`,
      html`<div class="keys">${legend([...keys, [ramp('spare', '0 s', `${AMPLE_SECONDS} s or more to spare`), '']])}</div>`,
    ],
  };
}

function cell({ verdict, latestReaction }: DodgeCase, id: string, reaction: number): Content {
  // An unfinished search may have missed a later escape, so its time would mislead.
  const spare = latestReaction === null || verdict === 'unknown' ? null : latestReaction - reaction;
  const heat = cssPercent(Math.min(Math.max((spare ?? 0) / AMPLE_SECONDS, 0), 1));
  return html`<a class="verdict ${verdict}" style="--heat:${heat}" href="#${id}">${VERDICTS[verdict].label}${
    spare !== null && html` <small>${verdict === 'escape' ? '+' : '−'}${formatSeconds(Math.abs(spare))}</small>`
  }</a>`;
}

type WitnessFile = (attack: DodgeAttack, dodgeCase: DodgeCase) => string | null;

function caseDetails({ attacks, settings }: DodgeResult, fileOf?: WitnessFile): Section | undefined {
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

function inputs({ inputs: holds }: DodgeCase, rate: number): Content {
  const steps = holds.map(({ held, ticks }, i) => [
    i > 0 && ' → ',
    held.length > 0 ? held.map((control, j) => html`${j > 0 && '+'}<kbd>${control}</kbd>`) : 'wait',
    html`&nbsp;<small>${(ticks / rate).toFixed(2)}&nbsp;s</small>`,
  ]);
  return steps.length > 0 && html`<p>${steps}</p>`;
}

/** Each verdict has a sign and a word, so that a reader need not rely on colour. */
const VERDICTS: Readonly<Record<Verdict, { readonly label: string; readonly meaning: string }>> = {
  escape: { label: '✓ escape', meaning: 'some inputs get the hero out unhurt' },
  safe: { label: '○ safe', meaning: 'it misses a hero who does nothing' },
  none: { label: '✕ none', meaning: 'every input that was tried is hit' },
  instant: { label: '! instant', meaning: 'it hits on its first tick' },
  unknown: { label: '? unknown', meaning: 'the search ran out of budget' },
};

function badge(verdict: Verdict): Markup {
  return html`<span class="verdict ${verdict}">${VERDICTS[verdict].label}</span>`;
}

function placeOf({ distance, cornered }: DodgeCase): string {
  return `${cornered ? 'cornered' : 'in the open'} at ${distance}`;
}

function formatSeconds(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** The HTML id of a case's details. It is made of indexes, so that an attack can have any name. */
function caseId(attack: number, index: number): string {
  return `case-${attack}-${index}`;
}
