import type { Dialog } from '@/lib/page/store/page';
import { ExportDialog } from '../audit/export-dialog';
import { CompareDialog } from '../compare/compare-dialog';
import { PartDialog } from '../forms/part-dialog';
import { FirstLoopDialog } from '../lessons/first-loop-dialog';
import { LessonDialog } from '../lessons/lesson-dialog';
import { LintDialog } from '../lint/lint-dialog';
import { SpendDialog } from '../playground/cost/spend-dialog';
import { TokenizerDialog } from '../playground/cost/tokenizer-dialog';
import { GuardDialog } from '../playground/guards/guard-dialog';
import { ConfirmLiveDialog } from '../playground/model/confirm-live-dialog';
import { GetModelsDialog } from '../playground/model/get-model';
import { ModelDialog } from '../playground/model/model-dialog';
import { SupportDialog } from '../playground/model/support-dialog';
import { SeenDialog } from '../playground/run/context-view';
import { TextDialog } from '../playground/run/log-tab';
import { AttachDialog } from '../playground/setup/attach-dialog';
import { TeamDialog } from '../playground/setup/team-dialog';
import { ToolDialog } from '../playground/setup/tool-dialog';
import { ReadinessDialog } from '../readiness/readiness-dialog';
import { TuneDialog } from '../tune/tune-dialog';
import { LibraryDialog } from './library-dialog';
import { ShareDialog } from './share-dialog';

export default function OpenDialog({ dialog }: { dialog: Dialog }) {
  switch (dialog.is) {
    case 'model':
      return <ModelDialog {...dialog} />;
    case 'tool':
      return <ToolDialog {...dialog} />;
    case 'attach':
      return <AttachDialog />;
    case 'guard':
      return <GuardDialog {...dialog} />;
    case 'part':
      return dialog.path[0] === 'supportModel' ? <SupportDialog /> : <PartDialog {...dialog} />;
    case 'team':
      return <TeamDialog {...dialog} />;
    case 'lesson':
      return <LessonDialog {...dialog} />;
    case 'first-loop':
      return <FirstLoopDialog />;
    case 'readiness':
      return <ReadinessDialog />;
    case 'lint':
      return <LintDialog {...dialog} />;
    case 'compare':
      return <CompareDialog {...dialog} />;
    case 'tokenizer':
      return <TokenizerDialog />;
    case 'share':
      return <ShareDialog />;
    case 'library':
      return <LibraryDialog />;
    case 'export-limits':
      return <ExportDialog />;
    case 'spend':
      return <SpendDialog />;
    case 'confirm-live':
      return <ConfirmLiveDialog {...dialog} />;
    case 'get-models':
      return <GetModelsDialog {...dialog} />;
    case 'tune':
      return <TuneDialog {...dialog} />;
    case 'seen':
      return <SeenDialog {...dialog} />;
    case 'text':
      return <TextDialog {...dialog} />;
  }
}
