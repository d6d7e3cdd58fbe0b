import { Check as Tick, X } from 'lucide-react';
import type { Check } from '@/lib/run/expect';

export function Checks({ checks }: { checks: readonly Check[] }) {
  return (
    <ul className="flex flex-col gap-1 text-xs">
      {checks.map(({ ok, text }, index) => {
        const Icon = ok ? Tick : X;
        return (
          <li key={index} className="flex gap-1.5 wrap-anywhere">
            <Icon aria-hidden className={`size-4 shrink-0 ${ok ? 'text-green' : 'text-red'}`} />
            <span className={ok ? 'text-muted' : 'font-medium'}>
              <span className="sr-only">{ok ? 'Met: ' : 'Not met: '}</span>
              {text}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
