import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'

/** The path of its binary; empty where no window can open. */
export function findElectron(): string {
  const { DISPLAY, WAYLAND_DISPLAY, ELECTRON_OVERRIDE_DIST_PATH } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return ''
  // Loading the package would download the binary, which tests must not do.
  const isPresent = ELECTRON_OVERRIDE_DIST_PATH || existsSync('node_modules/electron/path.txt')
  return isPresent ? createRequire(import.meta.url)('electron') : ''
}
