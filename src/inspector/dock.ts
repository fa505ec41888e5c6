import { shareKeys } from './keys.js';
import { STYLE } from './ui/style.js';

export interface Places {
  readonly panel: HTMLElement;
  readonly timeline: HTMLElement;
  undock?(): void;
}

const PANEL_WIDTH = 'min(380px, 50vw)';
const TIMELINE_HEIGHT = '140px';
const ABOVE_ALL = 'position: fixed; z-index: 2147483000';

/** Makes room at the page's right and bottom, with a button that gives it back. */
export function dock(onToggle: () => void): Places {
  const page = document.documentElement;
  const { paddingRight, paddingBottom, boxSizing } = page.style;
  const [panel, timeline, corner] = [
    `inset: 0 0 0 auto; width: ${PANEL_WIDTH}`,
    `inset: auto ${PANEL_WIDTH} 0 0; height: ${TIMELINE_HEIGHT}`,
    'top: 8px; width: 26px; height: 26px',
  ].map((style) => {
    const element = document.body.appendChild(document.createElement('div'));
    element.style.cssText = `${ABOVE_ALL}; ${style}`;
    return element;
  });
  const toggle = shadowIn(corner).appendChild(document.createElement('button'));
  toggle.className = 'fold';
  toggle.ariaLabel = 'Inspector';

  const show = (isOpen: boolean): void => {
    for (const { style } of [panel, timeline]) style.display = isOpen ? '' : 'none';
    const room = { paddingRight: PANEL_WIDTH, paddingBottom: TIMELINE_HEIGHT, boxSizing: 'border-box' };
    Object.assign(page.style, isOpen ? room : { paddingRight, paddingBottom, boxSizing });
    corner.style.right = isOpen ? PANEL_WIDTH : '0';
    Object.assign(toggle, { textContent: isOpen ? '›' : '‹', ariaExpanded: String(isOpen) });
  };
  toggle.addEventListener('click', () => {
    show(toggle.ariaExpanded !== 'true');
    onToggle();
  });
  show(true);
  return {
    panel,
    timeline,
    undock(): void {
      show(false);
      for (const element of [panel, timeline, corner]) element.remove();
    },
  };
}

/** A root that the page's styles do not reach, and that shares the keyboard with a game. */
export function shadowIn(parent: HTMLElement): ShadowRoot {
  const root = parent.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];

  shareKeys(root);
  return root;
}
