// The paper's Table 2.

export const METRICS = { makespan: { label: 'Makespan', unit: 's' }, energyWh: { label: 'Energy', unit: 'Wh' } }
export type Metric = keyof typeof METRICS

/** By log and policy. The paper gives its energy in "W". */
export const MEANS: Record<string, Record<string, { makespan: number; energy: number; seconds: number }>> = {
  Curie: {
    fcfs: { makespan: 38395.91, energy: 22188.44, seconds: 0.39 },
    'hill-climbing': { makespan: 25811.11, energy: 15318.96, seconds: 0.73 },
    'min-min': { makespan: 15285.12, energy: 9371.26, seconds: 0.45 },
    mopso: { makespan: 12838.08, energy: 7972.46, seconds: 10.29 },
    mocs: { makespan: 12189.95, energy: 7602.63, seconds: 12.35 },
    blemo: { makespan: 11905.82, energy: 7431.35, seconds: 15.75 },
    cspso: { makespan: 11000.33, energy: 7122.73, seconds: 10.73 },
  },
  HPC2N: {
    fcfs: { makespan: 48199.21, energy: 26024.09, seconds: 0.41 },
    'hill-climbing': { makespan: 36972.56, energy: 21123.09, seconds: 0.93 },
    'min-min': { makespan: 16643, energy: 10188.52, seconds: 0.44 },
    mopso: { makespan: 14670.64, energy: 9407.02, seconds: 14.24 },
    mocs: { makespan: 13404.35, energy: 8592.42, seconds: 17.58 },
    blemo: { makespan: 13285.63, energy: 8088.15, seconds: 26.32 },
    cspso: { makespan: 12154.53, energy: 7664.85, seconds: 15.07 },
  },
}

/** The paper's performance improvement rates in percent, by metric and rival, on Curie and HPC2N. */
export const PIR: Record<Metric, Record<string, number[]>> = {
  makespan: {
    fcfs: [249, 297],
    'hill-climbing': [135, 204],
    'min-min': [39, 37],
    mopso: [17, 21],
    mocs: [11, 10],
    blemo: [8, 9],
  },
  energyWh: {
    fcfs: [212, 240],
    'hill-climbing': [115, 176],
    'min-min': [32, 33],
    mopso: [12, 23],
    mocs: [7, 12],
    blemo: [4, 6],
  },
}
