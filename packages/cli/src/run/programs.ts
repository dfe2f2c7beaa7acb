// What the command starts as a process or a thread. The build bundles each under its own name, beside the rest.
export const PROGRAMS = {
  supervisor: new URL('./supervisor.js', import.meta.url),
  'explore-thread': new URL('./explore-thread.js', import.meta.url),
  'compare-thread': new URL('./compare-thread.js', import.meta.url),
}
