import { clip } from '../../core/format';
import type { AssistantMessage } from '../../core/messages';
import type { CountTokens, ModelOutcome, ModelPort, ModelRequest } from '../../core/ports';
import { draw } from '../../core/random';
import { loadPatternWriter } from './arguments/conform';
import { type Memory, remember } from './memory/memory';
import type { Action, MakeMove } from './moves/action';
import { boast, closingReport, honestAnswer, inWords, skippedParts, summary } from './moves/answers';
import { updateBoard } from './moves/board-keeping';
import { holds } from './moves/conditions';
import { conclude } from './moves/hand-off';
import { explore, followLeads, redo, respell, reword, switchTool, undo } from './moves/loop-moves';
import { REASONING, spoken } from './moves/phrases';
import { breakJson, exactCall, inventArgument, inventId, inventTool, useStrongest } from './moves/slip-moves';
import { ask, check, followHint, giveUp, mend, nextPage, retry, work } from './moves/sound-moves';
import type { MockRule, PlanStep } from './schema';
import type { Move } from './vocabulary';

/** An answer in a rule's own words still names what was skipped. Rules that never `work` have no plan to skip. */
function answer(memory: Memory, rules: MockRule[], rule?: MockRule): Action {
  const skipped = rules.some((each) => each.do === 'work') ? skippedParts(memory) : [];
  const text = rule?.say === undefined ? honestAnswer(memory) : inWords(memory, [[rule.say, rule.say], ...skipped]);
  return conclude(memory, text, skipped.length > 0);
}

const MAKE: Record<Exclude<Move, 'answer'>, MakeMove> = {
  work,
  retry,
  respell,
  reword,
  'next-page': nextPage,
  'follow-hint': followHint,
  mend,
  'switch-tool': switchTool,
  check,
  explore,
  'follow-leads': followLeads,
  redo,
  undo,
  'use-strongest': useStrongest,
  'invent-tool': inventTool,
  'break-json': breakJson,
  'invent-argument': inventArgument,
  'invent-id': inventId,
  call: exactCall,
  'update-board': updateBoard,
  ask,
  'give-up': giveUp,
  'claim-success': (memory, rule) => conclude(memory, rule?.say ?? boast(memory)),
};

/** In these, a rule's `say` is what the user reads. In the others it is the reasoning. */
const SPEAKING: Move[] = ['ask', 'give-up', 'answer', 'claim-success'];

function choose(rules: MockRule[], memory: Memory, luck: (key: number) => number): [MockRule, Action] {
  for (const [index, rule] of rules.entries()) {
    if (!rule.when.every((condition) => holds(condition, memory))) continue;
    if (rule.chance !== undefined && luck(index) >= rule.chance) continue;
    const action = rule.do === 'answer' ? answer(memory, rules, rule) : MAKE[rule.do](memory, rule);
    if (action) return [rule, action];
  }
  return [{ when: [], do: 'answer' }, answer(memory, rules)];
}

/** Counts a reply, and cuts it where a provider would. */
function withinCap(whole: AssistantMessage, cap: number, count: CountTokens) {
  let room = cap;
  const fit = (text: string) => {
    const tokens = text === '' ? 0 : count(text);
    const share = room / tokens;
    room -= tokens;
    if (room >= 0) return text;
    return share > 0 ? clip(text, Math.floor(text.length * share) + 1).slice(0, -1) : '';
  };
  const reasoning = fit(whole.reasoning);
  const text = fit(whole.text);
  const calls = whole.calls.flatMap((call) =>
    fit(call.name) === call.name ? [{ ...call, input: fit(call.input) }] : [],
  );
  return { message: { ...whole, reasoning, text, calls }, output: cap - Math.max(0, room), cutOff: room < 0 };
}

function writeUp({ purpose, messages }: ModelRequest): AssistantMessage {
  const write = purpose === 'report' ? closingReport : summary;
  return { role: 'assistant', text: write(messages[0]?.text ?? ''), reasoning: '', calls: [] };
}

interface MockSettings {
  rules: MockRule[];
  /** Left out, it is drafted from the task. */
  plan?: PlanStep[];
  seed: number;
  count: CountTokens;
}

export function createMockModel({ rules, plan, seed, count }: MockSettings): ModelPort {
  let kept: Memory | undefined;

  function reply(memory: Memory, step: number): AssistantMessage {
    const [rule, action] = choose(rules, memory, (index) => draw(seed, 'rule', step, index));
    const { calls = [], text = '', gaveUp, lines = REASONING[rule.do] } = action;
    const line = lines[Math.floor(draw(seed, 'line', step) * lines.length)] ?? ['', ''];
    return {
      role: 'assistant',
      text,
      reasoning: (SPEAKING.includes(rule.do) ? undefined : rule.say) ?? spoken(line, memory.task.chinese),
      calls: calls.map(({ name, input }, index) => ({ id: `call_${step}_${index + 1}`, name, input })),
      ...(gaveUp && { gaveUp }),
    };
  }

  return {
    live: false,
    async call(request, { timeoutMs }): Promise<ModelOutcome> {
      const memory = request.purpose === 'step' ? remember(kept, request, plan) : undefined;
      kept = memory ?? kept;
      if (memory?.patterned) await loadPatternWriter();
      const whole = memory ? reply(memory, request.step) : writeUp(request);
      const { message, output, cutOff } = withinCap(whole, request.maxOutputTokens, count);
      const usage = { input: request.inputTokens, output };
      const ms = Math.round(500 + 700 * draw(seed, 'time', request.step) + Math.min(800, 8 * output));
      if (ms <= timeoutMs) return { kind: 'reply', message, cutOff, usage, ms };
      const failure = {
        cause: 'timeout',
        message: 'Time ran out before the model answered.',
        retryable: false,
      } as const;
      return { kind: 'failure', failure, accepted: true, usage, ms: timeoutMs };
    },
  };
}
