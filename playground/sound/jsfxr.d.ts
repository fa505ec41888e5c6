declare module 'jsfxr' {
  export const jsfxr: { Params: new () => Record<string, number | boolean> };
  export const sfxr: { toWebAudio(params: object, context: BaseAudioContext): AudioBufferSourceNode };
}
