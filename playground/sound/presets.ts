/** Settings of the sfxr synthesiser, most from 0 to 1. */
export type SoundPreset = Readonly<Record<string, number>>;

const WAVES = { square: 0, saw: 1, sine: 2, noise: 3 } as const;

function sound(
  wave: keyof typeof WAVES,
  pitch: number,
  slide: number,
  sustain: number,
  decay: number,
  more: SoundPreset = {},
): SoundPreset {
  return {
    wave_type: WAVES[wave],
    p_base_freq: pitch,
    p_freq_ramp: slide,
    p_env_sustain: sustain,
    p_env_decay: decay,
    sound_vol: 0.2,
    ...more,
  };
}

const PRESETS = new Map<string, SoundPreset>(
  Object.entries({
    jump: sound('sine', 0.28, 0.24, 0.08, 0.2, { sound_vol: 0.14 }),
    roll: sound('noise', 0.25, -0.12, 0.15, 0.3, { p_env_attack: 0.12, p_lpf_freq: 0.35, sound_vol: 0.14 }),
    slash: sound('noise', 0.75, -0.3, 0.06, 0.22, { p_env_attack: 0.09, p_hpf_freq: 0.4 }),
    dash: sound('noise', 0.5, -0.2, 0.16, 0.36, { p_env_attack: 0.07, p_lpf_freq: 0.6, p_pha_offset: 0.2 }),
    throw: sound('saw', 0.6, -0.3, 0.1, 0.28, { p_hpf_freq: 0.25, sound_vol: 0.16 }),
    silk: sound('saw', 0.45, 0.06, 0.48, 0.38, {
      p_vib_strength: 0.35,
      p_vib_speed: 0.7,
      p_hpf_freq: 0.4,
      sound_vol: 0.1,
    }),
    conjure: sound('sine', 0.28, 0.13, 0.42, 0.36, { p_env_attack: 0.2, p_vib_strength: 0.2, p_vib_speed: 0.55 }),
    footsteps: sound('noise', 0.16, -0.3, 0.02, 0.14, { p_lpf_freq: 0.4 }),
    hit: sound('noise', 0.42, -0.42, 0.07, 0.24, { p_env_punch: 0.6, sound_vol: 0.24 }),
    hurt: sound('square', 0.24, -0.3, 0.12, 0.3, { p_env_punch: 0.5, p_lpf_freq: 0.6, sound_vol: 0.24 }),
    break: sound('noise', 0.85, -0.15, 0.03, 0.18, { p_hpf_freq: 0.5, sound_vol: 0.14 }),
    death: sound('noise', 0.14, -0.08, 0.25, 0.6, { p_env_punch: 0.5, p_lpf_freq: 0.5 }),
    bow: sound('saw', 0.3, -0.22, 0.04, 0.22, { p_env_punch: 0.6, p_lpf_freq: 0.45 }),
    archerStep: sound('square', 0.62, -0.4, 0.02, 0.09, { p_hpf_freq: 0.3, sound_vol: 0.4 }),
    strayStep: sound('noise', 0.5, -0.3, 0.03, 0.12, { p_hpf_freq: 0.3, sound_vol: 0.4 }),
    convert: sound('sine', 0.6, -0.14, 0.3, 0.5, { p_vib_strength: 0.3, p_vib_speed: 0.6 }),
    fuse: sound('noise', 0.9, 0, 0.7, 0.3, { p_env_attack: 0.3, p_hpf_freq: 0.6, sound_vol: 0.12 }),
    blast: sound('noise', 0.1, -0.05, 0.3, 0.55, { p_env_punch: 0.7, sound_vol: 0.3 }),
    fire: sound('sine', 0.42, -0.3, 0.05, 0.24, { p_env_punch: 0.6 }),
    yelp: sound('square', 0.36, 0.3, 0.1, 0.22, { p_freq_dramp: -0.6, p_lpf_freq: 0.45, sound_vol: 0.1 }),
    growl: sound('saw', 0.12, 0.05, 0.36, 0.28, {
      p_env_attack: 0.15,
      p_vib_strength: 0.6,
      p_vib_speed: 0.85,
      p_lpf_freq: 0.4,
    }),
    pounce: sound('noise', 0.36, -0.18, 0.1, 0.28, { p_env_attack: 0.06, p_lpf_freq: 0.55 }),
    screech: sound('saw', 0.72, 0.08, 0.24, 0.24, {
      p_vib_strength: 0.25,
      p_vib_speed: 0.9,
      p_hpf_freq: 0.4,
      sound_vol: 0.09,
    }),
    howl: sound('sine', 0.27, 0.11, 0.52, 0.52, {
      p_env_attack: 0.3,
      p_freq_dramp: -0.08,
      p_vib_strength: 0.06,
      p_vib_speed: 0.4,
    }),
    roar: sound('saw', 0.14, -0.05, 0.52, 0.5, {
      p_env_attack: 0.15,
      p_vib_strength: 0.7,
      p_vib_speed: 0.95,
      p_pha_offset: 0.25,
      p_lpf_freq: 0.5,
      sound_vol: 0.26,
    }),
    slam: sound('noise', 0.09, -0.2, 0.14, 0.42, { p_env_punch: 0.8, p_lpf_freq: 0.35, sound_vol: 0.16 }),
    crateKnock: sound('noise', 0.11, -0.3, 0.04, 0.2, { p_env_punch: 0.7, p_lpf_freq: 0.3, sound_vol: 0.35 }),
    ballKnock: sound('sine', 0.26, 0.2, 0.02, 0.15, { p_env_punch: 0.5, sound_vol: 0.12 }),
    stairs: sound('sine', 0.42, -0.08, 0.35, 0.5, { p_arp_mod: -0.2, p_arp_speed: 0.5 }),
    shoot: sound('square', 0.62, -0.42, 0.02, 0.14, { p_lpf_freq: 0.6 }),
    beam: sound('saw', 0.17, 0, 0.6, 0, { p_vib_strength: 0.2, p_vib_speed: 0.8, p_lpf_freq: 0.45, sound_vol: 0.08 }),
    blocked: sound('square', 0.33, -0.2, 0.03, 0.18, { p_env_punch: 0.7, p_lpf_freq: 0.5, p_pha_offset: 0.15 }),
    parried: sound('square', 0.78, 0, 0.03, 0.46, {
      p_env_punch: 0.8,
      p_hpf_freq: 0.35,
      p_pha_offset: 0.1,
      p_arp_mod: 0.45,
      p_arp_speed: 0.9,
      sound_vol: 0.16,
    }),
    reflected: sound('sine', 0.5, 0.35, 0.05, 0.26, { p_env_punch: 0.5 }),
    absorbed: sound('sine', 0.5, -0.25, 0.12, 0.26, { p_env_attack: 0.15, p_vib_strength: 0.25, p_vib_speed: 0.7 }),
    stanceBroken: sound('saw', 0.3, -0.16, 0.18, 0.55, {
      p_env_punch: 0.8,
      p_pha_offset: 0.3,
      p_arp_mod: -0.35,
      p_arp_speed: 0.7,
      sound_vol: 0.24,
    }),
    grabbed: sound('noise', 0.16, 0.2, 0.08, 0.2, { p_env_punch: 0.6, p_lpf_freq: 0.4, sound_vol: 0.28 }),
    thrown: sound('noise', 0.34, -0.24, 0.16, 0.38, { p_env_attack: 0.1, p_lpf_freq: 0.5, sound_vol: 0.24 }),
    won: sound('sine', 0.35, 0, 0.5, 0.7, { p_arp_mod: 0.61, p_arp_speed: 0.35 }),
    lost: sound('saw', 0.2, -0.06, 0.45, 0.7, { p_lpf_freq: 0.3 }),
  }),
);

/** Finds a sound's preset. An unknown name gets a blip, with a pitch that depends on the name. */
export function presetFor(name: string): SoundPreset {
  const step = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 12;
  return (
    PRESETS.get(name) ?? sound('square', 0.25 + step * 0.02, -0.15, 0.08, 0.22, { p_lpf_freq: 0.6, sound_vol: 0.14 })
  );
}
