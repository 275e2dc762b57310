'use client';

import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { modelsApi, type InstalledModel } from '@/lib/contracts/models';
import { PageFrame } from '../shell/page-frame';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { ModelCard, packageSize } from './model-card';

function Package({ model: { id, manifest } }: { model: InstalledModel }): ReactNode {
  const remove = useAction(modelsApi.remove);
  return (
    <section aria-label={manifest.name} className={clsx(CARD_CLASS, 'grid gap-3')}>
      <div className="flex items-center gap-3">
        <h3 className="written font-semibold">{manifest.name}</h3>
        <p className="text-quiet flex-1">
          {packageSize(manifest)}, {manifest.weightBits}-bit weights
        </p>
        <Button small tone="quiet" disabled={remove.isPending} onClick={() => remove.mutate({ modelId: id })}>
          Remove
        </Button>
      </div>
      <ErrorNotice error={remove.error} />
      <ModelCard manifest={{ ...manifest, sha256: id }} open={false} />
    </section>
  );
}

export function ModelsPage(): ReactNode {
  const [folder, setFolder] = useState('');
  const add = useAction(modelsApi.add, () => setFolder(''));
  return (
    <PageFrame>
      <Section title="DeltaMed packages">
        <p className="text-quiet max-w-4xl">
          The compact model is built in. A package holds the paper’s report-writing model, trained on your own
          release. Once it is added, physicians can run it in their browsers wherever a study allows DeltaMed.
        </p>
        <form
          className="flex items-end gap-3 [&>:first-child]:flex-1"
          onSubmit={(event) => {
            event.preventDefault();
            add.mutate({ folder });
          }}
        >
          <Field
            label="The package’s folder on the server"
            value={folder}
            required
            onChange={({ target }) => setFolder(target.value)}
          />
          <Button type="submit" tone="primary" disabled={add.isPending}>
            {add.isPending ? 'Checking and copying…' : 'Add'}
          </Button>
        </form>
        <ErrorNotice error={add.error} />
        <Loaded query={useApi(modelsApi.list, {})}>
          {({ models }) =>
            models.length === 0 ? (
              <p className="text-quiet">
                No package is installed. <code>python -m deltamed.paper export</code> writes one.
              </p>
            ) : (
              models.map((model) => <Package key={model.id} model={model} />)
            )
          }
        </Loaded>
      </Section>
    </PageFrame>
  );
}
