import { Play } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { ValueInput } from '@/components/forms/value-input';
import { Button } from '@/components/ui/button';
import { Field, Hint, Section } from '@/components/ui/field';
import { TextArea } from '@/components/ui/inputs';
import { LongText } from '@/components/ui/long-text';
import { Callout } from '@/components/ui/tones';
import { errorMessage } from '@/lib/core/errors';
import { formatDuration } from '@/lib/core/format';
import { asText, isJsonObject, type JsonObject } from '@/lib/core/json';
import { formatMegabytes } from '@/lib/core/limits';
import { type Path, valueAt, withValueAt } from '@/lib/core/paths';
import { currentDraft, edit } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { type Evaluation, SANDBOX_LIMITS, usesWorld } from '@/lib/tools/sandbox/job';
import type { ToolInput } from '@/lib/tools/schema';
import { useScratch } from './scratch';

const CodeEditor = lazy(() => import('./code-editor'));

const RULES = `Each call starts afresh in a sandbox: no network, no files, at most ${formatDuration(SANDBOX_LIMITS.ms)} and ${formatMegabytes(SANDBOX_LIMITS.memoryBytes)}. Esc, then Tab, leaves the editor.`;

function TrialArgument({ name, isText }: { name: string; isText: boolean }) {
  const value = useScratch(({ trial }) => (Object.hasOwn(trial, name) ? trial[name] : undefined));
  const set = (next: unknown) =>
    useScratch.setState(({ trial }) => ({ trial: withValueAt(trial, [name], next === '' ? undefined : next) }));
  return (
    <Field label={`Try with ${name}`} className="grow basis-48">
      {(control) =>
        isText ? (
          <TextArea code rows={1} value={asText(value ?? '')} onChange={set} {...control} />
        ) : (
          <ValueInput value={value} onChange={set} {...control} />
        )
      }
    </Field>
  );
}

function Result({ outcome, text, logs, changes }: Evaluation) {
  return (
    <>
      <Callout tone={outcome === 'ok' ? 'green' : 'red'}>
        <p className="text-xs font-semibold">
          {outcome === 'ok' ? 'The model would read' : 'The call would fail with'}
        </p>
        <LongText page={2000} text={text} />
      </Callout>
      {changes && (
        <Callout tone="amber">
          <p className="text-xs font-semibold">In a run, the world would now have</p>
          <LongText
            page={2000}
            text={changes.map(({ path, after = '(deleted)' }) => `${path}: ${asText(after)}`).join('\n')}
          />
        </Callout>
      )}
      {logs.length > 0 && (
        <Callout tone="grey">
          <p className="text-xs font-semibold">Logged, for you alone</p>
          <LongText page={2000} text={logs.join('\n')} />
        </Callout>
      )}
    </>
  );
}

function TryIt({ code, parameters }: { code: string; parameters: unknown }) {
  const [result, setResult] = useState<Evaluation | 'running'>();
  const properties = valueAt(parameters, ['properties']);
  const schemas = isJsonObject(properties) ? Object.entries(properties) : [];

  async function tryIt(): Promise<void> {
    const typed = Object.entries(useScratch.getState().trial);
    const given: JsonObject = Object.fromEntries(typed.filter(([name]) => schemas.some(([known]) => known === name)));
    const world = usesWorld(code) ? (currentDraft().input.world ?? {}) : undefined;
    setResult('running');
    const failed = (error: unknown): Evaluation => ({ outcome: 'error', text: errorMessage(error), logs: [] });
    setResult(await engine().tryCode({ code, arguments: given, world }).catch(failed));
  }

  const isRunning = result === 'running';
  return (
    <>
      <div className="mt-1 flex flex-wrap items-end gap-2">
        {schemas.map(([name, schema]) => (
          <TrialArgument key={name} name={name} isText={valueAt(schema, ['type']) === 'string'} />
        ))}
        <Button icon={Play} className="min-w-24" aria-disabled={isRunning} onClick={() => isRunning || tryIt()}>
          {isRunning ? 'Running…' : 'Try it'}
        </Button>
      </div>
      <div role="status" className="flex flex-col gap-1.5">
        {result && !isRunning && <Result {...result} />}
      </div>
    </>
  );
}

export function CodeForm({ tool: { code = '', parameters }, path }: { tool: ToolInput; path: Path }) {
  return (
    <Section title="JavaScript" aside="really runs">
      <div className="h-56 overflow-hidden rounded-lg border border-edge/55">
        <Suspense fallback={<p className="p-3 text-muted">Loading the editor…</p>}>
          <CodeEditor code={code} onChange={(next) => edit([...path, 'code'], next)} />
        </Suspense>
      </div>
      <Hint text={RULES} />
      <TryIt code={code} parameters={parameters} />
    </Section>
  );
}
