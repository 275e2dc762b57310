import { BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts';
import {
  GraphicComponent,
  GridComponent,
  LegendComponent,
  VisualMapContinuousComponent,
} from 'echarts/components';
import { init, use as register } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';

// Only the parts in use, which halves what a browser has to load.
register([BarChart, CustomChart, HeatmapChart, LineChart, ScatterChart]);
register([GraphicComponent, GridComponent, LegendComponent, VisualMapContinuousComponent, SVGRenderer]);

export { init };
