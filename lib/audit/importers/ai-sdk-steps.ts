import type { JsonObject } from '../../core/json';
import { findMessages, REQUEST_KEYS, readBody } from './bodies';
import { has, idAt, listAt, objectsAt, textAt } from './fields';
import { blankTurn, type Importer, type LoggedConversation, NO_USAGE } from './importer';
import { createMessageList, stamp } from './messages';
import { readUsage } from './usage';

const FORMAT = 'AI SDK';

const isStep = (record: JsonObject) => has(record, 'finishReason') && has(record, 'response.messages', 'content');

function stepsIn(record: JsonObject): JsonObject[] {
  const steps = objectsAt(record, 'steps').filter(isStep);
  return steps.length === 0 && isStep(record) ? [record] : steps;
}

/**
 * The messages that this step added: before AI SDK 7, a step repeats all earlier ones. Unlike `content`, they keep
 * errors.
 */
function newMessages(step: JsonObject): JsonObject[] {
  const messages = objectsAt(step, 'response.messages');
  const content = listAt(step, 'content');
  const from = content?.length === 0 ? -1 : messages.findLastIndex(({ role }) => role === 'assistant');
  return from < 0 ? [{ role: 'assistant', content: content ?? '' }] : messages.slice(from);
}

/** The result of `generateText`, its `steps`, or each step as `onStepFinish` gives it. */
export const aiSdkSteps: Importer = {
  formats: [FORMAT],
  matches: (record) => stepsIn(record).length > 0,
  open(sink) {
    /** Keyed by what all steps of one run share, since concurrent runs may be mixed in one file. */
    const runs = new Map<string, LoggedConversation>();

    function finish(key: string): void {
      const run = runs.get(key);
      runs.delete(key);
      if (run) sink.run(run);
    }

    function begin(step: JsonObject, place: string): LoggedConversation {
      const request = findMessages(step.request, REQUEST_KEYS);
      const { messages = [], tools } = request ? readBody(request, place, sink) : {};
      // Turns that the first request only quotes were paid for in another run.
      for (const message of messages) message.usage = NO_USAGE;
      return { id: idAt(step, 'callId'), format: FORMAT, messages, tools };
    }

    function add(step: JsonObject, place: string, given?: string): void {
      const firstParts = objectsAt(objectsAt(step, 'response.messages')[0], 'content');
      const key = given ?? idAt(step, 'callId') ?? firstParts.map((part) => idAt(part, 'toolCallId')).join('');
      if (step.stepNumber === 0) finish(key);
      const run = runs.get(key) ?? begin(step, place);
      runs.set(key, run);
      const list = createMessageList(sink);
      for (const message of newMessages(step)) list.add(message, place);
      if (list.messages[0]?.role !== 'assistant') list.messages.unshift(blankTurn());
      const stamps = {
        usage: readUsage(step.usage),
        model: textAt(step, 'response.modelId', 'model.modelId'),
        provider: textAt(step, 'model.provider'),
        replyId: textAt(step, 'response.id'),
      };
      for (const [index, message] of list.messages.entries()) {
        if (index === 0) stamp(message, stamps);
        run.messages.push(message);
      }
    }

    function flush(): void {
      for (const key of runs.keys()) finish(key);
    }

    return {
      flush,
      endList: flush,
      read(record, place) {
        const whole = has(record, 'steps') ? place : undefined;
        for (const step of stepsIn(record)) add(step, place, whole);
        if (whole) finish(whole);
      },
    };
  },
};
