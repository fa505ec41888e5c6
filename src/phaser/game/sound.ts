// Silences a Phaser game in a browser while a tool rewinds it or tries a future.
import type Phaser from 'phaser';

/** Returns the game's `mute`. A sound that is played while the game is muted never starts, so it is not heard later. */
export function soundSwitch({ sound: manager }: Phaser.Game): (isMuted: boolean) => void {
  let isSilent = false;
  const guard = <Owner extends object>(owner: Owner, method: keyof Owner): Owner => {
    const play = owner[method] as (...given: unknown[]) => boolean;
    return Object.assign(owner, { [method]: (...given: unknown[]) => !isSilent && play.apply(owner, given) });
  };
  guard(manager, 'play');
  guard(manager, 'playAudioSprite');
  for (const sound of (manager as unknown as { sounds: Phaser.Sound.BaseSound[] }).sounds) guard(sound, 'play');
  const add = manager.add.bind(manager) as (...given: unknown[]) => Phaser.Sound.BaseSound;
  Object.assign(manager, { add: (...given: unknown[]) => guard(add(...given), 'play') });
  return (isMuted) => {
    isSilent = isMuted;
    manager.mute = isMuted;
  };
}
