import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { dodgeReport, playtest, playtestReport } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { labProject, lotteryScene } from '../support/lab-commands.js';
import { attack, dodgeResult, playtestResult, score } from './report-data.js';

const SIGNS = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'", '&amp;': '&' };
const ODD_NAME = `</title><img src=x>"' onload="&lt;`;

const textOf = (page) =>
  page
    .replace(/<style>[^<]*|<\/?(b|span|a|kbd)( [^>]*)?>/g, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/&[#\w]+;/g, (entity) => SIGNS[entity] ?? ' ')
    .replace(/\s+/g, ' ')
    .trim();
const all = (page, pattern) => [...page.matchAll(pattern)].map((match) => match[1]);
const headlineOf = (page) => textOf(/<h1>.*<\/h1>/s.exec(page)[0]);
const sectionOf = (page, id) => new RegExp(`<section id="${id}">.*?</section>`, 's').exec(page)[0];
const commandsOf = (page) => all(page, /<code>(.*?)<\/code>/gs).map(textOf);
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
/** The tags and their attributes' names, without any text or values. */
const skeletonOf = (page) => all(page, /(<[^>]*>)/g).map((tag) => tag.replace(/"[^"]*"/g, ''));

function expectSound(page) {
  expect(page).not.toMatch(/NaN|Infinity|undefined|\bnull\b|\[object|<script|https?:|url\(|="-[\d.]+%" height/);
  for (const target of all(page, /href="([^"]*)"/g)) expect(page).toContain(`id="${target.slice(1)}"`);
  expect(textOf(page)).toMatch(/exact for foekit's world only.*nobody has calibrated/);
}

describe('the playtest page', () => {
  test('has the figures of a real playtest', async () => {
    const result = await playtest(duel, { bots: ['random'], fights: 6, set: { 'huntress.health': 7 } });
    const page = playtestReport(JSON.parse(JSON.stringify(result)));
    const [{ winRate, interval, damageBy, hitCells, hitsTaken }] = result.bots;
    const [rate, low, high] = [winRate, ...interval].map((each) => Math.round(each * 100));
    expectSound(page);
    expect(headlineOf(page)).toBe(`The random bot wins ${rate}% of its fights.`);
    expect(textOf(sectionOf(page, 'win-rates'))).toContain(`random ${rate}% ${low}–${high}%`);
    expect(textOf(sectionOf(page, 'damage-by-attack'))).toContain(`contact ${(damageBy.contact / 6).toFixed(2)}`);
    expect(textOf(sectionOf(page, 'enemy-choices'))).toMatch(/huntress › idle .* squat \d+% \(30%\)/);
    const map = sectionOf(page, 'where-the-hero-is-hit');
    expect(map).toContain(`${Math.round(hitsTaken * 6)} hits`);
    expect(all(map, /M(\d+ \d+)h0/g).sort()).toEqual(hitCells.map(([x, y]) => `${x} ${y}`).sort());
  });

  test.each([
    [{}, 'The expert bot wins 93% of its fights, and novice wins 25%.'],
    [{ skill: { idle: 0, random: 0 } }, 'No bot wins a single fight.'],
    [{ skill: { masher: 1, expert: 1 } }, 'Every bot wins every fight.'],
    [{ skill: { idle: 0 } }, 'The idle bot wins 0% of its fights.'],
    [
      { skill: { novice: 0.2, expert: 0.8 }, vary: { a: [1, 2] } },
      'Over the sweep, expert wins from 40% to 80% of its fights.',
    ],
    [{ skill: {}, map: null }, 'No fight was finished.'],
    [{ fights: 0, vary: { a: [1, 2] } }, 'No fight was finished.'],
  ])('%j is summed up', (shape, headline) => {
    const page = playtestReport(playtestResult(shape));
    expectSound(page);
    expect(headlineOf(page)).toBe(headline);
  });

  test('points out a bot that wins without skill', () => {
    const pageAt = (masher) => textOf(playtestReport(playtestResult({ skill: { masher, expert: 1 } })));
    expect(pageAt(0.7)).toContain('masher wins most fights without');
    expect(pageAt(0.52)).not.toContain('most fights');
  });

  test('gives both commands for a fight, once however many ways it is notable', () => {
    const result = playtestResult({ skill: { expert: 1 } });
    Object.assign(result.settings, { spawn: { X: 'wolf' }, level: 'my cave.txt' });
    result.bots[0].notable[0].set.luck = 2;
    const flags = "'my boss.ts' --bot expert --seed 7 --set luck=2 --spawn X=wolf --level 'my cave.txt'";
    expect(commandsOf(playtestReport(result, { source: 'my boss.ts' }))).toEqual([
      `foekit play ${flags}`,
      `foekit run ${flags} --seconds 180`,
    ]);
  });

  test('draws one varied name as lines, with numbers in order and at their distances', () => {
    const page = playtestReport(playtestResult({ skill: { expert: 0.9 }, vary: { a: [10, 0, 1] } }));
    expect(all(page, /<polyline class="line" points="([^"]*)"/g)[0]).toBe('0,40 10,70 100,10');
    expect(all(page, /<polygon class="band" points="([^"]*)"/g)).toEqual(['0,48 10,78 100,18 100,4 10,64 0,34']);
  });

  test('draws more names as heat maps, with each point in its own cell', () => {
    const vary = { mode: ['easy', 'hard'], rest: [[0, 1], [2]], health: [1, 2, 3], fixed: [1] };
    const result = playtestResult({ skill: { expert: 1 }, vary });
    result.sweep.forEach((point, i) => {
      point.bots = [score('expert', i / 100, i === 4 ? 0 : 100)];
    });
    const page = playtestReport(result);
    const maps = all(sectionOf(page, 'sweep'), /<figure>(.*?)<\/figure>/gs).map(textOf);
    expectSound(page);
    expect(maps.slice(0, 2)).toEqual([
      'expert rest=[0,1] ↑ mode easy hard 1 2 3 6% 7% 8% 0% 1% 2% health →',
      'expert rest=[2] ↑ mode easy hard 1 2 3 9% 10% 11% 3% 5% health →',
    ]);
  });

  test.each([
    [[10_000], '200'],
    [[100, 100], '1,600'],
    [[10, 10, 10, 10], '600'],
  ])('stays small for a sweep of %j, and says what it leaves out', (sizes, shown) => {
    const vary = Object.fromEntries(sizes.map((size, i) => [`name${i}`, upTo(size)]));
    const page = playtestReport(playtestResult({ vary }));
    expectSound(page);
    expect(page.length).toBeLessThan(500_000);
    expect(page).toContain(`show ${shown} of the 10,000 points`);
  });

  test.each([1, 2, 3])('keeps names as text, with %i varied', (varied) => {
    const pageWith = (name) => {
      const vary = Object.fromEntries(upTo(varied).map((i) => [name + i, [name, 'b']]));
      const result = playtestResult({
        ...{ scene: name, skill: { [name]: 0.5, other: 0.2 }, vary },
        picks: [
          { kind: name, state: name, branch: name, draws: 1, targets: [{ to: name, observed: 1, declared: null }] },
        ],
        failures: [{ bot: name, seed: 1, set: { [name]: name }, tick: 0, message: name, place: name }],
      });
      Object.assign(result.settings, { set: { [name]: name }, spawn: { [name]: name }, level: name });
      result.bots[0].damageBy = { [name]: 1000, constructor: 1, ['__proto__']: 2 };
      return playtestReport(result, { source: name });
    };
    const page = pageWith(ODD_NAME);
    expectSound(page);
    expect(skeletonOf(page)).toEqual(skeletonOf(pageWith('plain')));
    expect(textOf(page)).toContain(`${ODD_NAME} hurts the hero most`);
  });
});

describe('the dodge page', () => {
  const lunge = attack('lunge', [['escape', 0.3], ['escape', 0.8], ['safe']]);
  const silk = attack('silk', [['instant'], ['none', 0.1], ['none'], ['unknown', 0.2]]);

  test('tells every verdict in words, with the time to spare', () => {
    const page = dodgeReport(dodgeResult([lunge, silk], { notes: [{ where: 'barb', message: 'it never hits.' }] }));
    const grid = sectionOf(page, 'time-to-spare');
    expectSound(page);
    expect(all(grid, /<tr><th scope="row">(.*?)<\/tr>/gs).map(textOf)).toEqual([
      'lunge ✓ escape +0.05 s ○ safe not tried not tried',
      'silk ! instant ✕ none not tried not tried',
      'lunge ✓ escape +0.55 s not tried not tried not tried',
      'silk ✕ none −0.15 s ? unknown not tried not tried',
    ]);
    expect(all(grid, /escape" style="--heat:(\d+)%/g)).toEqual(['10', '100']);
    expect(textOf(page)).toContain('cannot be escaped in the open at 2 and 4 tiles, or when cornered at 2 tiles.');
    expect(textOf(page)).toContain('barb: it never hits.');
    expect(textOf(page)).toContain('up to 0.30 s. The window is 0.10 s wide. left+jump 0.20 s → wait 0.10 s');
  });

  test.each([
    [[lunge], 'Every attack that was tried can be escaped with a reaction of 0.25 s.'],
    [[lunge, attack('toss', [])], 'Every attack that was tried can be escaped with a reaction of 0.25 s.'],
    [[lunge, silk], 'The hero cannot always escape silk with a reaction of 0.25 s.'],
    [[attack('toss', [['unknown']])], 'It is not known whether toss can be escaped with a reaction of 0.25 s.'],
    [[], 'No attack could be tried.'],
  ])('sums up result %#', (attacks, headline) => {
    const page = dodgeReport(dodgeResult(attacks));
    expectSound(page);
    expect(headlineOf(page)).toBe(headline);
  });

  test('gives the command for each witness that was written', () => {
    const witnessFile = ({ name }, { cornered }) => (cornered ? null : `my replays/${name}.json`);
    expect(commandsOf(dodgeReport(dodgeResult([lunge, silk]), { source: 'boss.ts', witnessFile }))).toEqual([
      "foekit replay 'my replays/lunge.json'",
      'foekit play boss.ts --seed 1',
    ]);
  });

  test('keeps names as text', () => {
    const pageWith = (name) => {
      const cases = [{ ...lunge.cases[0], inputs: [{ held: [name], ticks: 1 }] }, ...silk.cases.slice(1)];
      const result = dodgeResult([{ name, kind: name, cases }, lunge], {
        scene: name,
        notes: [{ where: name, message: name }],
      });
      Object.assign(result.settings, { set: { [name]: name }, controls: [name] });
      return dodgeReport(result, { witnessFile: () => name });
    };
    expect(skeletonOf(pageWith(ODD_NAME))).toEqual(skeletonOf(pageWith('plain')));
    expect(headlineOf(pageWith(ODD_NAME))).toContain(ODD_NAME);
  });
});

test('a result that was not awaited, or a misspelt option, is refused', () => {
  expect(() => playtestReport(Promise.resolve())).toThrow('the awaited result of playtest');
  expect(() => dodgeReport(playtestResult())).toThrow('result of dodge');
  expect(() => playtestReport(playtestResult(), { sorce: 'a.ts' })).toThrow('"source"');
});

describe('playtest --report', () => {
  function withLottery(step) {
    const project = labProject();
    project.write('s.ts', lotteryScene(step));
    return project;
  }

  test('is written despite a failed fight, and its commands play the fights again', () => {
    const project = withLottery('if (world.seed === 3) throw new Error("<boom>");');
    project.write('r.html', 'an older report');
    const { status, stdout } = project.foekit('playtest s.ts --bot idle --fights 8 --workers 1 --report r.html --json');
    const page = project.read('r.html');
    expect({ status, page }).toEqual({ status: 1, page: playtestReport(JSON.parse(stdout), { source: 's.ts' }) });
    expect(textOf(sectionOf(page, 'failures'))).toMatch(/<boom> Seed 3, idle bot.*foekit run s.ts --bot idle --seed 3/);
    const [, quickestWin] = commandsOf(sectionOf(page, 'fights-to-watch'));
    expect(project.json(quickestWin.replace('foekit ', '')).outcome).toBe('won');
  });

  test('is written after Ctrl-C', async () => {
    const project = withLottery('if (world.seed === 200) console.log("far enough");');
    const run = project.start('playtest s.ts --bot idle --fights 100000000 --workers 1 --report r.html');
    await run.says('far enough');
    run.kill('SIGINT');
    expect(await run.ended).toMatchObject({ status: 130, stdout: expect.stringContaining('report is in r.html') });
    expect(project.read('r.html')).toMatch(/Stopped after [\d,]+ of 100,000,000 fights/);
  });

  test.each([
    ['s.ts', 'already uses that file'],
    ['moves.ts', 'it is not a page'],
    ['missing/r.html', 'no such file or folder'],
    ['moves.ts/r.html', 'not a folder'],
    ['.', 'it is a folder'],
    ['new/', 'give the name of a file'],
  ])('refuses %s before any fight', (file, message) => {
    const project = withLottery('console.log("fought");');
    project.write('moves.ts', 'mine');
    const run = project.foekit(`playtest s.ts --bot idle --fights 1 --report ${file}`);
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(project.read('moves.ts')).toBe('mine');
    expect(existsSync(join(project.folder, 'new'))).toBe(false);
  });
});
