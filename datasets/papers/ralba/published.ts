// The thesis's own tables.

/** Table 2.6: mean ARUR, by experiment. PSSLB is left out, because it is Max-Min's rule. */
// prettier-ignore
export const ARURS: Record<string, Record<string, number>> = {
  gocj: { sufferage: 0.863, lbimm: 0.846, 'max-min': 0.845, rasa: 0.838, tasa: 0.795, mct: 0.698, 'min-min': 0.52, psselb: 0.467, olb: 0.412 },
  'synthetic-i': { lbimm: 0.765, tasa: 0.706, sufferage: 0.685, mct: 0.55, 'min-min': 0.465, 'max-min': 0.387, rasa: 0.341, psselb: 0.313, olb: 0.188 },
  'synthetic-ii': { sufferage: 0.757, tasa: 0.752, lbimm: 0.693, mct: 0.505, 'max-min': 0.389, 'min-min': 0.375, psselb: 0.369, rasa: 0.36, olb: 0.207 },
}

/** Figure 2.11: the percentage of the work on each speed, by the number of tasks. */
export const MIN_MIN_LOADS: Record<string, number[]> = {
  100: [0, 0, 0, 4.34, 3.64, 7.68, 11.93, 72.4],
  300: [0, 1.57, 3.06, 5.25, 6.36, 18.1, 20.2, 45.45],
  500: [0, 3.28, 4.33, 4.99, 11.49, 12.56, 17.74, 45.62],
  800: [0, 3.24, 4.38, 7.74, 11.79, 12.18, 18.63, 42.04],
  1000: [0, 2.9, 4.16, 10.09, 10.79, 14.24, 15.27, 42.54],
}

/** Table 3.4: scheduling time, in multiples of round robin's. */
export const OVERHEADS: Record<string, number> = {
  rs: 1.01,
  mct: 1.24,
  ralba: 1.43,
  'max-min': 2.05,
  rasa: 3.45,
  'min-min': 6.4,
  tasa: 11.11,
  sufferage: 13.36,
}

/** Figure 5.9: each VM's distance from an even split of i-lohi, in percent. */
// prettier-ignore
export const IMBALANCES: Record<string, number[]> = {
  'min-min': [17.507, 8.366, 7.573, 18.497, 32.202, 37.712, 3.602, 11.681, 13.089, 15.218, 1.836, 14.918, 5.152, 2.253, 4.056, 4.134],
  'max-min-thesis': [0.056, 0.093, 0.154, 0.118, 0.281, 0.023, 0.05, 0.072, 0.014, 0.07, 0.151, 0.015, 0.01, 0.002, 0.011, 0.003],
  tasa: [22.148, 12.482, 10.073, 19.401, 0.032, 19.563, 16.799, 17.324, 2.655, 8.983, 8.678, 0.594, 2.738, 2.289, 2.033, 2.957],
}
