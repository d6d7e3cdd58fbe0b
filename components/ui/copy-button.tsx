import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { announce } from '@/lib/page/store/notices';
import { Button } from './button';

export function CopyButton({ text, what, small }: { text: string; what?: string; small?: boolean }) {
  const [copied, setCopied] = useState<string>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      announce('This browser would not copy it. Select the text and copy that.');
    }
  }
  return (
    <Button
      small={small}
      icon={copied === text ? Check : Copy}
      aria-live="polite"
      className="w-24 text-ink"
      onClick={copy}
    >
      {copied === text ? 'Copied' : 'Copy'}
      {what && <span className="sr-only"> {what}</span>}
    </Button>
  );
}
