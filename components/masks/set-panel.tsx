import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { masksApi, type MeasuredSet } from '@/lib/contracts/masks';
import { appearanceOf, STRUCTURE_GROUPS } from '@/lib/domain/masks/appearance';
import type { LesionMatch, MeasuredStructure, Region } from '@/lib/domain/masks/measurements';
import { spokenName } from '@/lib/domain/masks/names';
import { Button, buttonClass } from '../ui/button';
import { ErrorNotice, Notice } from '../ui/notice';
import { count, moment } from '../ui/wording';
import { LesionList, volumeText } from './lesion-list';
import { Swatch } from './swatch';

const ORIGINS: Record<MeasuredSet['versions'][number]['origin'], string> = {
  upload: 'Uploaded',
  correction: 'Corrected',
  restoration: 'Restored',
  synthetic: 'Drawn for the demo',
};

function Structures({
  structures,
  onShow,
}: {
  structures: MeasuredStructure[];
  onShow(region: Region): void;
}): ReactNode {
  const drawn = structures
    .flatMap(({ name, region }) => (region ? { name, region, ...appearanceOf(name) } : []))
    .sort((a, b) => STRUCTURE_GROUPS.indexOf(b.group) - STRUCTURE_GROUPS.indexOf(a.group));
  const absent = structures.filter(({ region }) => !region).map(({ name }) => spokenName(name));
  return (
    <>
      <table aria-label="Structures" className="w-full text-xs tabular-nums">
        <thead className="text-quiet text-right">
          <tr className="*:font-medium">
            <th className="text-left">As drawn</th>
            <th>cm³</th>
            <th>Mean HU</th>
          </tr>
        </thead>
        <tbody>
          {drawn.map(({ name, region, colour }) => (
            <tr key={name} className="hover:bg-raised text-right">
              <th scope="row" className="font-normal">
                <button
                  type="button"
                  className="written flex min-h-6 w-full items-center gap-1.5 text-left"
                  onClick={() => onShow(region)}
                >
                  <Swatch colour={colour} />
                  {spokenName(name)}
                </button>
              </th>
              <td className={region.cutByEdge ? 'text-warn' : ''}>
                {region.cutByEdge && '≥ '}
                {volumeText(region)}
              </td>
              <td>{region.hu ? Math.round(region.hu.meanHu) : '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {drawn.some(({ region }) => region.cutByEdge) && (
        <p className="text-quiet text-xs">
          ≥ marks what the scan’s edge cuts. It gets no question about its volume.
        </p>
      )}
      {absent.length > 0 && (
        <details className="text-quiet text-xs">
          <summary>{count(absent.length, 'label')} declared, with no voxels</summary>
          <p className="written">{absent.join(', ')}</p>
        </details>
      )}
    </>
  );
}

function Versions({ studyId, versions }: { studyId: string; versions: MeasuredSet['versions'] }): ReactNode {
  const restore = useAction(masksApi.restore);
  return (
    <>
      <ErrorNotice error={restore.error} />
      <ul aria-label="Versions" className="grid max-h-32 gap-1.5 overflow-y-auto text-xs">
        {versions.map(({ id: maskSetId, version, origin, author, createdAt, changedLabels }, place) => (
          <li key={maskSetId} className="flex items-center gap-1">
            <p className="written min-w-0 flex-1">
              {version}. {ORIGINS[origin]} {changedLabels.map(spokenName).join(', ')}
              <span className="text-quiet block">
                {[author, moment(createdAt)].filter(Boolean).join(' · ')}
              </span>
            </p>
            {place > 0 && (
              <Button
                small
                aria-label={`Restore version ${version}`}
                disabled={restore.isPending}
                onClick={() => restore.mutate({ studyId, maskSetId })}
              >
                Restore
              </Button>
            )}
            <a
              download
              href={requestFor(masksApi.download, { studyId, maskSetId }).url}
              title={`Download version ${version} as NIfTI`}
              className={buttonClass('quiet', true)}
            >
              <Download aria-hidden />
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

interface SetPanelProps {
  studyId: string;
  set: MeasuredSet;
  matches: LesionMatch[] | null;
  onShow(region: Region): void;
}

/** What was measured in one scan's masks, and where they came from. */
export function SetPanel({ studyId, set, matches, onShow }: SetPanelProps): ReactNode {
  const { timepoint, warnings, versions, measurements } = set;
  const { lesions, lesionLabels, structures } = measurements;
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <h2 className="font-semibold">Lesions</h2>
      {lesions.length > 0 ? (
        <LesionList {...{ lesions, timepoint, matches, onShow }} />
      ) : (
        <p className="text-quiet text-xs">
          {lesionLabels.length > 0
            ? `None. The masks declare only: ${lesionLabels.map(spokenName).join(', ')}.`
            : 'Unknown: these masks have no lesion label.'}
        </p>
      )}
      <h2 className="font-semibold">Versions</h2>
      <Versions studyId={studyId} versions={versions} />
      <h2 className="font-semibold">Structures</h2>
      <Structures structures={structures} onShow={onShow} />
    </>
  );
}
