import { createRequire } from 'node:module';
import { createCanvas, DOMMatrix, GlobalFonts } from '@napi-rs/canvas';
import type { EChartsOption } from 'echarts';
import { setPlatformAPI, use as register } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { init } from './chart-library';
import type { Drawing, Look } from './style';

export const PRINT_LOOK: Look = {
  ink: '#111111',
  fontFamily: 'DejaVu Sans, Verdana, sans-serif',
  fontSize: 12,
  width: 720,
};
/** Over 300 dots an inch at a page's width. */
const PNG_SCALE = 3;
const FOOTER_HEIGHT = 20;

// A server may have no font at all.
GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'),
  'DejaVu Sans',
);
const newCanvas = (): HTMLCanvasElement => createCanvas(1, 1) as unknown as HTMLCanvasElement;
setPlatformAPI({ createCanvas: newCanvas });
// The renderer turns and scales a fill pattern only where it finds this global.
Object.assign(globalThis, { DOMMatrix });
register(CanvasRenderer);

function withFooter({ option, height }: Drawing, footer: string): Drawing {
  if (!footer) return { option, height };
  const style = { text: footer, fill: PRINT_LOOK.ink, fontFamily: PRINT_LOOK.fontFamily, fontSize: 10 };
  const graphic = [...[option.graphic ?? []].flat(), { type: 'text', x: 8, y: height + 2, style }];
  const grid = option.grid && { grid: { ...option.grid, bottom: 8 + FOOTER_HEIGHT } };
  return { option: { ...option, graphic, ...grid } as EChartsOption, height: height + FOOTER_HEIGHT };
}

/** A drawing on white, with a line of text below it. */
export async function figureFiles(
  drawing: Drawing,
  footer: string,
): Promise<{ svg: string; png: Uint8Array }> {
  const { option, height } = withFooter(drawing, footer);
  const size = { width: PRINT_LOOK.width, height };
  const canvas = createCanvas(1, 1);
  const vector = init(null, null, { ...size, renderer: 'svg', ssr: true });
  const raster = init(canvas as unknown as HTMLElement, null, {
    ...size,
    renderer: 'canvas',
    devicePixelRatio: PNG_SCALE,
  });
  try {
    for (const chart of [vector, raster])
      chart.setOption({ ...option, backgroundColor: '#ffffff', stateAnimation: { duration: 0 } });
    return { svg: vector.renderToSVGString(), png: await canvas.encode('png') };
  } finally {
    for (const chart of [vector, raster]) chart.dispose();
  }
}
