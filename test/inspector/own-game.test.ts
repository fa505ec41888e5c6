import { brainsFor } from 'foekit';
import { defineGame, playReplay } from 'foekit/game';
import { inspectGame, timeline } from 'foekit/inspector';
import { bots } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { keyBindingsFor } from '../../src/inspector/game/input.js';
import { GameSession } from '../../src/inspector/game/session.js';
import { TimelineSource } from '../../src/inspector/sources/timeline-source.js';
import { breakpointKey, RunningTimeline } from '../../src/inspector/time/running-timeline.js';

const RATE = 25;
const json = (value) => JSON.parse(JSON.stringify(value));
const impBrain = brainsFor()({ name: 'imp' }).machine({
  initial: 'doze',
  states: { doze: { after: { seconds: 1, to: 'peer' } }, peer: { after: { seconds: 1, to: 'doze' } } },
});

/**
 * A hero, an ogre that the game's own code drives, and an imp with a brain. From the tick `hiddenFrom` on, the hero's
 * steps are also counted in a closure, which no snapshot reaches. The `log` has what the game's copies were asked to do.
 */
function yard({ isAsync = false, hiddenFrom = Infinity, throwsAt = -1, drifts = () => 0 } = {}) {
  const log = { starts: 0, running: 0, mostRunning: 0, heard: 0, draws: 0, drawnAt: undefined };
  const create = ({ tuning }) => {
    if (tuning.speed === 13) throw new Error('Thirteen is unlucky.');
    const state = { tick: 0, x: 0, ogreX: 30, health: 50, ogreHealth: 20, brain: impBrain.spawn({}) };
    let [hidden, isMuted, isStopped] = [0, false, false];
    log.starts++;
    log.mostRunning = Math.max(log.mostRunning, ++log.running);
    const body = { y: 0, width: 1, height: 1 };
    return {
      state: [state],
      step({ left, right, slash }) {
        if (++state.tick >= hiddenFrom && right) hidden++;
        if (!isMuted) log.heard++;
        state.x += (right - left) * tuning.speed * 0.1 + drifts();
        state.ogreX += Math.random() - 0.5;
        if (slash && tuning.isSharp) state.ogreHealth--;
        state.brain.tick(1 / RATE);
        if (state.tick === throwsAt) throw new Error('The ogre tripped.');
      },
      actors() {
        const beat = state.tick % 40;
        const doing = { telegraph: beat >= 10 && beat < 20 && 'slam', attack: beat >= 20 && beat < 25 && 'slam' };
        const ogre = { ...doing, state: state.tick < 60 ? 'calm' : 'angry', boss: true };
        return [
          { id: 1, kind: 'hero', team: 'hero', ...body, x: state.x + hidden, health: state.health },
          { id: 2, kind: 'ogre', team: 'foe', ...body, x: state.ogreX, health: state.ogreHealth, ...ogre },
          { id: 3, kind: 'imp', team: 'pet', ...body, x: 5, health: 1, brain: state.brain },
        ];
      },
      setHealth: (id, health) => Object.assign(state, { [id === 1 ? 'health' : 'ogreHealth']: health }),
      draw() {
        if (isStopped) throw new Error('A game that has stopped was drawn.');
        Object.assign(log, { draws: log.draws + 1, drawnAt: state.tick });
      },
      mute: (muted) => {
        isMuted = muted;
      },
      stop() {
        isStopped = true;
        log.running--;
      },
    };
  };
  const game = defineGame({
    name: 'yard',
    controls: ['left', 'right', 'slash'],
    perspective: 'top-down',
    ticksPerSecond: RATE,
    tuning: { speed: 1, isSharp: false },
    bots: { runner: () => () => ({ right: true }), ponderer: () => async () => ({ left: true }) },
    start: isAsync ? async (context) => create(context) : create,
  });
  return { game, log };
}

const zigzag = ({ tick }) => ({ right: tick % 30 < 20 });

async function opened(options = {}, setup = {}) {
  const { game, log } = yard(options);
  const session = await GameSession.start(game, { input: zigzag, ...setup });
  return { game, log, session, history: session.timeline };
}

