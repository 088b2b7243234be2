// Only what our figures use, which halves what the results screen loads. A new kind of chart must be added here.
import { BarChart, BoxplotChart, HeatmapChart, LineChart, LinesChart, ScatterChart } from 'echarts/charts'
import {
  GridComponent,
  LegendComponent,
  MarkLineComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from 'echarts/components'
import { init, use } from 'echarts/core'
import { LabelLayout } from 'echarts/features'
import { CanvasRenderer } from 'echarts/renderers'

use([BarChart, BoxplotChart, HeatmapChart, LineChart, LinesChart, ScatterChart])
use([GridComponent, LegendComponent, MarkLineComponent, TooltipComponent, VisualMapContinuousComponent])
use([LabelLayout, CanvasRenderer])

export { type ECharts, init } from 'echarts/core'

/** Draws a chart that nobody sees. The first one takes several times as long as any later, to compile the library. */
export function warmUpCharts(): void {
  const chart = init(document.createElement('div'), null, { width: 300, height: 100 })
  chart.setOption({
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    tooltip: {},
    xAxis: { name: 'x' },
    yAxis: { type: 'category', data: ['a'] },
    series: [
      { type: 'bar', label: { show: true }, data: [1] },
      { type: 'boxplot', data: [[0, 1, 2, 3, 4]] },
      { type: 'scatter', data: [5] },
    ],
  })
  chart.dispose()
}
