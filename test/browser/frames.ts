/**
 * Runs in the page, before its own scripts. Without a GPU, drawing at full rate takes every core, so frames come ten
 * times a second, which is the least at which a timeline keeps to real time. Until a test sets `isWatched`, the
 * page still builds each frame and hands it to WebGL, but no pixels are filled.
 */
export function thinFrames() {
  const FRAME_MS = 100;
  const nextFrame = requestAnimationFrame;
  const waiting = new Map();
  let requests = 0;
  window.requestAnimationFrame = (callback) => {
    waiting.set(++requests, callback);
    return requests;
  };
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  const frame = (now) => {
    setTimeout(() => nextFrame(frame), FRAME_MS - 20);
    for (const [request, callback] of [...waiting]) if (waiting.delete(request)) callback(now);
  };
  nextFrame(frame);

  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return getContext.call(this, type, type.startsWith('webgl') ? { ...options, antialias: false } : options);
  };
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
    for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
      const fill = prototype[name];
      prototype[name] = function (...given) {
        if (window.isWatched) fill.apply(this, given);
      };
    }
}
