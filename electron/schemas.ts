// Parts of the arguments of several requests.
import { z } from 'zod'

export const theme = z.enum(['light', 'dark'])
export const role = z.enum(['workload', 'fleet'])
