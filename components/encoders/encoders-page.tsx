'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useRef, useState, type ReactNode } from 'react';
import { call, useAction, useApi } from '@/lib/client/api';
import { encodersApi, type EncoderSetting } from '@/lib/contracts/encoders';
import { ENCODER_LABELS, type EncoderRole } from '@/lib/domain/encoders/encoder';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Count } from '../ui/controls';
import { Field } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';

const USES: Record<EncoderRole, string> = {
  bertScore: 'Compares difference reports word by word. Any BERT-like encoder will do.',
  sbert: 'Compares SpatialVQA’s answers as whole sentences. The benchmark’s authors use all-MiniLM-L6-v2.',
  bleurt:
    'Rates a difference report against its reference. It needs a checkpoint that gives one number for two texts.',
};

function EncoderForm({ setting }: { setting: EncoderSetting }): ReactNode {
  const { role } = setting;
  const [source, setSource] = useState(setting.source ?? setting.suggested ?? '');
  const [layer, setLayer] = useState(setting.layer);
  const cancel = useRef<AbortController>(null);
  const queries = useQueryClient();
  const choose = useMutation({
    mutationFn: () =>
      call(encodersApi.choose, { role, source, layer }, (cancel.current = new AbortController()).signal),
    onSettled: () => queries.invalidateQueries(),
  });
  useApi(encodersApi.list, {}, { refetchInterval: choose.isPending && 700 });
  const remove = useAction(encodersApi.remove);
  return (
    <form
      aria-label={ENCODER_LABELS[role]}
      className={clsx(CARD_CLASS, 'grid gap-3')}
      onSubmit={(event) => {
        event.preventDefault();
        choose.mutate();
      }}
    >
      <h3 className="flex items-center gap-3 font-semibold">
        {ENCODER_LABELS[role]}
        <Badge warn={setting.source === null}>
          {setting.source === null ? 'Not set up' : `Uses ${setting.source}`}
        </Badge>
      </h3>
      <p className="text-quiet">{USES[role]}</p>
      <div className="flex flex-wrap items-end gap-3 [&>:first-child]:min-w-72 [&>:first-child]:flex-1">
        <Field
          label="Repository or folder"
          value={source}
          required
          onChange={({ target }) => setSource(target.value)}
        />
        {role === 'bertScore' && (
          <Count label="Layer" value={layer} min={1} max={200} blank="The last" onChange={setLayer} />
        )}
        {choose.isPending ? (
          <Button key="cancel" onClick={() => cancel.current?.abort()}>
            Cancel
          </Button>
        ) : (
          <Button type="submit" tone="primary">
            Fetch and use
          </Button>
        )}
        {setting.source !== null && (
          <Button tone="quiet" disabled={remove.isPending} onClick={() => remove.mutate({ role })}>
            Stop using
          </Button>
        )}
      </div>
      {choose.isPending && <ProgressBar label="Fetching" fraction={setting.fraction ?? 0} />}
      <ErrorNotice error={choose.error?.name === 'AbortError' ? null : (choose.error ?? remove.error)} />
    </form>
  );
}

export function EncodersPage(): ReactNode {
  return (
    <PageFrame>
      <Section title="Text encoders">
        <Loaded query={useApi(encodersApi.list, {})}>
          {({ hub, encoders }) => (
            <>
              <p className="text-quiet max-w-4xl">
                These models run on this server, so no report leaves it. Name a repository of {hub}, which is
                fetched once and only when you ask, or the full path of a folder on the server that holds an
                ONNX export and its tokenizer.json. A run that was scored before gains the metric when it is
                scored again.
              </p>
              {encoders.map((setting) => (
                <EncoderForm key={setting.role} setting={setting} />
              ))}
            </>
          )}
        </Loaded>
      </Section>
    </PageFrame>
  );
}
