'use client';

import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { fetchOk } from '@/lib/client/api';
import { API_ROOT, requestFor } from '@/lib/contracts/endpoint';
import type { OpenApiDocument } from '@/lib/contracts/openapi';
import { serverApi } from '@/lib/contracts/server';
import { PageFrame } from '../shell/page-frame';
import { buttonClass } from '../ui/button';
import { Field } from '../ui/field';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { OperationRow, OUTLINE_CLASS, type ListedOperation } from './operation-row';
import { outline } from './outline';

const DOCUMENT_URL = requestFor(serverApi.openApi, {}).url;
const LIST_CLASS = 'divide-y divide-line rounded-lg border border-line bg-panel';

function Groups({ document, search }: { document: OpenApiDocument; search: string }): ReactNode {
  const words = search.toLowerCase().split(/\s+/);
  const found = Object.entries(document.paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, each]): ListedOperation => ({
        ...each,
        path,
        method: method.toUpperCase(),
      })),
    )
    .filter(({ method, path, summary, operationId }) =>
      words.every((word) => `${method} ${path} ${summary} ${operationId}`.toLowerCase().includes(word)),
    );
  if (found.length === 0) return <Empty>No operation has those words. Try fewer.</Empty>;
  return document.tags.map(({ name, description }) => {
    const operations = found.filter(({ tags }) => tags.includes(name));
    return (
      operations.length > 0 && (
        <Section key={name} title={name} action={<p className="text-quiet">{description}</p>}>
          <div className={LIST_CLASS}>
            {operations.map((operation) => (
              <OperationRow key={operation.operationId} operation={operation} />
            ))}
          </div>
        </Section>
      )
    );
  });
}

function NamedTypes({ components }: OpenApiDocument): ReactNode {
  return (
    <Section title="Named types">
      <div className={LIST_CLASS}>
        {Object.keys(components.schemas)
          .sort()
          .map((name) => (
            <details key={name} className="px-3 py-2">
              <summary className="cursor-pointer">{name}</summary>
              <p className={OUTLINE_CLASS}>{outline(components.schemas[name])}</p>
            </details>
          ))}
      </div>
    </Section>
  );
}

export function ReferencePage(): ReactNode {
  const [search, setSearch] = useState('');
  const query = useQuery<OpenApiDocument>({
    queryKey: [DOCUMENT_URL],
    queryFn: async () => (await fetchOk(DOCUMENT_URL)).json(),
    staleTime: Infinity,
  });
  return (
    <PageFrame>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <h1 className="text-xl font-semibold">API reference</h1>
        <a href={DOCUMENT_URL} download className={buttonClass()}>
          <Download aria-hidden /> OpenAPI document
        </a>
      </div>
      <p className="max-w-3xl">
        A script can do all that these pages do. Each path is under <code>{API_ROOT}</code>. Make an API token
        on your profile page, and send it as <code>Authorization: Bearer TOKEN</code>. A long list names its
        next page in the <code>Link</code> header, and an error is <code>{'{error: {code, message}}'}</code>.
      </p>
      <div className="max-w-md">
        <Field
          label="Search"
          type="search"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </div>
      <Loaded query={query}>
        {(document) => (
          <>
            <Groups document={document} search={search} />
            <NamedTypes {...document} />
          </>
        )}
      </Loaded>
    </PageFrame>
  );
}
