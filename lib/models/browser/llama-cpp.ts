import { clipLine, formatCount } from '../../core/format';
import { notRetryable, RequestError } from '../providers/failures';

export const LOAD_SETTINGS = {
  n_ctx: 8192,
  // One conversation, whose start is kept from step to step.
  n_parallel: 1,
  // Work can be cancelled only between batches.
  n_batch: 128,
  jinja: true,
};

const FULL_CONTEXT = /\((\d+) tokens\) exceeds the available context size \((\d+) tokens\)/;
const NO_MEMORY =
  /out of memory|bad_alloc|\bOOM\b|(failed|unable) to allocate|(cannot|could not) (allocate|enlarge)|allocation failed/i;

/** Why llama.cpp failed, from the warnings and errors that it logged. */
export function explainCrash(name: string, doing: 'load' | 'reply', log: string[]): RequestError {
  const fail = (...failure: Parameters<typeof notRetryable>) => new RequestError(notRetryable(...failure), false);
  const text = log.join('\n');
  const [, sent, room] = FULL_CONTEXT.exec(text) ?? [];
  if (sent)
    return fail(
      'context-too-long',
      `The context is full: the request has ${formatCount(Number(sent))} tokens, and ${name} holds ${formatCount(Number(room))} here. Shorten the prompt or the tool results, or lower the limits of the truncate and compact guards.`,
    );
  if (NO_MEMORY.test(text))
    return fail('bad-request', `There is too little memory for ${name}. Close other tabs, or choose a smaller model.`);
  const said = clipLine(log.find((line) => /error|fail|exception/i.test(line)) ?? log.at(-1) ?? '', 300);
  return fail(
    'bad-request',
    doing === 'load'
      ? `${name} could not be loaded. The file is damaged, or is no chat model that llama.cpp knows. Delete it and add it again, or choose another. (${said})`
      : `${name} could not answer this request. Simplify the tools' schemas, or choose another model. (${said})`,
  );
}
