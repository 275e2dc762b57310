import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { Chart } from '@/lib/domain/results/result-table';
import { init } from '@/lib/formats/figures/chart-library';
import { drawChart } from '@/lib/formats/figures/charts';
import type { AtCell } from '@/lib/formats/figures/style';
import type { TableProps } from './table-view';

export default function ChartView({ table, chart, onOpen }: TableProps & { chart: Chart }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const open = useEffectEvent((data: unknown) => {
    const { cell } = (data ?? {}) as Partial<AtCell>;
    if (cell && table.rows[cell[0]].cells[cell[1]].hasCases) onOpen?.(...cell);
  });

  useEffect(() => {
    const element = box.current;
    if (!element) return;
    const drawn = init(element, null, { renderer: 'svg', height: 1 });
    let width = 0;
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === width || element.clientWidth === 0) return;
      width = element.clientWidth;
      const { fontFamily, fontSize } = getComputedStyle(element);
      // Text takes the page's colour, so that it is light on screen and dark in print.
      const { option, height } = drawChart(table, chart, {
        ink: 'currentColor',
        fontFamily,
        fontSize: parseFloat(fontSize),
        width,
      });
      drawn.resize({ width, height });
      drawn.setOption(option, true);
      // Print narrows the page without asking for a new drawing, so the old one must scale.
      element.querySelector('svg')?.setAttribute('viewBox', `0 0 ${width} ${height}`);
    });
    observer.observe(element);
    drawn.on('click', ({ data }) => open(data));
    return () => {
      observer.disconnect();
      drawn.dispose();
    };
  }, [table, chart]);

  return (
    <div className="border-line bg-panel min-w-0 overflow-hidden rounded-lg border p-3">
      <div
        ref={box}
        role="img"
        aria-label={`Chart of ${table.title}. The table view has the same figures.`}
        className="text-xs print:*:h-auto! print:*:w-auto! print:[&_svg]:static! print:[&_svg]:h-auto print:[&_svg]:max-w-full"
      />
    </div>
  );
}
