// The HTML report of a dodge analysis: a headline, the failures of the real fight, a grid of verdicts, and the details of each case.
import { inArgument } from '../../core/index.js';
import type { Replay } from '../../world/index.js';
import { type DodgeAttack, type DodgeCase, type DodgeResult, isUnfair, type Verdict } from '../dodge/result.js';
import { describeDodgeCoverage } from '../dodge/summary.js';
import { tickRateOf } from '../game-queries.js';
import { againstHero } from '../heroes.js';
import { assignments, counted, listed, seconds } from '../text.js';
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
  /** The same for the replay of a failure, whether of a case or of the real fight. */
  readonly failureFile?: (witness: Witness) => string | null;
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
  inArgument.record(options, 'dodgeReport › options', ['source', 'witnessFile', 'failureFile']);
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
      fightSection(result, options.failureFile),
      verdictGrid(result),
      caseDetails(result, options),
      {
        title: 'What was tried',
        body: [
          bullets([
            settings.ticksPerSecond === undefined
              ? 'In each case of the grid, the hero starts still, with no other hazard about, and presses nothing until he has reacted.'
              : 'Each case of the grid is a moment of a real fight, in the column nearest to its distance. The hero presses nothing until he has reacted.',
            'Any loss of health counts as a hit, and so does a fall or a lost fight.',
            controls.length > 0
              ? `He can use ${listed(controls)}. The exact search holds those that move or guard him for ${listed(holds.map(String))} ticks, and the random search tries them all.`
              : 'He can use no controls.',
            describeDodgeCoverage(result),
          ]),
          command('try it', watchCommand(options.source ?? scene, settings, { seed, set })),
        ],
      },
    ],
  });
}

function headline({ attacks, settings, realFight, complete }: DodgeResult): Content {
  const tried = attacks.filter(({ cases }) => cases.length > 0);
  if (tried.length === 0) return 'No attack could be tried.';
  const named = (some: readonly DodgeAttack[]): string =>
    some.length > MAX_NAMED ? counted(some.length, 'attack') : listed(some.map(nameOf));
  const inTime = `with a reaction of ${settings.reaction}\u00a0s`;
  const unfair = tried.filter(({ cases }) => cases.some(isUnfair));
  if (unfair.length > 0) return html`The hero cannot always escape <b class="harm">${named(unfair)}</b> ${inTime}.`;
  if (realFight?.failures.length)
    return html`In the <b class="harm">real fight</b>, the hero cannot always stay unhurt ${inTime}.`;
  const narrow = tried.filter(({ cases }) => cases.some((each) => each.narrow));
  if (narrow.length > 0) return html`The window for escaping <b class="harm">${named(narrow)}</b> is too narrow.`;
  const open = tried.filter(({ cases }) => cases.some(isUnknown));
  if (open.length > 0)
    return html`It is not known whether <b class="warning">${named(open)}</b> can be escaped ${inTime}.`;
  if (!complete) return html`The run was <b class="warning">stopped</b> before every attack had been judged.`;
  return html`<b>Every attack that was tried</b> can be escaped ${inTime}.`;
}

function fightSection({ realFight }: DodgeResult, fileOf: DodgeReportOptions['failureFile']): Section | undefined {
  if (!realFight) return undefined;
  const { failures, situations, futures } = realFight;
  const failureCards = failures.map(({ type, attacks, message, advice, witness }) => {
    const file = fileOf?.(witness);
    const caption = html`<span class="verdict none">✕ ${type}</span> ${listed(attacks)}`;
    return card(
      caption,
      html`<p>${message}</p><p><b>${advice}</b></p>${file && command('replay', commandOf('replay', file))}`,
    );
  });
  return {
    title: 'The real fight',
    note: `Here nothing is muted, so attacks follow one another, overlap, and are drawn at random.
      ${counted(situations, 'situation')} ${situations === 1 ? 'was' : 'were'} judged, in ${counted(futures, 'future')}.`,
    body: failures.length > 0 ? cards('large', failureCards) : html`<p>No failure was found.</p>`,
  };
}

