import '@fontsource-variable/inter/wght.css'
import './styles/base.css'
import { createPinia } from 'pinia'
import { createApp } from 'vue'
import App from './App.vue'
import { request } from './bridge'
import { useCatalogue } from './stores/catalogue'
import { useNotices } from './stores/notices'
import { useSettings } from './stores/settings'

const WARM_UP_AFTER_MS = 500

const app = createApp(App).use(createPinia())

// Handlers need no try and catch: whatever fails is shown to the user.
app.config.errorHandler = (error) => useNotices().showError(error)
window.addEventListener('unhandledrejection', ({ reason }) => useNotices().showError(reason))

// The catalogue waits while the workspace is missing, which the page must be there to say.
const catalogueLoaded = useCatalogue().load()
await useSettings().load()
app.mount('#app')
await catalogueLoaded
// Not sooner: whatever starts beside the first screen delays it. Nearly every path from there leads to the results.
setTimeout(async () => {
  await Promise.all([request('warmUp'), import('./screens/results/ResultsScreen.vue')])
  requestIdleCallback((await import('./components/echarts')).warmUpCharts)
}, WARM_UP_AFTER_MS)
