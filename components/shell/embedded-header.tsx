import { ExternalLink } from 'lucide-react';
import type { Draft } from '@/lib/page/storage/database';
import { useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';
import { CONTINUE, linkToWork } from '@/lib/page/store/lessons/links';
import { useAsync } from '../ui/use-async';
import { BAR } from './header';
import { useScenarioName } from './scenario-menu';

/** The part of an address that opens what is in the frame, with the changes made there. */
async function addressOf(draft: Draft | undefined): Promise<string> {
  if (draft?.attempt) return `?${CONTINUE}#${await linkToWork({ ...draft, attempt: draft.attempt })}`;
  return draft?.edited ? `#${await engine().linkTo(draft)}` : location.hash;
}

export default function EmbeddedHeader() {
  const draft = useDraft((state) => state.draft);
  const name = useScenarioName();
  const { value: address, error } = useAsync(() => addressOf(draft), [draft?.input, draft?.attempt]);
  return (
    <header className={`${BAR} h-10`}>
      <h1 className="mr-auto truncate font-semibold">{draft?.attempt?.assignment?.title ?? name}</h1>
      {draft?.attempt && <p className="shrink-0 text-xs text-muted">Not saved here.</p>}
      <a
        href={address === undefined ? undefined : location.pathname + address}
        title={error}
        target="_blank"
        rel="noreferrer"
        className="flex min-h-6 shrink-0 items-center gap-1 text-xs text-muted [[href]]:text-blue [[href]]:hover:underline"
      >
        Open in Reins <ExternalLink aria-hidden className="size-3" />
      </a>
    </header>
  );
}
