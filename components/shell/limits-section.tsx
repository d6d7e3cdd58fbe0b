import { Download } from 'lucide-react';
import { download } from '@/lib/page/store/downloads';
import { engine } from '@/lib/page/store/engine';
import type { ScenarioInput } from '@/lib/scenario/schema';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Section } from '../ui/field';
import { Fold } from '../ui/fold';
import { useAsync } from '../ui/use-async';
import { ProxyCommand } from './proxy-command';

export function LimitsSection({ input }: { input: ScenarioInput }) {
  // A scenario with a problem has no limits to give, and the dialog says what the problem is.
  const { value: limits } = useAsync(() => engine().exportLimits(input), [input]);
  if (!limits) return null;
  const saveFile = () => download('guards.yaml', new Blob([limits.file], { type: 'application/yaml' }));
  return (
    <Section title="Put these limits on your own agent">
      <ProxyCommand />
      <div className="flex flex-wrap gap-2">
        <Button icon={Download} onClick={saveFile}>
          Export the limits
        </Button>
      </div>
      <Fold title="Show them as TypeScript">
        <div className="flex flex-col items-start gap-2">
          <CopyButton text={limits.code} what="the code" />
          <pre className="w-full rounded-lg bg-canvas p-3 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere">
            {limits.code}
          </pre>
        </div>
      </Fold>
    </Section>
  );
}