/** Takes ticks, and returns the hash after each, by tick. */
async function play(history, ticks) {
  const hashes = new Map([[history.tick, history.world.hash()]]);
  for (let i = 0; i < ticks; i++) {
    history.step();
    await history.settled();
    hashes.set(history.tick, history.world.hash());
  }
  return hashes;
}

async function seek(history, tick) {
  history.seek(tick);
  await history.settled();
  return history.world.hash();
}

/** Shows frames of a tenth of a second until the fight pauses, and returns its tick. */
async function runToPause(session, frames = 200) {
  session.timeline.paused = false;
  for (let i = 0; i < frames && !session.timeline.paused; i++) {
    session.frame(0.1);
    await session.timeline.settled();
  }
  return session.timeline.tick;
}

describe.each([
  ['exact snapshots', {}],
  ['restarts', { hiddenFrom: 0 }],
  ['async restarts', { hiddenFrom: 0, isAsync: true }],
])('a game that rewinds by %s', (_, options) => {
  test('comes back to each state that there was, in silence, and has the same future', async () => {
    const { history, log, session } = await opened(options);
    const hashes = await play(history, 110);
    const { heard, starts } = log;
    for (const tick of [0, 110, 24, 25, 26, 109, 3, 4, 70]) expect(await seek(history, tick)).toBe(hashes.get(tick));
    expect(log.heard).toEqual(heard);
    expect(log.starts > starts).toEqual('hiddenFrom' in options);
    history.takeOver();
    expect(history.last).toBe(70);
    expect((await play(history, 40)).get(110)).toBe(hashes.get(110));
    expect(log.heard).toEqual(heard + 40);
    expect(session.problem).toBe(undefined);
    expect(log.mostRunning).toBe(1);
    expect(session.notes).toEqual('hiddenFrom' in options ? [expect.stringContaining('by restarting it')] : []);
  });

  test('plays the fight that the lab plays with a bot, and is heard only on real ticks', async () => {
    const { history, log } = await opened(options, { seed: 4, bot: 'novice' });
    const { heard } = log;
    const hash = (await play(history, 40)).get(40);
    expect(log.heard - heard).toBe(40);
    const other = await yard(options).game.start({ seed: 4 });
    const bot = bots.novice(other);
    while (other.tick < 40) other.step(await bot(other));
    expect(hash).toBe(other.hash());
  });

  test('makes a replay of its whole history from the past, which opens with its tracks', async () => {
    const original = await opened(options, { seed: 9, set: { speed: 2 } });
    const hashes = await play(original.history, 90);
    original.history.seek(10);
    const replay = json(await original.session.replay());
    expect(await playReplay(yard(options).game, replay)).toMatchObject({ ok: true, ticks: 90, hash: hashes.get(90) });

    const { session, history, log } = await opened(options, { bot: 'runner' });
    const { heard } = log;
    await session.open(JSON.stringify(replay));
    expect(history).toMatchObject({ tick: 0, last: 90, paused: true, overrides: { speed: 2 }, world: { seed: 9 } });
    expect(session.botName).toBe(undefined);
    expect(session.problem).toBe(undefined);
    expect(log.heard).toEqual(heard);
    expect(log.mostRunning).toBe(1);
    for (const id of [2, 3])
      expect(history.recording.tracks.get(id).segments).toEqual(original.history.recording.tracks.get(id).segments);
    expect(await seek(history, 77)).toBe(hashes.get(77));
  });

  test.each([
    ['ogre', 'slam wind-up', 10],
    ['ogre', 'slam', 20],
    ['ogre', 'angry', 60],
    ['imp', 'peer', 25],
  ])('breaks where the %s enters "%s", in new play and in a repeat', async (kind, state, tick) => {
    const { session, history } = await opened(options);
    history.breakpoints.add(breakpointKey(kind, state));
    expect({ tick: await runToPause(session), phase: session.phase }).toEqual({ tick, phase: 'stopped' });
    session.playOn();
    expect(history.paused).toBe(true);
    await seek(history, 0);
    expect(await runToPause(session)).toEqual(tick);
    expect(history.stoppedBy).toMatchObject({ kind, name: state });
  });

  test('restarts once when a slider has come to rest, and not for a wrong value', async () => {
    const { session, history, log } = await opened(options);
    await play(history, 30);
    const { world } = history;
    expect(() => history.tune({ sped: 2 })).toThrow('sped');
    for (const speed of [2, 3, 4]) {
      history.tune({ speed });
      session.frame(0.1);
    }
    expect({ world: history.world, isBusy: history.isBusy }).toEqual({ world, isBusy: false });
    session.frame(1);
    await history.settled();
    expect(history.last).toBe(0);
    expect(history.world.overrides).toEqual({ speed: 4 });
    expect(log.mostRunning).toBe(1);
    await play(history, 1);
    expect(history.world.hero.vx).toBeGreaterThanOrEqual(0.4 * RATE);
  });
});

