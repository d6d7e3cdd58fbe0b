import { ProblemText } from '@/components/forms/problem-text';
import { Button, TextButton } from '@/components/ui/button';
import { Callout } from '@/components/ui/tones';
import { clip, formatList, formatUsd, plural } from '@/lib/core/format';
import type { Path } from '@/lib/core/paths';
import { currentDraft } from '@/lib/page/store/draft';
import { type Dialog, openDialog } from '@/lib/page/store/page';
import type { Inspection } from '@/lib/page/worker/protocol';
import type { Problem } from '@/lib/scenario/validation/problems';
import { ONLY_ON_COMMAND_LINE } from '@/lib/tools/mcp/program';
import { guardTitle } from '../guards/guard-words';
import { NoResults } from '../setup/no-results';
import { toolsOf } from '../setup/tool-entry';

const MOST_PROBLEMS = 3;

function worstCase({ budgetUsd, price, firstCallUsd, model, hosts, support }: NonNullable<Inspection['live']>): string {
  const models = [model && `a real model at ${hosts.join(', ')}`, support && `a support model at ${support.host}`];
  const real = `This runs ${models.filter(Boolean).join(', and ')}.`;
  const prices = [...(model ? [price] : []), ...(support ? [support.price] : [])];
  if (prices.every((each) => each?.input === 0 && each.output === 0)) return `${real} It is marked as free.`;
  if (budgetUsd === null) return `${real} No budget is on, so nothing caps what it can cost.`;
  const first =
    firstCallUsd === undefined || !model
      ? ''
      : `, and its first call at most ${formatUsd(Math.min(firstCallUsd, budgetUsd))}`;
  return `${real} At worst it costs ${formatUsd(budgetUsd)}, the budget${first}.`;
}

function realToolsNote({ tools }: NonNullable<Inspection['live']>): string {
  if (tools.some(({ command }) => command)) return `It has a stdio MCP server. ${ONLY_ON_COMMAND_LINE}`;
  const places = new Set(tools.map(({ server }) => (server ? `at ${new URL(server).origin}` : 'in a sandbox')));
  return `${plural(tools.length, 'tool')} will really run, ${formatList([...places])}.`;
}

/** The dialog in which the value at a path is set, and what that part of the scenario is called. */
function formFor([part, key]: Path): [name: string, Dialog] | undefined {
  if (part === 'model') return ['the model', { is: 'model' }];
  if (part === 'guards' && typeof key === 'string') return [guardTitle(key), { is: 'guard', id: key }];
  if (part === 'tools' && typeof key === 'number')
    return [toolsOf(currentDraft().input)[key]?.name || 'the tool', { is: 'tool', index: key }];
  if (part === 'agents' || part === 'stages')
    return [part === 'agents' ? 'the sub-agents' : 'the stages', { is: 'team', part }];
  if (part === 'expect' || part === 'world' || part === 'mainTools') return ['it', { is: 'part', path: [part] }];
}

function Problems({ problems }: { problems: Problem[] }) {
  const forms = new Map(problems.map(({ path }) => formFor(path)).filter((form) => form !== undefined));
  return (
    <Callout tone="red">
      <strong className="font-semibold">This scenario cannot run yet.</strong>
      <p className="whitespace-pre-line">
        <ProblemText problems={problems} />
      </p>
      <div className="mt-1.5 flex flex-wrap gap-1.5 text-ink empty:hidden">
        {[...forms].map(([name, dialog]) => (
          <Button key={name} small onClick={() => openDialog(dialog)}>
            Fix {clip(name, 30)}
          </Button>
        ))}
      </div>
    </Callout>
  );
}

export default function WarningList({ inspection }: { inspection: Inspection }) {
  const { problems, needsVocabulary, tokenizer, price, live, findings = [] } = inspection;
  const resultless = findings.flatMap(({ rule, tool }) => (rule === 'no-result' && tool ? tool.name : []));
  const hasPrice = !!(live?.model ? price : live?.support);
  return (
    <>
      {problems.length > 0 && <Problems problems={problems.slice(0, MOST_PROBLEMS)} />}
      {needsVocabulary && (
        <Callout tone="amber">
          The tokenizer {tokenizer} is not in this browser yet.{' '}
          <TextButton onClick={() => openDialog({ is: 'tokenizer' })}>Get it, or choose another</TextButton>
        </Callout>
      )}
      {price === null && (
        <Callout tone="amber">
          No price is known for this model, so its cost cannot be counted.{' '}
          <TextButton onClick={() => openDialog({ is: 'model' })}>Enter a price</TextButton>
        </Callout>
      )}
      <NoResults names={resultless} />
      {live && (hasPrice || live.tools.length > 0) && (
        <Callout tone={hasPrice && live.budgetUsd === null ? 'amber' : 'blue'} className="text-xs">
          {hasPrice && worstCase(live)} {live.tools.length > 0 && realToolsNote(live)}
        </Callout>
      )}
    </>
  );
}
