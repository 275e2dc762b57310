import type { CustomSeriesOption, EChartsOption, SeriesOption } from 'echarts';
import type { Chart, ResultTable } from '@/lib/domain/results/result-table';
import {
  COLOURS,
  DASHES,
  inkOn,
  oneLine,
  rampColour,
  RULE,
  shortened,
  SYMBOLS,
  tint,
  twoLines,
  type AtCell,
  type Drawing,
  type Look,
} from './style';

type Draw<Kind> = (table: ResultTable, chart: Extract<Chart, { kind: Kind }>, look: Look) => Drawing;

const at = (row: number, column: number): AtCell => ({ cell: [row, column] });
const textOf = ({ ink, fontSize }: Look): { color: string; fontSize: number } => ({ color: ink, fontSize });
const asPercent = (share: number): string => `${Math.round(100 * share)}%`;

function axis(look: Look, name = '', label: object = {}): object {
  return {
    name: shortened(name, 70),
    nameLocation: 'middle',
    nameGap: 2.4 * look.fontSize,
    nameTextStyle: textOf(look),
    axisLabel: { ...textOf(look), ...label },
    axisLine: { lineStyle: { color: RULE }, onZero: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: RULE } },
  };
}

const rowAxis = ({ rows }: ResultTable, look: Look, name = ''): EChartsOption['yAxis'] => ({
  ...axis(look, name, { interval: 0 }),
  type: 'category',
  inverse: true,
  data: rows.map(({ label }) => shortened(label, 44)),
});

/** Series of one name would share a legend entry, so a repeated label gets trailing spaces. */
const seriesNames = (labels: string[]): string[] =>
  labels
    .map((label) => shortened(label, 36))
    .map(
      (name, place, all) => name + ' '.repeat(all.slice(0, place).filter((other) => other === name).length),
    );

/** The legend above, and the plot in what is left. */
function frame(look: Look, plotHeight: number, names: string[], option: EChartsOption): Drawing {
  const { fontSize, width } = look;
  const legendWidth = names.reduce((total, name) => total + (0.62 * name.length + 4.5) * fontSize, 0);
  const top = (names.length === 0 ? 1 : 1.2 + 1.9 * Math.ceil((1.1 * legendWidth) / width)) * fontSize;
  const margins = { left: 8, right: 1.5 * fontSize, top, bottom: 8 };
  return {
    height: Math.round(top + plotHeight * fontSize),
    option: {
      animation: false,
      textStyle: { fontFamily: look.fontFamily },
      legend: {
        show: names.length > 0,
        data: names,
        top: 4,
        selectedMode: false,
        itemWidth: 2.2 * fontSize,
        textStyle: textOf(look),
      },
      grid: { ...margins, outerBoundsMode: 'same', outerBoundsContain: 'all' },
      ...option,
    },
  };
}

const bars: Draw<'bars'> = (table, { ordered }, look) => {
  const { rows, columns } = table;
  const names = seriesNames(columns.map(({ label }) => label));
  const totals = rows.map(({ cells }) => cells.reduce((total, { value }) => total + (value ?? 0), 0));
  const series = names.map((name, column): SeriesOption => {
    const color = ordered ? rampColour(column / (columns.length - 1)) : COLOURS[column % COLOURS.length];
    const data = rows.map(({ cells }, row) => {
      const share = (cells[column].value ?? 0) / totals[row];
      const room = (share * 0.55 * look.width) / (0.62 * look.fontSize);
      const label = [`${name}: ${asPercent(share)}`, name].find((text) => text.length <= room) ?? '';
      return { value: share || null, ...at(row, column), label: { formatter: () => label } };
    });
    const decal =
      ordered || column === 0
        ? undefined
        : {
            color: 'rgba(0,0,0,0.35)',
            dashArrayX: [1, 0],
            dashArrayY: [1, 3 + column],
            rotation: column * 0.8,
          };
    return {
      type: 'bar',
      name,
      stack: 'all',
      barWidth: '72%',
      itemStyle: { color, decal, borderColor: '#808080', borderWidth: 0.5 },
      label: {
        show: true,
        color: inkOn(color),
        fontSize: look.fontSize,
        backgroundColor: color,
        padding: [1, 2],
      },
      data,
    };
  });
  return frame(look, 3 + 2.5 * rows.length, names, {
    xAxis: { ...axis(look, '', { formatter: asPercent }), type: 'value', max: 1 },
    yAxis: rowAxis(table, look),
    series,
  });
};

const heatMap: Draw<'heatMap'> = (table, { range: [low, high], across, down }, look) => {
  const { rows, columns } = table;
  const cellWidth = (0.72 * look.width) / columns.length;
  const data = rows.flatMap(({ cells }, row) =>
    cells.flatMap(({ value, text }, column) => {
      if (!text) return [];
      const color = tint(value === undefined ? 0 : (value - low) / (high - low));
      const label = { color: look.ink, formatter: () => (value === undefined ? '–' : text) };
      return { value: [column, row, value ?? low], ...at(row, column), itemStyle: { color }, label };
    }),
  );
  const longest = Math.max(...columns.map(({ label }) => Math.min(24, label.length)));
  const rotate = 0.62 * look.fontSize * longest > cellWidth ? 35 : 0;
  return frame(look, 5 + (rotate ? 0.36 * longest : 0) + 2.8 * rows.length, [], {
    xAxis: {
      ...axis(look, across, { interval: 0, rotate }),
      type: 'category',
      data: columns.map(({ label }) => shortened(label, 24)),
    },
    yAxis: rowAxis(table, look, down),
    // The library wants a visual map for every heat map; the cells' own colours override it.
    visualMap: { show: false, dimension: 2, min: low, max: high, inRange: { opacity: 1 } },
    series: [
      {
        type: 'heatmap',
        itemStyle: { borderColor: '#808080', borderWidth: 0.5 },
        label: { show: true, fontSize: Math.min(look.fontSize, cellWidth / 3.2) },
        data,
      },
    ],
  });
};

