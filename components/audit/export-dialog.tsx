import { Download } from 'lucide-react';
import { useState } from 'react';
import { ProxyCommand } from '@/components/shell/proxy-command';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog, DoneButton } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/field';
import { Segments } from '@/components/ui/segments';
import { Callout } from '@/components/ui/tones';
import { useAsync } from '@/components/ui/use-async';
import { auditor, useAudit } from '@/lib/page/store/audit';
import { download } from '@/lib/page/store/downloads';

const FORMS = [
  ['file', 'Any agent'],
  ['aiSdk', 'AI SDK'],
  ['code', 'TypeScript loop'],
] as const;

export function ExportDialog() {
  const limits = useAudit((state) => state.limits);
  const { value, error } = useAsync(() => auditor().exported(limits, useAudit.getState().pricedAs), [limits]);
  const [form, setForm] = useState<(typeof FORMS)[number][0]>('file');
  const text = value?.[form];
  const name = form === 'file' ? 'guards.yaml' : 'guards.ts';
  const footer = (
    <>
      {text && <CopyButton text={text} />}
      {text && (
        <Button icon={Download} onClick={() => download(name, new Blob([text], { type: 'text/plain' }))}>
          Download {name}
        </Button>
      )}
      <DoneButton />
    </>
  );
  return (
    <Dialog
      wide
      title="Put these limits on your agent"
      lead="Reins runs the same guards in front of your agent, or inside its code."
      footer={footer}
    >
      <div className="flex flex-col gap-3">
        <Segments label="Form" value={form} choices={FORMS} onChange={setForm} />
        {form === 'file' && <ProxyCommand />}
        <p className="text-muted">
          Guards that this audit did not try, such as approval, are written as off. Delete a line to switch one on.
        </p>
        {limits.budget?.on ? (
          <p className="text-muted">
            A live budget sets aside the most that the next call could cost, so it stops a little sooner than it does
            here.
          </p>
        ) : (
          <Callout tone="amber">
            Budget is off, so{' '}
            {form === 'file' ? 'the proxy uses its own, of $5' : 'these limits put no cap on what a run spends'}.
          </Callout>
        )}
        {error && <ErrorText>{error}</ErrorText>}
        {text && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the dialog scrolls, and must take the keyboard
          <pre tabIndex={0} className="rounded-lg bg-canvas p-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
            {text}
          </pre>
        )}
      </div>
    </Dialog>
  );
}
