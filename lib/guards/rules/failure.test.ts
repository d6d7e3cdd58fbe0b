import { call, fails, tableOf, times, tool } from '../testing/story';
import { failure } from './failure';

const failing = (error, count = 6) =>
  times(count, (n) => fails('get', { n }, typeof error === 'string' ? error : { error }));
const atOnce = ['nudge at 2', 'stop at 4'];
const afterRetries = ['nudge at 3', 'stop at 5'];
const lacksId = { error: { code: 'MISSING', missingFields: ['order_id'] } };

tableOf(failure, [
  {
    name: 'a retry of what cannot recover',
    steps: failing({ code: 'GONE', recoverable: false, recommendedAction: 'Tell the user.' }),
    fires: atOnce,
    advises: /Stop retrying.*Tell the user\./,
  },
  {
    name: 'other tools tried for a missing field',
    steps: ['get', 'track', 'refund', 'find'].map((name) => fails(name, {}, lacksId)),
    fires: atOnce,
    advises: 'Ask the user for order_id',
  },
  {
    name: 'a missing permission',
    steps: failing({ permissionRequired: 'billing' }),
    fires: atOnce,
    advises: /Ask.*billing/,
  },
  {
    name: 'a passing failure, once the retries run out',
    steps: failing({ recoverable: true, retryAfter: 30 }),
    fires: afterRetries,
    advises: 'Wait 30 s',
    gauge: 4,
  },
  { name: 'a plain rate limit', steps: failing('429 Too Many Requests'), fires: afterRetries, advises: 'Wait' },
  { name: 'a plain miss', steps: failing('File not found'), fires: afterRetries, advises: 'Widen' },
  { name: 'a plain demand, in Chinese', steps: failing('缺少订单号'), fires: afterRetries, advises: 'Ask' },
  { name: 'a bare error', steps: failing('Error'), fires: afterRetries, advises: 'Stop' },
  { name: 'more retries', options: { retries: 4 }, steps: failing('Error', 8), fires: ['nudge at 5', 'stop at 7'] },
  { name: 'one failure that cannot recover', steps: failing({ recoverable: false }, 1) },
  { name: 'a retry that works', steps: [...failing('Busy', 2), call('get', {}, 'Found it')] },
  { name: 'calls that fail side by side', steps: [failing({ recoverable: false })] },
  {
    name: 'a different error each time',
    steps: ['Bad date', 'Unknown city', 'Too heavy', 'No seats'].map((error, n) => fails('book', { n }, error)),
  },
  {
    name: 'misses in a batch',
    task: 'Look up K-11, K-12, K-13 and K-14.',
    steps: times(4, (n) => fails('get', { id: `K-1${n + 1}` }, { error: { code: 'NOT_FOUND', recoverable: false } })),
  },
  {
    name: 'a build that fails after each new edit',
    tools: [tool('edit', 'modify'), tool('build')],
    steps: times(6, (n) => [call('edit', { n }), fails('build', {}, 'Syntax error')]).flat(),
  },
]);
