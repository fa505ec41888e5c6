import type { Effect, View } from 'foekit/world';
import { jsfxr, sfxr } from 'jsfxr';
import { hitResultOf } from '../draw/hit-results.js';
import { readStored, store } from '../game/storage.js';
import { presetFor } from './presets.js';

/** Short sounds are padded with silence to this length, so that they loop at a steady beat. */
const MIN_LOOP_SECONDS = 0.2;
/** A sound within this many tiles of a hero plays at full volume. */
const FULL_VOLUME_RADIUS = 12;
const MAX_SAME_SOUNDS = 2;
const QUICK_REPEAT = { seconds: 0.15, volume: 0.35 };
const MUTE_KEY = 'muted';

/** Plays generated sound. */
export class SoundPlayer {
  private context: AudioContext | undefined;
  private readonly buffers = new Map<string, AudioBuffer>();
  private readonly loops = new Map<string, AudioBufferSourceNode | undefined>();
  private readonly lastPlayed = new Map<string, number>();
  private isMuted = readStored(MUTE_KEY) === 'true';

  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    this.isMuted = muted;
    this.loop([]);
    store(MUTE_KEY, String(muted));
  }

  /** Browsers allow sound only after the player has pressed something. */
  unlock(): void {
    this.context ??= new AudioContext();
    void this.context.resume();
  }

  /** Plays a tick's effects. Only the first few of each sound are played, because a crowd would be deafening. */
  react(effects: readonly Effect[], view: View): void {
    const counts = new Map<string, number>();
    for (const effect of effects) {
      const key = `${effect.type} ${effect.name}`;
      const count = counts.get(key) ?? 0;
      counts.set(key, count + 1);
      if (count < MAX_SAME_SOUNDS) this.playEffect(effect, view);
    }
  }

  private playEffect(effect: Effect, { actors, timeScale }: View): void {
    const { type, name, actor, x, y, pitch = 1, volume = 1 } = effect;
    const heroes = actors.filter(({ role }) => role === 'hero');
    const sound = {
      sound: name,
      hit: heroes.some(({ id }) => id === actor) ? 'hurt' : 'hit',
      death: 'death',
      break: 'break',
      visual: hitResultOf(effect) && name,
    }[type];
    const distance = Math.min(...heroes.map((hero) => Math.hypot(x - hero.x, y - hero.y)));
    const nearness = Math.min(1, FULL_VOLUME_RADIUS / distance);
    if (sound !== undefined)
      this.play(
        sound,
        { playbackRate: pitch * Math.min(0.5 + timeScale / 2, 2) },
        volume * nearness * this.repeatVolume(sound),
      );
  }

  /** Notes that a sound plays now, and returns its volume. A sound that repeats quickly is quiet after the first time. */
  private repeatVolume(name: string): number {
    const now = this.context?.currentTime ?? 0;
    const since = now - (this.lastPlayed.get(name) ?? -Infinity);
    this.lastPlayed.set(name, now);
    return since < QUICK_REPEAT.seconds ? QUICK_REPEAT.volume : 1;
  }

  play(name: string, options: AudioBufferSourceOptions = {}, gain = 1): AudioBufferSourceNode | undefined {
    const { context } = this;
    if (this.isMuted || context?.state !== 'running') return undefined;
    const source = new AudioBufferSourceNode(context, { buffer: this.bufferFor(name, context), ...options });
    source.connect(new GainNode(context, { gain })).connect(context.destination);
    source.start();
    return source;
  }

  /** Loops the named sounds, and stops every other loop. */
  loop(names: readonly string[]): void {
    for (const [name, source] of this.loops) {
      if (names.includes(name)) continue;
      source?.stop();
      this.loops.delete(name);
    }
    for (const name of names) if (!this.loops.get(name)) this.loops.set(name, this.play(name, { loop: true }));
  }

  private bufferFor(name: string, context: AudioContext): AudioBuffer {
    const known = this.buffers.get(name);
    if (known) return known;
    const made = sfxr.toWebAudio(Object.assign(new jsfxr.Params(), presetFor(name)), context).buffer as AudioBuffer;
    const padded = context.createBuffer(1, Math.max(made.length, MIN_LOOP_SECONDS * made.sampleRate), made.sampleRate);
    padded.copyToChannel(made.getChannelData(0), 0);
    this.buffers.set(name, padded);
    return padded;
  }
}
