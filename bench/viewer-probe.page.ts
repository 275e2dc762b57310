// Runs in the page before either viewer. Times are milliseconds since the navigation began.

export interface Probe {
  /** Each time that an axial pane came to show another picture. */
  pictures: { pane: number; atMs: number; path: string }[];
  lastWheelMs: number;
  lastClickMs: number;
  /** When every slice was decoded, by the page's path. */
  loadedMs: Record<string, number>;
  /** OHIF only. */
  decodedCount: number;
  lastDecodedMs: number;
}

const PANES = '[data-viewport=baseline], [data-viewport=followup], [data-cy=viewport-pane]';
const probe: Probe = {
  pictures: [],
  lastWheelMs: 0,
  lastClickMs: 0,
  loadedMs: {},
  decodedCount: 0,
  lastDecodedMs: 0,
};
Object.assign(window, { probe });

const shown = new WeakMap<HTMLCanvasElement, string>();
const drawnOn = new Set<CanvasRenderingContext2D>();

/** Reading pixels back waits for the drawing to finish, and proves that it is an image and not a flat fill. */
function look(): void {
  for (const context of drawnOn) {
    const { canvas } = context;
    const pane = [...document.querySelectorAll(PANES)].findIndex((element) => element.contains(canvas));
    if (pane < 0) continue;
    const row = context.getImageData(canvas.width / 4, canvas.height / 2, canvas.width / 2, 1).data;
    const picture = location.pathname + row.join();
    if (new Set(row).size < 8 || shown.get(canvas) === picture) continue;
    shown.set(canvas, picture);
    probe.pictures.push({ pane, atMs: performance.now(), path: location.pathname });
  }
  drawnOn.clear();
}

// Cornerstone ends each rendering, on the GPU or not, by drawing an image on the pane's 2D canvas.
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (this: CanvasRenderingContext2D, ...rest: unknown[]) {
  Reflect.apply(drawImage, this, rest);
  if (!this.canvas.classList.contains('cornerstone-canvas')) return;
  if (drawnOn.size === 0) queueMicrotask(look);
  drawnOn.add(this);
};

const listening = { capture: true, passive: true };
addEventListener('wheel', (event) => (probe.lastWheelMs = event.timeStamp), listening);
addEventListener('click', (event) => (probe.lastClickMs = event.timeStamp), listening);

// DeltaRead shows its progress until the last slice is decoded.
setInterval(() => {
  const { pathname } = location;
  const isShowing =
    probe.pictures.at(-1)?.path === pathname && document.querySelector('[data-readout=slice]');
  if (isShowing && !document.querySelector('[data-readout=loading]'))
    probe.loadedMs[pathname] ??= performance.now();
}, 50);

/** OHIF puts its libraries on the window as it starts. */
function whenSet<Value>(name: string, use: (value: Value) => void): void {
  Object.defineProperty(window, name, {
    configurable: true,
    set(value: Value) {
      Object.defineProperty(window, name, { value, writable: true });
      use(value);
    },
  });
}

whenSet<{ eventTarget: EventTarget }>('cornerstone', ({ eventTarget }) => {
  const decoded = new Set<string>();
  eventTarget.addEventListener('CORNERSTONE_IMAGE_LOADED', (event) => {
    if (decoded.add((event as CustomEvent).detail.image.imageId).size === probe.decodedCount) return;
    probe.decodedCount = decoded.size;
    probe.lastDecodedMs = performance.now();
  });
});

// OHIF's comparison starts in a 2×2 grid, and no address names its second stage, which is side by side.
whenSet<{ hangingProtocolService: object }>('services', ({ hangingProtocolService }) =>
  Object.assign(hangingProtocolService, { getStageIndex: () => 1 }),
);
localStorage.setItem('shownTours', '["basicViewerTour"]');
