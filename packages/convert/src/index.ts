export { printScript } from './code/print-script.ts'
