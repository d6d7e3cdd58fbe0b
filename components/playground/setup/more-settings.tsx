import { TextButton } from '@/components/ui/button';
import { type Dialog, openDialog } from '@/lib/page/store/page';

const PARTS: [Dialog, title: string, aside: string][] = [
  [{ is: 'team', part: 'agents' }, 'Sub-agents', 'helpers that it calls'],
  [{ is: 'team', part: 'stages' }, 'Stages', 'split a long task'],
  [{ is: 'part', path: ['mainTools'] }, "The main agent's tools", 'all, or some'],
  [{ is: 'part', path: ['world'] }, 'The simulated world', 'records and files'],
  [{ is: 'part', path: ['responses'] }, 'Fixed tool results', 'tried first'],
  [{ is: 'part', path: ['user'] }, 'A user who replies', 'scripted or simulated'],
  [{ is: 'part', path: ['supportModel'] }, 'The support model', 'plays users, judges'],
  [{ is: 'part', path: ['expect'] }, 'What a good run looks like', 'checks'],
  [{ is: 'part', path: ['closingReport'] }, 'The closing report', 'who writes it'],
];

export default function MoreSettings() {
  return PARTS.map(([dialog, title, aside]) => (
    <p key={title} className="flex items-center justify-between gap-2">
      <TextButton onClick={() => openDialog(dialog.is === 'part' ? { ...dialog, title } : dialog)}>{title}</TextButton>
      <span className="text-xs text-muted">{aside}</span>
    </p>
  ));
}
