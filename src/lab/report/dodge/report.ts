import { inArgument } from '../../../core/index.js';
import type { Replay } from '../../../world/index.js';
import type { DodgeAttack, DodgeCase, DodgeResult } from '../../dodge/result.js';
import { assignments, counted, listed } from '../../words.js';
import { watchCommand } from '../commands.js';
import { type Content, html } from '../html.js';
import { bullets, command, page, type ReportOptions } from '../page.js';
import { caseDetails } from './cases.js';
import { verdictGrid } from './grid.js';
import { isUnfair, placeOf, formatSeconds } from './verdicts.js';

/** What `dodgeReport` takes. */
export interface DodgeReportOptions<Witness = Replay> extends ReportOptions {
  /** Where the witness of an escape was written, if it was. The page gives the command that replays it. */
  readonly witnessFile?: (attack: DodgeAttack<Witness>, dodgeCase: DodgeCase<Witness>) => string | null;
}

const MAX_NAMED = 3;

/** A dodge analysis as one HTML page, which needs no network and no scripts. */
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
