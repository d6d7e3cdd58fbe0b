import { FileUp, Lock, Sparkles } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { TextArea } from '@/components/ui/inputs';
import { addPasted, addSample, setPasted, useAudit } from '@/lib/page/store/audit';
import { chooseFolder, chooseLogs, LogMessages, Reading } from './logs';

export function Welcome() {
  const pasted = useAudit((state) => state.pasted);
  const isReading = useAudit(({ reading }) => reading !== undefined);
  const [isSampling, setSampling] = useState(false);
  function sample(): void {
    setSampling(true);
    void addSample().finally(() => setSampling(false));
  }
  return (
    <div className="mx-auto flex max-w-2xl flex-col gap-5 px-4 py-8 sm:py-14">
      <div className="flex flex-col gap-2">
        <h2 className="text-2xl font-bold text-balance tracking-tight">Find the limits for your own agent</h2>
        <p className="text-base text-pretty text-muted">
          Drop in your agent's logs. Reins shows where the money went, finds the runs that got stuck, and lets you try
          limits on them: what each would have saved, and whether it cuts a good run short.
        </p>
      </div>
      <div className="flex flex-col items-center gap-3 rounded-xl border-2 border-dashed border-edge/55 bg-panel px-4 py-9 text-center">
        <div className="flex min-h-27 w-full flex-col items-center justify-center gap-3">
          {isReading ? (
            <div className="w-full max-w-md text-left">
              <Reading />
            </div>
          ) : (
            <>
              <FileUp aria-hidden className="size-7 text-muted" />
              <p className="text-base font-semibold">Drop log files or a folder here</p>
              <div className="flex flex-wrap justify-center gap-2">
                <Button look="primary" onClick={chooseLogs}>
                  Choose files
                </Button>
                <Button onClick={chooseFolder}>Choose a folder</Button>
                <Button icon={Sparkles} disabled={isSampling} onClick={sample}>
                  {isSampling ? 'Running the mock…' : 'Try a sample log'}
                </Button>
              </div>
            </>
          )}
        </div>
        <p className="text-muted">
          <Lock aria-hidden className="mr-1 inline size-3.5 align-[-2px]" />
          Nothing is uploaded. Logs stay in this browser until you remove them.
        </p>
      </div>
      <LogMessages />
      <div className="flex flex-col items-start gap-2">
        <Field label="Or paste a log" className="w-full">
          {(control) => <TextArea code value={pasted} onChange={setPasted} className="min-h-16" {...control} />}
        </Field>
        {pasted.trim() && <Button onClick={addPasted}>Audit this log</Button>}
      </div>
      <p className="text-xs text-pretty text-muted">
        Reads OpenAI, Anthropic, Gemini, AI SDK and LangChain messages; OpenTelemetry, LangSmith, Langfuse and OpenAI
        Agents traces; Claude Code, Codex, Gemini CLI and OpenCode sessions; ATIF, SWE-agent, OpenHands, Inspect and
        τ²-bench runs; and Reins's own logs. Packed or not, up to 200&nbsp;MB each.
      </p>
    </div>
  );
}