const lines: Draw<'lines'> = ({ rows, columns, rowHeading }, { y, range }, look) => {
  const names = seriesNames(columns.map(({ label }) => label));
  const series = names.map((name, column): SeriesOption => {
    const isAll = column === columns.length - 1;
    const color = isAll ? look.ink : COLOURS[column];
    return {
      type: 'line',
      name,
      connectNulls: true,
      showAllSymbol: true,
      symbol: isAll ? 'circle' : SYMBOLS[column + 1],
      symbolSize: (isAll ? 0.55 : 0.85) * look.fontSize,
      itemStyle: { color },
      lineStyle: { color, width: isAll ? 2.5 : 1.5, type: isAll ? 'solid' : DASHES[column] },
      data: rows.map(({ cells }, row) => ({ value: cells[column].value ?? null, ...at(row, column) })),
    };
  });
  return frame(look, 19, names.length > 1 ? names : [], {
    xAxis: { ...axis(look, rowHeading), type: 'category', data: rows.map(({ label }) => label) },
    yAxis: {
      ...axis(look, y, range?.[1] === 1 ? { formatter: asPercent } : {}),
      type: 'value',
      min: range?.[0],
      max: range?.[1],
    },
    series,
  });
};

const intervals: Draw<'intervals'> = (table, { columns: keys, x }, look) => {
  const columns = keys.map((key) => table.columns.findIndex((column) => column.key === key));
  const names = seriesNames(columns.map((column) => table.columns[column].label));
  const lowest = Math.min(0, ...table.rows.flatMap(({ cells }) => cells.map(({ ci }) => ci?.[0] ?? 0)));
  const series = columns.flatMap((column, place): SeriesOption[] => {
    const [color, offset] = [COLOURS[place], 0.8 * look.fontSize * (place - (columns.length - 1) / 2)];
    const found = table.rows.flatMap(({ cells }, row) => {
      const { value, ci } = cells[column];
      return value === undefined
        ? []
        : [{ value: [value, row, ...(ci ?? [value, value])], ...at(row, column) }];
    });
    const renderItem: CustomSeriesOption['renderItem'] = (_, api) => {
      const [[x1, y], [x2]] = [2, 3].map((bound) => api.coord([api.value(bound), api.value(1)]));
      return {
        type: 'line',
        shape: { x1, x2, y1: y + offset, y2: y + offset },
        style: { stroke: color, lineWidth: 1.5 },
      };
    };
    const marks = {
      symbol: SYMBOLS[place],
      symbolSize: 0.75 * look.fontSize,
      symbolOffset: [0, offset],
      itemStyle: { color, opacity: 1 },
    };
    return [
      { type: 'custom', renderItem, data: found, encode: { x: 0, y: 1 } },
      { type: 'scatter', name: names[place], data: found, encode: { x: 0, y: 1 }, z: 3, ...marks },
    ];
  });
  return frame(look, 5 + (1.1 + 0.8 * columns.length) * table.rows.length, names, {
    xAxis: { ...axis(look, x), type: 'value', min: Math.floor(2 * lowest) / 2, max: 1 },
    yAxis: { ...rowAxis(table, look), splitLine: { show: true, lineStyle: { color: RULE } } },
    series,
  });
};

const scatter: Draw<'scatter'> = ({ rows, columns }, { guides }, look) => {
  const [low, high] = [Math.min, Math.max].map((end) => end(...rows.map(({ cells }) => cells[0].value ?? 0)));
  const guideLines = guides.map(({ label, y }, place): SeriesOption => ({
    type: 'line',
    name: oneLine(label),
    silent: true,
    symbol: 'none',
    itemStyle: { color: look.ink, opacity: 0 },
    lineStyle: { color: look.ink, width: 1, type: place === 1 ? 'solid' : DASHES[place === 0 ? 0 : 1] },
    data: [
      [low, y],
      [high, y],
    ],
  }));
  const data = rows.map(({ cells }, row) => ({ value: cells.map(({ value }) => value ?? 0), ...at(row, 1) }));
  return frame(
    look,
    22,
    guides.map(({ label }) => oneLine(label)),
    {
      xAxis: { ...axis(look, columns[0].label), type: 'value', scale: true },
      yAxis: { ...axis(look), name: twoLines(columns[1].label, 36), type: 'value', scale: true },
      series: [
        {
          type: 'scatter',
          symbolSize: 0.7 * look.fontSize,
          itemStyle: { color: COLOURS[5], borderColor: COLOURS[1], opacity: 0.8 },
          data,
        },
        ...guideLines,
      ],
    },
  );
};

export function drawChart(table: ResultTable, chart: Chart, look: Look): Drawing {
  if (chart.kind === 'bars') return bars(table, chart, look);
  if (chart.kind === 'heatMap') return heatMap(table, chart, look);
  if (chart.kind === 'lines') return lines(table, chart, look);
  return chart.kind === 'intervals' ? intervals(table, chart, look) : scatter(table, chart, look);
}
