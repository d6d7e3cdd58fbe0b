import clsx from 'clsx';
import { Dices, Pause, Play, RotateCcw, Square, StepForward } from 'lucide-react';
import { Button, IconButton } from '@/components/ui/button';
import { NumberInput, Select } from '@/components/ui/inputs';
import { LockMark } from '@/components/ui/lock';
import { edit, useDraft, useLocked } from '@/lib/page/store/draft';
import { useIsFirstLook } from '@/lib/page/store/page';
import { advance, allows, pause, reset, SPEEDS, type Speed, setSpeed, stop, useRun } from '@/lib/page/store/run';
import { usesRealModel } from '@/lib/scenario/real-parts';

const QUIET_BOX = 'h-8 rounded-lg pl-2 text-muted hover:bg-sunken';

/** The seed field. In a narrow pane it is hidden during a run, to make room for the run's controls. */
function Seed({ hasRun }: { hasRun: boolean }) {
  const seed = useDraft(({ draft }) => draft?.input.seed);
  if (useLocked(['seed']))
    return (
      <span className="flex items-center gap-1 px-1 text-muted @max-2xl:hidden">
        seed {seed ?? 1} <LockMark />
      </span>
    );
  return (
    <span data-seed className={clsx('flex items-center text-muted', hasRun && '@max-[33rem]:hidden')}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: NumberInput is an input */}
      <label className="flex items-center" title="One seed gives one run">
        seed
        <NumberInput
          value={seed}
          placeholder="1"
          onChange={(next) => edit(['seed'], next)}
          className="ml-0.5 field-sizing-content max-w-20 min-w-7! border-transparent! bg-transparent! px-1! hover:border-line!"
        />
      </label>
      <IconButton
        small
        label="Pick a new seed"
        icon={Dices}
        onClick={() => edit(['seed'], ((seed ?? 1) + 1 + Math.floor(Math.random() * 998)) % 1000)}
      />
    </span>
  );
}

export function Toolbar() {
  const hasRun = useRun(({ summary }) => !!summary);
  const status = useRun((state) => state.status);
  const speed = useRun((state) => state.speed);
  const isReal = useDraft(({ draft }) => !!draft && usesRealModel(draft.input));
  const isFirstLook = useIsFirstLook();
  const isUnderWay = allows(status, 'stop');
  const isBusy = !allows(status, 'start') && !allows(status, 'continue');
  return (
    <>
      {allows(status, 'pause') ? (
        <Button look="primary" icon={Pause} className="w-24" onClick={pause}>
          Pause
        </Button>
      ) : (
        <Button
          look="primary"
          icon={Play}
          className="w-24 @max-md:px-0"
          aria-disabled={isBusy}
          onClick={() => advance()}
        >
          {status === 'starting' ? 'Loading…' : isUnderWay ? 'Continue' : 'Run'}
        </Button>
      )}
      <Button
        icon={StepForward}
        title="Step"
        className="@max-md:px-0"
        aria-disabled={isBusy}
        onClick={() => advance(1)}
      >
        <span className="@max-md:sr-only">Step</span>
      </Button>
      {/* Stop keeps its place, or Reset would slide under a click that came as the run ended. */}
      {hasRun && (
        <>
          <Button
            icon={Square}
            title="Stop"
            disabled={!isUnderWay}
            className="*:fill-current @max-2xl:px-0"
            onClick={stop}
          >
            <span className="@max-2xl:sr-only">Stop</span>
          </Button>
          <IconButton look="plain" label="Reset" icon={RotateCcw} onClick={reset} />
        </>
      )}
      {!isReal && (
        <Select
          aria-label="Speed"
          look={`${QUIET_BOX} field-sizing-content`}
          choices={Object.keys(SPEEDS)}
          value={speed}
          onChange={(next) => setSpeed(next as Speed)}
        />
      )}
      {!isFirstLook && <Seed hasRun={hasRun} />}
    </>
  );
}
