import type { ReactNode } from 'react';
import type { ModelManifest } from '@/lib/contracts/deltamed';
import type { PackageManifest } from '@/lib/contracts/models';
import { gigabytes, needsOf } from '@/lib/domain/deltamed/paper/room';

export function packageSize(manifest: PackageManifest): string {
  const bytes = needsOf(manifest).weightBytes;
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : gigabytes(bytes);
}

export function ModelCard({
  manifest: { name, sha256, card },
  open,
}: {
  manifest: Pick<ModelManifest, 'name' | 'sha256' | 'card'>;
  open: boolean;
}): ReactNode {
  const sections = {
    'Looks for': [card.looksFor],
    'Trained on': [card.trainedOn],
    Limits: card.limits,
    Data: card.credits,
  };
  return (
    <details open={open} className="border-line border-t pt-3 text-xs">
      <summary className="font-semibold">Model card: {name}</summary>
      <dl className="mt-2 grid gap-1">
        {Object.entries(sections).map(([title, lines]) => (
          <div key={title} className="grid gap-1 pb-1">
            <dt className="font-semibold">{title}</dt>
            {lines.map((line) => (
              <dd key={line} className="text-quiet written">
                {line}
              </dd>
            ))}
          </div>
        ))}
      </dl>
      <p className="text-quiet">Weights {sha256.slice(0, 12)}</p>
    </details>
  );
}
