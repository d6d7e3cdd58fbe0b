import clsx from 'clsx';
import { proxy } from 'comlink';
import { useId, useState } from 'react';
import { Button, FileButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText, Field } from '@/components/ui/field';
import { type Choice, Select, TextArea, TextInput } from '@/components/ui/inputs';
import { useAsync } from '@/components/ui/use-async';
import { errorMessage } from '@/lib/core/errors';
import { plural } from '@/lib/core/format';
import { MEGABYTE } from '@/lib/core/limits';
import { BUNDLED_TOKENIZERS, FILE_PREFIX, isBundledTokenizer, SUGGESTED_TOKENIZERS } from '@/lib/cost/tokenizer-names';
import { database } from '@/lib/page/storage/database';
import { currentDraft, edit, useDraft } from '@/lib/page/store/draft';
import { engine } from '@/lib/page/store/engine';

const SHADES = ['bg-blue-soft', 'bg-amber-soft', 'bg-green-soft', 'bg-pink-soft', 'bg-violet-soft'];

const choose = (name: string) => edit(['model', 'tokenizer'], name || undefined);

function AddVocabulary({ wanted }: { wanted: string }) {
  const [name, setName] = useState(wanted.startsWith(FILE_PREFIX) ? '' : wanted);
  const [progress, setProgress] = useState<{ loaded: number; total?: number }>();
  const [error, setError] = useState<string>();
  const listId = useId();

  async function add(load: () => Promise<string>): Promise<void> {
    setError(undefined);
    setProgress({ loaded: 0 });
    try {
      choose(await load());
    } catch (cause) {
      if (!(cause instanceof Error && cause.name === 'AbortError')) setError(errorMessage(cause));
    }
    setProgress(undefined);
  }

  // Progress messages can arrive after the download has ended, and are then ignored.
  const report = (next: NonNullable<typeof progress>) => setProgress((current) => current && next);
  return (
    <Field
      label="Add an open-weight tokenizer"
      hint="By its Hugging Face name, or from a file. It is kept in this browser."
    >
      {(control) => (
        <div className="flex flex-wrap items-center gap-2">
          <TextInput
            className="grow basis-48"
            list={listId}
            placeholder={SUGGESTED_TOKENIZERS[0]}
            value={name}
            onChange={setName}
            {...control}
          />
          <datalist id={listId}>
            {SUGGESTED_TOKENIZERS.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
          {progress ? (
            <>
              <Button onClick={() => engine().cancelDownload()}>Cancel</Button>
              <progress
                aria-label="Loading the tokenizer"
                className="w-full accent-blue"
                value={progress.total && progress.loaded / progress.total}
              />
              <span className="text-xs text-muted">{(progress.loaded / MEGABYTE).toFixed(1)} MB so far</span>
            </>
          ) : (
            <>
              <Button
                disabled={!name.trim()}
                onClick={() => add(() => engine().downloadVocabulary(name.trim(), proxy(report)))}
              >
                Download
              </Button>
              <FileButton accept=".json" onFile={(file) => add(() => engine().addVocabulary(file))}>
                Choose a tokenizer.json
              </FileButton>
            </>
          )}
          {error && <ErrorText>{error}</ErrorText>}
        </div>
      )}
    </Field>
  );
}

function Pieces({ tokenizer }: { tokenizer: string }) {
  const [text, setText] = useState(currentDraft().input.task);
  const { value } = useAsync(() => engine().tokenize(tokenizer, text), [tokenizer, text]);
  return (
    <div className="flex flex-col gap-2">
      <Field label="See any text as tokens" aside={value && plural(value.count, 'token')}>
        {(control) => <TextArea value={text} onChange={setText} {...control} />}
      </Field>
      <p className="font-mono text-xs/6 whitespace-pre-wrap wrap-anywhere">
        {value?.pieces.map((piece, index) => (
          <span
            key={index}
            title={piece ? undefined : 'Part of the next character'}
            className={clsx('rounded-xs py-0.5', SHADES[index % SHADES.length])}
          >
            {piece || '·'}
          </span>
        ))}
        {value && value.count > value.pieces.length && '…'}
      </p>
    </div>
  );
}

export function TokenizerDialog() {
  const chosen = useDraft(({ draft }) => draft?.input.model?.tokenizer ?? '');
  const inspection = useDraft((state) => state.inspection);
  const stored = useAsync(async () => (await database()).getAllKeys('vocabularies'), [inspection]).value ?? [];
  const others = new Set([...stored, ...(chosen && !isBundledTokenizer(chosen) ? [chosen] : [])]);
  const choices: Choice[] = [['', 'The bundled one nearest to the model'], ...BUNDLED_TOKENIZERS, ...others];
  const isMissing = inspection?.needsVocabulary;
  return (
    <Dialog title="Tokenizer" lead="It turns text into tokens, which is what a model bills for.">
      <Field label="Count with" error={isMissing ? `${chosen} is not in this browser yet. Add it below.` : undefined}>
        {(control) => <Select choices={choices} value={chosen} onChange={choose} {...control} />}
      </Field>
      <AddVocabulary wanted={isMissing ? chosen : ''} />
      {inspection?.tokenizer && !isMissing && <Pieces tokenizer={inspection.tokenizer} />}
    </Dialog>
  );
}