describe('while a restart is awaited', () => {
  test('only the last of many seeks is made, and what was asked for after it keeps its order', async () => {
    const { history, log } = await opened({ hiddenFrom: 0, isAsync: true });
    const hashes = await play(history, 100);
    const { starts } = log;
    for (let tick = 90; tick >= 40; tick--) history.seek(tick);
    expect({ isBusy: history.isBusy, tick: history.tick }).toEqual({ isBusy: true, tick: 40 });
    history.takeOver();
    history.step();
    await history.settled();
    expect({ tick: history.tick, last: history.last, hash: history.world.hash(), starts: log.starts - starts }).toEqual(
      { tick: 41, last: 41, hash: hashes.get(41), starts: 2 },
    );
  });

  test('nothing is played or drawn, and the panel shows what it read last', async () => {
    const { session, history, log } = await opened({ hiddenFrom: 0, isAsync: true });
    await play(history, 50);
    const source = new TimelineSource(history);
    const info = source.infoOf(2);
    history.seek(5);
    history.paused = false;
    session.frame(0.1);
    expect(log.draws).toBe(0);
    expect(source.infoOf(2)).toEqual(info);
    expect(session.problem).toBe(undefined);
    await history.settled();
    session.frame(0.1);
    expect(log).toMatchObject({ draws: 1, drawnAt: 5 });
  });
});

describe('playing', () => {
  test("follows the game's own tick rate, waits for the first move, and draws while it is paused", async () => {
    const { session, history, log } = await opened();
    session.frame(0.1);
    expect(session.phase).toBe('ready');
    expect(history.tick).toBe(0);
    expect(log.draws).toBe(1);
    session.playOn();
    for (let frame = 0; frame < 120; frame++) session.frame(1 / 60);
    expect(history.tick).toEqual(2 * RATE);
    expect(new TimelineSource(history).ticksPerSecond).toEqual(RATE);
  });

  test('a declared bot plays on from the past, and may answer with a promise', async () => {
    const { session, history } = await opened({}, { bot: 'runner' });
    await play(history, 30);
    await seek(history, 10);
    session.handOver('ponderer');
    await play(history, 5);
    expect((await session.replay()).inputs).toEqual([
      [10, 'right'],
      [5, 'left'],
    ]);
  });

  test('pauses on the tick that ends the fight, and the replay ends there', async () => {
    const { session, history } = await opened({}, { set: { isSharp: true }, input: () => ({ slash: true }) });
    expect({ tick: await runToPause(session), outcome: history.world.outcome }).toEqual({ tick: 20, outcome: 'won' });
    await play(history, 40);
    expect((await session.replay()).inputs).toEqual([[20, 'slash']]);
  });

  test('stays muted for as long as the player asks, also after a restart', async () => {
    const { session, history, log } = await opened();
    session.isMuted = true;
    await session.restart();
    const { heard } = log;
    await runToPause(session, 20);
    expect(log.heard).toEqual(heard);
    expect(history.recording.tracks.get(3).segments.map(({ label }) => label)).toEqual(['doze', 'peer', 'doze']);
    session.isMuted = false;
    await runToPause(session, 20);
    expect(log.heard).toBe(heard + 50);
  });

  test('keeps to its budget, and what is left still replays', async () => {
    const { game } = yard();
    const options = { input: zigzag, onStep() {}, onError: (error) => expect.fail(error), megabytes: 0.1 };
    const history = new RunningTimeline(await game.start(), options);
    const hashes = await play(history, 3000);
    expect(history.first).toBeGreaterThan(1000);
    expect(await seek(history, history.first + 1)).toBe(hashes.get(history.first + 1));
    expect(await playReplay(yard().game, json(history.replay()))).toMatchObject({ ok: true, hash: hashes.get(3000) });
  });
});

