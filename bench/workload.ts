export const WARM_UP_STEPS = 3000;
export const WARM_UPS = 4;
const RESULT_LENGTH = 200;
const PROSE =
  'The parcel left the northern depot on the evening lorry, was scanned at the sorting hub before dawn, and then ' +
  'waited on the loading dock while the driver checked the address against the delivery list for that week.';

export const TASK = 'Search the records for everything about late parcels.';

export const SEARCH_TOOL = {
  name: 'search_records',
  description: 'Search the records.',
  sideEffect: 'read-only',
  parameters: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] as string[] },
} as const;

export const resultOf = (seed: number, call: number | string) =>
  `${seed}-${call} ${PROSE.slice(0, RESULT_LENGTH - '1-1000 '.length)}`;
