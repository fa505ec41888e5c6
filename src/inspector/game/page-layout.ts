// Lays out a page so that the game has an area of its own. The body is that area, and the inspector goes beside it.
import { COLOURS } from '../ui/style.js';

export interface PageLayout {
  readonly areas: Readonly<Record<'bar' | 'time' | 'panel' | 'notices', HTMLElement>>;
  /**
   * Lets each canvas in the body shrink to fit while it keeps its aspect ratio. Call this on each frame, because
   * canvases come and go.
   */
  fitCanvases(): void;
  remove(): void;
}

/**
 * The body clips all of its content, even elements with a fixed position. A canvas's parent is often given the size of
 * the window, so its size is limited too. Each declaration is made `!important`, so that neither the page's own rules
 * nor an engine's inline styles can move these elements.
 */
const PAGE_CSS = `
html {
  display: grid; box-sizing: border-box; width: 100%; height: 100%; margin: 0; padding: 0; overflow: hidden;
  place-content: stretch; place-items: stretch; background: ${COLOURS.night};
  grid-template: 'bar side' auto 'game side' minmax(0, 1fr) 'time side' min(140px, 30%) / minmax(0, 1fr) min(380px, 40%);
}
@media (orientation: portrait) {
  html { grid-template: 'bar' auto 'game' minmax(0, 3fr) 'time' min(110px, 20%) 'side' minmax(0, 2fr) / 100%; }
}
body {
  grid-area: game; position: relative; inset: auto; box-sizing: border-box; width: auto; height: auto; margin: 0;
  min-width: 0; min-height: 0; max-width: none; max-height: none; overflow: auto; contain: strict; container-type: size;
}
body :has(canvas) { min-width: 0; min-height: 0; max-width: 100cqw; max-height: 100cqh; }
body canvas {
  max-width: min(100cqw, 100cqh * var(--foekit-aspect)); max-height: min(100cqh, 100cqw / var(--foekit-aspect));
}
foekit-area { min-width: 0; min-height: 0; overflow: hidden; }
`;

export function layOutPage(): PageLayout {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(PAGE_CSS.replaceAll(';', ' !important;'));
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const add = (parent: HTMLElement, style: string): HTMLElement => {
    const element = parent.appendChild(document.createElement('foekit-area'));
    element.style.cssText = `display: block; ${style}`;
    return element;
  };
  const [bar, time, side] = [
    'grid-area: bar',
    'grid-area: time',
    'grid-area: side; display: flex; flex-direction: column',
  ].map((style) => add(document.documentElement, style));
  const [panel, notices] = ['flex: 1 1 0', 'flex: none'].map((style) => add(side, style));
  const canvases = document.body.getElementsByTagName('canvas');
  return {
    areas: { bar, panel, notices, time },
    fitCanvases(): void {
      for (const { style, width, height } of Array.from(canvases))
        if (height > 0) style.setProperty('--foekit-aspect', String(width / height));
    },
    remove(): void {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
      for (const element of [bar, time, side]) element.remove();
    },
  };
}
