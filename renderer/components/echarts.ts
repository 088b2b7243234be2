// Only what our figures use, which halves what the results screen loads. A new kind of chart must be added here.
import { BarChart, BoxplotChart, HeatmapChart, LineChart, LinesChart, ScatterChart } from 'echarts/charts'
import {
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from 'echarts/components'
import { use } from 'echarts/core'
import { LabelLayout } from 'echarts/features'
import { CanvasRenderer } from 'echarts/renderers'

use([BarChart, BoxplotChart, HeatmapChart, LineChart, LinesChart, ScatterChart])
use([GridComponent, LegendComponent, MarkLineComponent, TooltipComponent, VisualMapContinuousComponent])
use([LabelLayout, CanvasRenderer])

export { type ECharts, init } from 'echarts/core'
