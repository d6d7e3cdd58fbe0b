import { ArrowRight, ClipboardPaste } from 'lucide-react';
import { GIVE_UP } from '@/lib/core/tool';
import { openBlank } from '@/lib/page/store/documents';
import { currentDraft, edit, useDraft } from '@/lib/page/store/draft';
import { tryOrReport } from '@/lib/page/store/notices';
import { useTune } from '@/lib/page/store/tune';
import type { Variant } from '@/lib/scenario/experiment-schema';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { toolsOf } from '../playground/setup/tool-entry';
import { Button } from '../ui/button';
import { startVariant } from './variant-list';

interface Starter {
  name: string;
  question: string;
  set: NonNullable<Variant['set']>;
}

const EVIDENCE = 'Give evidence for each claim. If the task cannot be done, stop and say what is missing.';

function startersFor(input: ScenarioInput): Starter[] {
  const tools = toolsOf(input);
  const own = tools.find(({ builtIn }) => !builtIn);
  const starters: (Starter | false | undefined)[] = [
    !tools.some(({ name }) => name === GIVE_UP.name) && {
      name: 'can give up',
      question: 'Does it do better if it can give up?',
      set: { [`tools.${GIVE_UP.name}`]: GIVE_UP.name },
    },
    {
      name: 'asks for evidence',
      question: 'Does a prompt that asks for evidence help?',
      set: { system: [input.system, EVIDENCE].filter(Boolean).join('\n') },
    },
    own && {
      name: 'reworded',
      question: `Does my own wording of ${own.name} help?`,
      set: { [`tools.${own.name}.description`]: own.description ?? '' },
    },
  ];
  return starters.flatMap((starter) => starter || []);
}

function begin({ name, set }: Starter): void {
  const { cases, expect, task } = currentDraft().input;
  startVariant(name, set);
  // With no expectations yet, giving up passes as well as answering.
  if (!cases?.length && !expect) edit(['cases'], [{ task, expect: { status: ['answered', 'gave-up'] } }]);
  useTune.setState({ pane: 'design', part: 'variants' });
}

function FirstSteps() {
  return (
    <ol className="flex list-decimal flex-col gap-1.5 pl-5">
      <li>
        Paste your system prompt. <strong>Attach a tool</strong> takes the tool JSON of OpenAI, Anthropic or MCP.
      </li>
      <li>Add cases, or paste them from a spreadsheet: each a task, and the tool that it calls for.</li>
      <li>Add a variant, and change in it the words that you want to test.</li>
      <li>Choose a model, and run it. You see the most that it can cost first.</li>
    </ol>
  );
}

export function Welcome() {
  const input = useDraft(({ draft }) => draft?.input);
  const isExample = useDraft(({ draft }) => draft?.lesson !== undefined);
  if (!input) return null;
  const isReady = input.variants?.some(({ set = {} }) => Object.keys(set).length > 0);
  const hasStarters = !isReady && !!(input.system || input.tools?.length);
  return (
    <div className="mx-auto flex w-full max-w-lg flex-col gap-3 py-[8vh]">
      <h2 className="text-2xl font-bold tracking-tight">
        {isReady ? 'Ready to compare' : 'Which wording really works?'}
      </h2>
      <p className="text-base text-muted">
        Tune runs each variant of this scenario on the same cases, many times. Then it says which did best, and whether
        that could be chance.{hasStarters && ' Start from a question:'}
      </p>
      {!isReady && !hasStarters && <FirstSteps />}
      {isReady && (
        <p>
          Adjust the variants and cases if you like, then press <strong>Run the experiment</strong>.
        </p>
      )}
      {hasStarters && (
        <ul aria-label="Questions to start from" className="flex flex-col gap-2">
          {startersFor(input).map((starter) => (
            <li key={starter.name}>
              <button
                type="button"
                onClick={() => begin(starter)}
                className="flex w-full items-center justify-between gap-3 rounded-lg border bg-panel px-4 py-3 text-left font-medium wrap-anywhere hover:border-edge"
              >
                {starter.question}
                <ArrowRight aria-hidden className="size-4 shrink-0 text-blue" />
              </button>
            </li>
          ))}
        </ul>
      )}
      {isExample && !isReady && (
        <div className="mt-3 flex flex-wrap items-center justify-between gap-2 border-t pt-4 text-muted">
          This scenario is an example.
          <Button icon={ClipboardPaste} className="text-ink" onClick={() => tryOrReport(openBlank)}>
            Use your own prompt and tools
          </Button>
        </div>
      )}
    </div>
  );
}