describe('files', () => {
  test('a replay that begins after some setting up, as a witness does, opens there', async () => {
    const { game, session, history } = await opened();
    const fight = await yard().game.start();
    for (let i = 0; i < 37; i++) fight.step({ right: true });
    fight.setHealth(2, 7);
    const recorder = fight.record();
    for (let i = 0; i < 30; i++) recorder.step({ left: true });
    await session.open(json(recorder.replay()));
    expect(history.first).toBe(37);
    expect(history.tick).toBe(37);
    expect(history.last).toBe(67);
    expect(history.world.actor(2).health).toBe(7);
    expect(await seek(history, 67)).toBe(fight.hash());
    const again = json(await session.replay());
    await history.close();
    expect(again.begins).toBe(37);
    expect(await playReplay(game, again)).toMatchObject({ ok: true, hash: fight.hash() });
  });

  test('a replay that differs says where', async () => {
    const { session, history } = await opened();
    await play(history, 60);
    await session.open({ ...json(await session.replay()), inputs: [[60, 'left']] });
    expect(session.notes).toEqual([expect.stringMatching(/^The replay differs at tick 25: hero 1 › x is/)]);
  });

  test('a bad one leaves the fight as it was, and says why', async () => {
    const { session, history } = await opened();
    const hashes = await play(history, 60);
    const replay = json(await session.replay());
    for (const [file, message] of [
      ['{', 'cut off'],
      [(await duel.start()).save(), 'not a replay of a game of your own'],
      [{ ...replay, game: 'other' }, 'of the game "other"'],
      [{ ...replay, inputs: replay.inputs.slice(1) }, 'Part of it is missing'],
    ]) {
      await session.open(file);
      expect(session.problem).toContain(message);
    }
    expect(await seek(history, 30)).toBe(hashes.get(30));
  });
});

