import type { ReactNode } from 'react';
import type { Version } from '@/lib/contracts/setup';
import { describeProtocol } from '@/lib/domain/study/describe-protocol';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { CaseCounts } from './case-counts';

export function VersionSummary({ protocol, design, flow, note }: Version): ReactNode {
  const rubric = protocol.rubric.filter(({ about }) => protocol.kinds.includes(about));
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_18rem] gap-8">
      <div className="grid content-start gap-3">
        {note && <p className="written italic">{note}</p>}
        <ul className="written grid list-disc gap-1 pl-5">
          {describeProtocol(protocol, design, flow).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
        {(protocol.instructions || rubric.length > 0) && (
          <details>
            <summary className="text-accent">Instructions and rubric</summary>
            <div className="written grid gap-2 pt-2">
              {protocol.instructions && <p>{protocol.instructions}</p>}
              {rubric.map((item) => (
                <p key={item.key}>
                  {ITEM_KIND_LABELS[item.about]}: {item.label}
                  <span className="text-quiet block text-xs">
                    {item.scale === 'yesNo'
                      ? item.question
                      : item.anchors.map((anchor, place) => `${place + 1} ${anchor}`).join(' · ')}
                  </span>
                </p>
              ))}
            </div>
          </details>
        )}
      </div>
      {flow && <CaseCounts flow={flow} />}
    </div>
  );
}
