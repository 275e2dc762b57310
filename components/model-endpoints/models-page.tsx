'use client';

import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { modelEndpointsApi, type ModelEndpoint } from '@/lib/contracts/model-endpoints';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { CARD_CLASS, Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { EndpointForm } from './endpoint-form';

function EndpointCard({ endpoint }: { endpoint: ModelEndpoint }): ReactNode {
  const { id: endpointId, name, url, model, hasKey, takesImages, concurrency, timeoutSeconds } = endpoint;
  const [dialog, setDialog] = useState<'change' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const test = useAction(modelEndpointsApi.test);
  const remove = useAction(modelEndpointsApi.remove);
  return (
    <section aria-label={name} className={clsx(CARD_CLASS, 'grid gap-2')}>
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="written font-semibold">{name}</h3>
        {hasKey && <Badge>Key stored</Badge>}
        {endpoint.studyIds.length > 0 && <Badge>Only some studies</Badge>}
        {takesImages && <Badge>Takes images</Badge>}
        <Button
          small
          className="ml-auto"
          disabled={test.isPending}
          onClick={() => test.mutate({ endpointId })}
        >
          {test.isPending ? 'Testing…' : 'Test'}
        </Button>
        <Button small onClick={() => setDialog('change')}>
          Change
        </Button>
        <Button small onClick={() => setDialog('remove')}>
          Remove
        </Button>
      </div>
      <p className="text-quiet written">
        {model} at {url} · {count(concurrency, 'call')} at once, each within {timeoutSeconds} s
      </p>
      {test.data &&
        (test.data.error ? (
          <Notice tone="bad">{test.data.error}</Notice>
        ) : (
          <p role="status" className="text-good">
            It gave a valid reply in {(test.data.elapsedMs / 1000).toFixed(1)} s.
          </p>
        ))}
      <ErrorNotice error={test.error} />
      <Dialog title="Change the endpoint" open={dialog === 'change'} onClose={close}>
        <EndpointForm
          endpoint={endpoint}
          onDone={() => {
            test.reset();
            close();
          }}
        />
      </Dialog>
      <Dialog title="Remove the endpoint?" open={dialog === 'remove'} onClose={close}>
        <p className="written">
          Jobs that are using {name} stop. What it has made stays, and still names its model.
        </p>
        <ErrorNotice error={remove.error} />
        <Button tone="primary" disabled={remove.isPending} onClick={() => remove.mutate({ endpointId })}>
          Remove endpoint
        </Button>
      </Dialog>
    </section>
  );
}

export function ModelsPage(): ReactNode {
  const [isAdding, setAdding] = useState(false);
  return (
    <PageFrame>
      <h1 className="text-xl font-semibold">Language models</h1>
      <Loaded query={useApi(modelEndpointsApi.list, {})}>
        {({ endpoints }) => (
          <Section
            title="Endpoints"
            action={<Button onClick={() => setAdding(true)}>Add an endpoint</Button>}
          >
            <Notice tone="warn">
              A study’s PI can send its reports, and slices of its scans, to any endpoint that is not kept for
              other studies. Add only servers that may receive patients’ data.
            </Notice>
            {endpoints.length === 0 && (
              <Empty>
                There is none, so all text is handled by the built-in rules, on this server. Any
                OpenAI-compatible server will do: vLLM, Ollama, llama.cpp or a hosted one.
              </Empty>
            )}
            {endpoints.map((endpoint) => (
              <EndpointCard key={endpoint.id} endpoint={endpoint} />
            ))}
          </Section>
        )}
      </Loaded>
      <Dialog title="Add an endpoint" open={isAdding} onClose={() => setAdding(false)}>
        <EndpointForm onDone={() => setAdding(false)} />
      </Dialog>
    </PageFrame>
  );
}
