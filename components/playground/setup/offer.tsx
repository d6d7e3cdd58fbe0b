import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { SideEffectBadge } from '@/components/ui/side-effect';
import type { ToolInput } from '@/lib/tools/schema';

interface OfferProps {
  tool: ToolInput;
  attached: boolean;
  disabled?: boolean;
  onAttach(): void;
  children?: ReactNode;
}

export function Offer({ tool, attached, disabled, onAttach, children }: OfferProps) {
  return (
    <li className="flex items-center gap-3 py-1.5">
      <div className="min-w-0 grow text-xs wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2">
          <code className="font-semibold">{tool.name}</code>
          <SideEffectBadge level={tool.sideEffect ?? 'destructive'} />
        </p>
        <p className="line-clamp-2 text-muted">{tool.description}</p>
        {children}
      </div>
      <Button small aria-label={`Attach ${tool.name}`} disabled={attached || disabled} onClick={onAttach}>
        {attached ? 'Attached' : 'Attach'}
      </Button>
    </li>
  );
}