describe('faults', () => {
  test("an error in the game's code pauses the fight at that tick, which can be rewound", async () => {
    const { session, history } = await opened({ throwsAt: 210 });
    const hashes = await play(history, 200);
    expect({ tick: await runToPause(session), phase: session.phase }).toEqual({ tick: 210, phase: 'failed' });
    expect(session.problem).toMatch(/tick 210.*The ogre tripped/);
    expect({ hash: await seek(history, 150), phase: session.phase }).toEqual({
      hash: hashes.get(150),
      phase: 'paused',
    });
  });

  test.each([false, true])(
    'state that leaves the snapshots late in a fight is found, and the rewind is put right (async: %s)',
    async (isAsync) => {
      const { session, history } = await opened({ hiddenFrom: 220, isAsync });
      const hashes = await play(history, 300);
      expect(session.notes).toEqual([]);
      expect(await seek(history, 260)).toBe(hashes.get(260));
      expect(session.problem).toContain('a rewind was not exact');
      expect(session.notes).toEqual([expect.stringContaining('At tick 250, hero 1 › x is')]);
      await seek(history, 205);
      expect({ tick: await runToPause(session, 38), hash: history.world.hash(), problem: session.problem }).toEqual({
        tick: 300,
        hash: hashes.get(300),
        problem: undefined,
      });
    },
  );

  test('a repeated tick that differs after an inexact rewind is played again correctly', async () => {
    let steps = 0;
    const { session, history } = await opened({ drifts: () => (steps-- === 1 ? 5 : 0) });
    const hashes = await play(history, 60);
    await seek(history, 30);
    steps = 4;
    expect({ tick: await runToPause(session), phase: session.phase, hash: history.world.hash() }).toEqual({
      tick: 33,
      phase: 'failed',
      hash: hashes.get(33),
    });
    expect({ tick: await runToPause(session, 8), problem: session.problem }).toEqual({ tick: 53, problem: undefined });
    expect(history.world.hash()).toBe(hashes.get(53));
  });

  test('a game that stops being deterministic begins a new history, and says so', async () => {
    let drift = 0;
    const { session, history } = await opened({ hiddenFrom: 0, drifts: () => drift });
    await play(history, 60);
    drift = 1;
    await seek(history, 30);
    expect(session.problem).toContain('not deterministic');
    expect(session.notes[0]).toBe('The fight cannot be played again as it was, so its history now begins at tick 1.');
    expect({ tick: await runToPause(session, 4), first: history.first }).toEqual({ tick: 11, first: 1 });
  });

  test('a tunable with which the game does not start is reported, and putting it back starts the game', async () => {
    const { session, history } = await opened({ isAsync: true });
    const tuned = async (speed) => {
      history.tune({ speed });
      session.frame(1);
      await new Promise((resolve) => setTimeout(resolve));
      await history.settled();
      session.frame(0.1);
      return { phase: session.phase, problem: session.problem };
    };
    expect(await tuned(13)).toEqual({
      phase: 'failed',
      problem: expect.stringMatching(/^The fight does not start.*Thirteen/),
    });
    expect(await tuned(1)).toEqual({ phase: 'ready', problem: undefined });
  });

  test("a singleton's #private field that a rewind's test has changed for good is reported, and no fight begins", async () => {
    class Progress {
      #health = 9;
      health = () => this.#health;
      hurt = () => this.#health--;
    }
    const progress = new Progress();
    const game = defineGame({
      name: 'keep',
      controls: ['left'],
      start() {
        let ticks = 0;
        const body = { x: 0, y: 0, width: 1, height: 1 };
        return {
          state: [progress],
          // No fight of the preflight is this long, unless it has been rewound.
          step: () => ++ticks === 500 && progress.hurt(),
          actors: () =>
            ['hero', 'foe'].map((team) => ({ id: team, kind: team, team, ...body, health: progress.health() })),
        };
      },
    });
    await expect(GameSession.start(game, {})).rejects.toThrow(/health is 8, but was 9.*#private fields of a singleton/);
  });

  test('wrong use gets a message', async () => {
    const { game } = yard();
    await expect(GameSession.start(game, { bot: 'runer' })).rejects.toThrow('runner');
    await expect(inspectGame(duel)).rejects.toThrow('expected a game made by defineGame() or phaserGame()');
    await expect(inspectGame(game, { sed: 1 })).rejects.toThrow('sed');
    await expect(inspectGame(game)).rejects.toThrow('it needs a page');
    const fight = await game.start();
    expect(() => timeline(fight)).toThrow('use inspectGame');
  });
});

describe('keys', () => {
  test("the game's keys come first, and the other controls and the commands get keys that are left", () => {
    const { controls, commands } = keyBindingsFor(['dash', 'left', 'jump', 'parry', 'constructor'], {
      parry: ['KeyP', 'KeyA', 'KeyJ'],
    });
    expect([...controls]).toEqual([
      ['dash', ['KeyK']],
      ['left', ['ArrowLeft']],
      ['jump', ['Space', 'KeyZ']],
      ['parry', ['KeyP', 'KeyA', 'KeyJ']],
      ['constructor', ['KeyL']],
    ]);
    expect({ pause: commands.get('pause'), restart: commands.get('restart') }).toEqual({
      pause: 'Escape',
      restart: 'KeyR',
    });
  });

  test('each of the most controls that a game may have gets a key of its own', () => {
    const { controls, commands } = keyBindingsFor(
      Array.from({ length: 30 }, (_, i) => `move${i}`),
      {},
    );
    expect(new Set([...controls.values(), ...commands.values()].flat()).size).toBe(35);
  });
});
