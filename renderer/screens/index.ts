import { BookOpen, ChartColumn, Code, FlaskConical, History, House, Settings, Table2 } from '@lucide/vue'
import { type AsyncComponentLoader, type Component, defineAsyncComponent, h, type VNode } from 'vue'
import LoadingState from '../components/LoadingState.vue'
import HomeScreen from './home/HomeScreen.vue'

export interface Screen {
  id: string
  label: string
  icon: Component
  component: Component
}

const loadingComponent = (): VNode => h(LoadingState, { title: 'Loading…' })
const whenShown = (loader: AsyncComponentLoader): Component =>
  defineAsyncComponent({ loader, loadingComponent, delay: 0 })

/** In the sidebar's order. All but the first load when they are first shown, unless main.ts fetches them earlier. */
export const SCREENS: Screen[] = [
  { id: 'home', label: 'Start', icon: House, component: HomeScreen },
  {
    id: 'builder',
    label: 'Experiment',
    icon: FlaskConical,
    component: whenShown(() => import('./builder/BuilderScreen.vue')),
  },
  {
    id: 'results',
    label: 'Results',
    icon: ChartColumn,
    component: whenShown(() => import('./results/ResultsScreen.vue')),
  },
  { id: 'history', label: 'History', icon: History, component: whenShown(() => import('./history/HistoryScreen.vue')) },
  { id: 'inputs', label: 'Inputs', icon: Table2, component: whenShown(() => import('./inputs/InputsScreen.vue')) },
  { id: 'studio', label: 'Plugins', icon: Code, component: whenShown(() => import('./studio/StudioScreen.vue')) },
  { id: 'papers', label: 'Papers', icon: BookOpen, component: whenShown(() => import('./papers/PapersScreen.vue')) },
  {
    id: 'settings',
    label: 'Settings',
    icon: Settings,
    component: whenShown(() => import('./settings/SettingsScreen.vue')),
  },
]
