// Silences a Phaser game in a browser while a tool rewinds it or tries a future.
import type Phaser from 'phaser';

type Sound = Phaser.Sound.BaseSound;

/** Returns the game's `mute`. A sound that is played while the game is muted never starts, so it is not heard later. */
export function soundSwitch({ sound: manager }: Phaser.Game): (isMuted: boolean) => void {
  let isSilent = false;
  // A rewind may bring back a scene that has destroyed one of its sounds, so such a sound is only stopped.
  const keep = (sound: Sound): Sound => {
    const play = sound.play.bind(sound);
    return Object.assign(sound, {
      play: (...given: Parameters<typeof play>) => !isSilent && play(...given),
      destroy: () => void sound.stop(),
    });
  };
  const add = manager.add.bind(manager) as (...given: unknown[]) => Sound;
  for (const sound of (manager as unknown as { sounds: Sound[] }).sounds) keep(sound);
  Object.assign(manager, { add: (...given: unknown[]) => keep(add(...given)) });
  // These two make a sound that the game never sees, and destroy it when it ends.
  for (const method of ['play', 'playAudioSprite'] as const) {
    const play = manager[method] as (...given: unknown[]) => boolean;
    const unkept = Object.assign(Object.create(manager), { add });
    Object.assign(manager, { [method]: (...given: unknown[]) => !isSilent && play.apply(unkept, given) });
  }
  return (isMuted) => {
    isSilent = isMuted;
    manager.mute = isMuted;
  };
}
