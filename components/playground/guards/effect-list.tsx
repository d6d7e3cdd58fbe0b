import clsx from 'clsx';
import { useState } from 'react';
import { TextButton } from '@/components/ui/button';
import { SideEffectBadge } from '@/components/ui/side-effect';
import { useAsync } from '@/components/ui/use-async';
import { formatCount, plural } from '@/lib/core/format';
import { engine } from '@/lib/page/store/engine';
import type { EffectRow } from '@/lib/run/timeline-rows';

const PAGE = 10;

const DOUBTS: Partial<Record<EffectRow['outcome'], string>> = {
  timeout: 'The call timed out.',
  unknown: 'The outcome is unknown: it may or may not have happened.',
};

const DOUBT_IF_RESENT = 'The outcome is unknown: it may have run twice or more, or not at all.';

function Effect({ runId, effect }: { runId: string; effect: EffectRow }) {
  const { step, tool, sideEffect, input, outcome, resultAt, mayRepeat } = effect;
  const doubt = mayRepeat && outcome === 'unknown' ? DOUBT_IF_RESENT : DOUBTS[outcome];
  const changes = useAsync(() => engine().changes(runId, resultAt), [runId, resultAt]).value;
  return (
    <li className="flex flex-col gap-1 rounded-lg border px-2.5 py-2 text-xs wrap-anywhere">
      <p className="flex items-center gap-2">
        <code className="truncate font-semibold">{tool}</code>
        <span className="mr-auto shrink-0 text-muted">step {formatCount(step)}</span>
        <SideEffectBadge level={sideEffect} />
      </p>
      {changes?.length === 0 && <code className="line-clamp-3 text-muted">{input}</code>}
      {outcome !== 'ok' && <p className="text-amber">{doubt ?? 'The call reported an error.'}</p>}
      {changes?.map(({ path, verb, lines, more }) => (
        <div key={path}>
          <p className="text-muted">
            {verb} <code>{path}</code>
          </p>
          <pre className="mt-1 overflow-hidden rounded font-mono whitespace-pre-wrap">
            {lines.map(({ sign, text }, index) => (
              <span
                key={index}
                className={clsx('block px-1.5', sign === '+' ? 'bg-green-soft text-green' : 'bg-red-soft text-red')}
              >
                {sign} {text}
              </span>
            ))}
          </pre>
          {more > 0 && <p className="text-muted">…and {plural(more, 'more line')}</p>}
        </div>
      ))}
    </li>
  );
}

export default function EffectList({ runId, effects }: { runId: string; effects: readonly EffectRow[] }) {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <ol className="flex flex-col gap-1.5">
        {effects.slice(0, shown).map((effect) => (
          <Effect key={effect.resultAt} runId={runId} effect={effect} />
        ))}
      </ol>
      {effects.some(({ mayRepeat }) => mayRepeat) && (
        <p className="text-xs text-muted">
          An MCP call may have run twice if its server dropped the connection: browsers then send it again, and don't
          say so. <code>reins run</code> sends each call once.
        </p>
      )}
      {effects.length > shown && (
        <TextButton onClick={() => setShown(shown + PAGE * 5)}>
          Show more: {formatCount(effects.length - shown)} left
        </TextButton>
      )}
    </>
  );
}
