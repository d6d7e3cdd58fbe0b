export { InputError } from './core/errors';
export { createMonitor } from './library/monitor';
export type * from './library/types';