function summary({ attacks, settings }: DodgeResult): Content {
  const where = (verdict: string, isMeant: (each: DodgeCase) => boolean): Content[] =>
    attacks.map((attack) => {
      const meant = attack.cases.filter(isMeant);
      return meant.length > 0 && html`<b>${nameOf(attack)}</b> (${attack.kind}) ${verdict} ${placesOf(meant)}.`;
    });
  const [tightest] = attacks
    .flatMap((attack) =>
      attack.cases.filter(({ verdict }) => verdict === 'escape').map((each) => ({ ...each, name: nameOf(attack) })),
    )
    .sort((a, b) => Number(a.latestReaction) - Number(b.latestReaction));
  return bullets([
    ...where('cannot be escaped', isUnfair),
    ...where('is undecided', isUnknown),
    ...where('leaves too narrow a window', ({ narrow }) => narrow),
    tightest &&
      html`The tightest escape is from <b>${tightest.name}</b>, ${placeOf(tightest)} tiles, with
        ${seconds(Math.abs(Number(tightest.latestReaction) - settings.reaction))} to spare.`,
  ]);
}

function nameOf(attack: DodgeAttack): string {
  return attack.name + againstHero(attack);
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
    const rows = attacks.map(({ kind, cases }, attack) => [
      html`${nameOf(attacks[attack])}${hasKinds && html`<br><small>${kind}</small>`}`,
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

function cell({ verdict, latestReaction, narrow, widestWindow }: DodgeCase, id: string, reaction: number): Content {
  if (narrow)
    return html`<a class="verdict none" href="#${id}">✕ narrow <small>${seconds(Number(widestWindow))}</small></a>`;
  // An unfinished search may have missed a later escape, so its time would mislead.
  const spare = latestReaction === null || verdict === 'unknown' ? null : latestReaction - reaction;
  const heat = cssPercent(Math.min(Math.max((spare ?? 0) / AMPLE_SECONDS, 0), 1));
  return html`<a class="verdict ${verdict}" style="--heat:${heat}" href="#${id}">${VERDICTS[verdict].label}${
    spare !== null && html` <small>${verdict === 'escape' ? '+' : '−'}${seconds(Math.abs(spare))}</small>`
  }</a>`;
}

function caseDetails(
  { attacks, settings }: DodgeResult,
  { witnessFile, failureFile }: DodgeReportOptions,
): Section | undefined {
  if (attacks.every(({ cases }) => cases.length === 0)) return undefined;
  const { reaction } = settings;
  const attackCards = attacks.map((attack, index) => {
    const { kind, cases } = attack;
    const times = cases.flatMap(({ hitAt, latestReaction }) => [hitAt, latestReaction].map(Number));
    const end = axisTicks(maxOf([reaction, ...times])).pop() as number;
    const rows = cases.map((each, i) => {
      const file = each.failureWitness
        ? failureFile?.(each.failureWitness)
        : each.verdict === 'escape' && witnessFile?.(attack, each);
      return html`<div class="case dodge" id="${caseId(index, i)}">
        <p>${badge(each.verdict)} ${placeOf(each)}</p>
        <div>${each.verdict !== 'safe' && timeBar(each, reaction, end)}<p>${describeCase(each)}</p>${inputs(each, tickRateOf(settings))}
        ${file && command('replay', commandOf('replay', file))}</div></div>`;
    });
    const caption = html`${nameOf(attack)} <small>${kind} · ${cases.length === 0 ? 'not tried' : `bars span ${end} s`}</small>`;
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

function describeCase(dodgeCase: DodgeCase): string {
  const { verdict, hitAt, latestReaction, window, widestWindow, narrow, rough, measuredDistance } = dodgeCase;
  if (verdict === 'safe') return 'It misses a hero who does nothing.';
  if (verdict === 'instant') return 'It hits on its first tick, before anyone can react.';
  const latest = latestReaction !== null && seconds(latestReaction);
  return [
    measuredDistance !== undefined && `The two began ${measuredDistance} tiles apart.`,
    hitAt !== null && `It hits at ${seconds(hitAt)}.`,
    verdict === 'escape' && latest && `The hero can wait up to ${latest}.`,
    verdict === 'none' && (latest ? `To escape, he must react within ${latest}.` : 'No reaction is quick enough.'),
    verdict === 'unknown' && 'The search ran out of its budget, so there may be an escape.',
    verdict === 'unknown' && latest && `It did find one for a reaction of ${latest}.`,
    rough && verdict === 'unknown' && 'The random search found none, so there most likely is none.',
    rough && verdict === 'escape' && 'This escape is from the random search, so a later one may exist.',
    window !== null && `The window is ${seconds(window)} wide.`,
    Number(widestWindow) > Number(window) && `An earlier escape has a window of ${seconds(Number(widestWindow))}.`,
    narrow && 'No escape was found whose window is wide enough.',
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

/** The HTML id of a case's details. It is made of indexes, so that an attack can have any name. */
function caseId(attack: number, index: number): string {
  return `case-${attack}-${index}`;
}
