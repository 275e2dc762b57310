import type { GraphicComponentOption } from 'echarts';
import type { FlowStage } from '@/lib/domain/results/case-flow';
import type { Drawing, Look } from './style';

/** The stages down the left, and what leaves between them on the right. */
export function drawFlow(stages: FlowStage[], { ink, fontFamily, fontSize, width }: Look): Drawing {
  const [lineHeight, padding] = [1.5 * fontSize, 0.7 * fontSize];
  const [stageWidth, sideLeft] = [0.3 * width, 0.36 * width];
  const stem = 8 + stageWidth / 2;
  const elements: GraphicComponentOption[] = [];
  const heightOf = (lines: string[]): number => lines.length * lineHeight + 2 * padding;

  function box(x: number, y: number, boxWidth: number, lines: string[]): void {
    const style = { text: lines.join('\n'), fill: ink, fontFamily, fontSize, lineHeight };
    elements.push(
      {
        type: 'rect',
        shape: { x, y, width: boxWidth, height: heightOf(lines) },
        style: { fill: 'none', stroke: ink },
      },
      { type: 'text', x: x + padding, y: y + padding, style },
    );
  }
  function arrow(x1: number, y1: number, x2: number, y2: number): void {
    const [dx, dy] = [4 * Math.sign(x2 - x1), 4 * Math.sign(y2 - y1)];
    const points = [
      [x2, y2],
      [x2 - 2 * dx - dy, y2 - 2 * dy - dx],
      [x2 - 2 * dx + dy, y2 - 2 * dy + dx],
    ];
    elements.push(
      { type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: ink } },
      { type: 'polygon', shape: { points }, style: { fill: ink } },
    );
  }

  let y = 8;
  stages.forEach(({ label, count, changes }, place) => {
    const own = [label, `n = ${count.toLocaleString('en')}`];
    box(8, y, stageWidth, own);
    y += heightOf(own);
    if (place === stages.length - 1) return;
    const side = changes.map(
      (change) =>
        `${change.label}: ${change.count < 0 ? '+' : ''}${Math.abs(change.count).toLocaleString('en')}`,
    );
    const gap = 2 * padding + (side.length > 0 ? heightOf(side) : lineHeight);
    arrow(stem, y, stem, y + gap);
    if (side.length > 0) {
      arrow(stem, y + gap / 2, sideLeft, y + gap / 2);
      box(sideLeft, y + padding, width - sideLeft - 8, side);
    }
    y += gap;
  });
  return { option: { animation: false, graphic: elements }, height: Math.ceil(y + 8) };
}
