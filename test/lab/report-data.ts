// Made-up results, for shapes that would take long to play.
const SKILL = { idle: 0, random: 0.08, masher: 0.7, novice: 0.25, average: 0.6, expert: 0.93 };

export function score(name, winRate, fights = 100) {
  const wins = Math.round(winRate * fights);
  const hitsTaken = 10 - 8 * winRate;
  const damageBy = { lunge: fights * hitsTaken * 0.6, silk: fights * 2, contact: fights * (1 - winRate) };
  return {
    ...{ name, fights, wins, losses: fights - wins, timeouts: 0, failed: 0, winRate, hitsTaken },
    interval: [Math.max(winRate - 0.08, 0), Math.min(winRate + 0.06, 1)],
    medianSeconds: fights > 0 ? 15 : null,
    damageBy,
    hitsBy: damageBy,
    lossesBy: { lunge: fights - wins },
    killsBy: { slash: wins },
    bossHealthLeft: wins < fights ? 0.4 : null,
  };
}

export function playtestResult({ skill = SKILL, vary = {}, fights = 100, ...rest } = {}) {
  const grid = Object.entries(vary).reduce(
    (points, [name, values]) =>
      points.flatMap((point) =>
        values.map((value, i) => ({
          values: { ...point.values, [name]: value },
          ease: point.ease * (1 - i / values.length),
        })),
      ),
    [{ values: {}, ease: 1 }],
  );
  const scores = (ease) => Object.entries(skill).map(([name, rate]) => score(name, rate * ease, fights));
  const hump = (total) => [0.1, 0.2, 0.4, 0.2, 0.1].map((part) => Math.round(part * total));
  const fight = { seed: 7, set: {}, outcome: 'lost', ticks: 900, hitsTaken: 10, health: 0, foeHealth: 3 };
  return {
    scene: 'arena',
    settings: { set: {}, vary, spawn: {}, level: null, seconds: 180 },
    seeds: { first: 1, count: 100 },
    complete: fights === 100,
    bots: scores(1).map((bot, i) => ({
      ...bot,
      lengths: { binSeconds: 5, won: hump(bot.wins), lost: hump(bot.losses), timeout: hump(0) },
      hitCells: [
        [1 + i, 2, 9],
        [6, 1, 1],
      ],
      notable: ['closest loss', 'longest'].map((why) => ({ why, ...fight })),
    })),
    sweep: grid.length > 1 ? grid.map(({ values, ease }) => ({ values, bots: scores(ease) })) : [],
    picks: [],
    map: { cell: 1, rows: ['#..........#', '#..==......#', '#.......~~.#', '############'] },
    failures: [],
    ...rest,
  };
}

export function attack(name, outcomes) {
  const cases = outcomes.map(([verdict, latestReaction = null], i) => ({
    distance: 2 << Math.floor(i / 2),
    cornered: i % 2 === 1,
    verdict,
    rough: false,
    hitAt: { safe: null, instant: 0 }[verdict] ?? (verdict === 'safe' ? null : (latestReaction ?? 0) + 0.1),
    latestReaction,
    window: latestReaction && 0.1,
    inputs: latestReaction
      ? [
          { held: ['left', 'jump'], ticks: 12 },
          { held: [], ticks: 6 },
        ]
      : [],
    witness: null,
  }));
  return { name, kind: 'knight', cases };
}

export function dodgeResult(attacks, rest = {}) {
  return {
    scene: 'arena',
    settings: {
      seed: 1,
      set: {},
      spawn: {},
      level: null,
      reaction: 0.25,
      distances: [2, 4, 8, 16],
      controls: ['left', 'jump'],
      holds: [12, 4],
    },
    ok: attacks.every(({ cases }) => cases.every(({ verdict }) => verdict === 'safe' || verdict === 'escape')),
    attacks,
    complete: true,
    notes: [],
    ...rest,
  };
}
