import { useState, type ReactNode } from 'react';
import type { Content, Operation } from '@/lib/contracts/openapi';
import { outline } from './outline';

export interface ListedOperation extends Operation {
  method: string;
  path: string;
}

export const OUTLINE_CLASS = 'font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap';

const described = (content: Content = {}): string =>
  Object.entries(content)
    .map(([type, { schema }]) => (type === 'application/json' && schema ? outline(schema) : type))
    .join('\n');

function Parts({ operationId, description, parameters, requestBody, responses }: Operation): ReactNode {
  const query = parameters
    .filter((parameter) => parameter.in === 'query')
    .map(({ name, required, schema }) => `${name}${required ? '' : '?'}: ${outline(schema)}`);
  const parts = {
    'Operation id': operationId,
    Query: query.join('\n'),
    Body: described(requestBody?.content),
    [responses[200]?.headers ? 'Reply, in pages' : 'Reply']: described(responses[200]?.content),
  };
  return (
    <div className="grid gap-3 px-3 pb-3">
      {description && <p>{description.replaceAll('`', '')}</p>}
      <dl className="grid gap-x-4 gap-y-2 sm:grid-cols-[7rem_minmax(0,1fr)]">
        {Object.entries(parts).flatMap(([title, text]) =>
          text
            ? [
                <dt key={title} className="text-quiet">
                  {title}
                </dt>,
                <dd key={`${title} text`} className={OUTLINE_CLASS}>
                  {text}
                </dd>,
              ]
            : [],
        )}
      </dl>
    </div>
  );
}

export function OperationRow({ operation }: { operation: ListedOperation }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="cursor-pointer px-3 py-2">
        {operation.summary}
        <code className="text-quiet ml-3 text-xs wrap-anywhere">
          {operation.method} {operation.path}
        </code>
      </summary>
      {isOpen && <Parts {...operation} />}
    </details>
  );
}
