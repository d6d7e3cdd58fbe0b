import { exportedTypes, membersOf, memberTable } from './declarations';

export function libraryReference(): string {
  const parts = [
    '# Library types',
    '[The library](../library.md) has examples. A name marked `?` may be left out. `Firing` and the fields of a result are those of [`reins run --json`](commands.md#run).',
    '## reins/ai-sdk',
    '`guard(options)` takes `GuardOptions` and returns `Guarded`.',
    ...exportedTypes('library/ai-sdk/api.ts'),
    '## reins',
    '`createMonitor(options)` takes `MonitorOptions` and resolves to a `Monitor`.',
    ...exportedTypes('library/types.ts'),
    '### Rates',
    'Dollars per million tokens.',
    memberTable(membersOf('core/money.ts', 'Rates')),
    '### Usage',
    '`input` includes the cached tokens, and `output` the reasoning tokens.',
    memberTable(membersOf('core/money.ts', 'Usage')),
  ];
  return `${parts.join('\n\n')}\n`;
}
