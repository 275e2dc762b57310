import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { fetchOk, useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { resultsApi } from '@/lib/contracts/results';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { CARD_CLASS, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { MeasurementsExport } from './measurements-export';
import { useAddress } from './use-address';

const KEEP_FILE_MS = 60_000;

/** Fetched and then saved, since a plain link would show neither that the work is under way nor why it failed. */
async function download(url: string): Promise<void> {
  const reply = await fetchOk(url);
  const link = document.createElement('a');
  link.download =
    /filename="(.+)"/.exec(reply.headers.get('content-disposition') ?? '')?.[1] ?? 'publication.zip';
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

export function Publish(): ReactNode {
  const input = { studyId: useStudy().id, ...useAddress().query };
  const methods = useApi(resultsApi.methods, input);
  const bundle = useMutation({ mutationFn: () => download(requestFor(resultsApi.bundle, input).url) });
  return (
    <>
      <Section title="Publication bundle">
        <div className={`${CARD_CLASS} grid justify-items-start gap-3`}>
          <p>
            One zip of what the filter leaves: tidy ratings with a data dictionary (CSV, XLSX, JSON), every
            table (CSV, LaTeX), charts (SVG, PNG), a flow chart of cases, the methods paragraph, and a Python
            script that recomputes the headline figures with public libraries. It has no names, reports or
            images.
          </p>
          <Button tone="primary" disabled={bundle.isPending} onClick={() => bundle.mutate()}>
            <Download aria-hidden /> {bundle.isPending ? 'Making the bundle…' : 'Download the bundle'}
          </Button>
          <ErrorNotice error={bundle.error} />
        </div>
      </Section>
      <MeasurementsExport studyId={input.studyId} />
      <Loaded query={methods}>
        {({ paragraph, readers }) => (
          <>
            <Section title="Methods">
              <p className={`${CARD_CLASS} written leading-relaxed`}>{paragraph}</p>
            </Section>
            <Section title="Readers' codes in the bundle">
              <Table head={['Code', 'Reader']}>
                {readers.map(({ code, name }) => (
                  <tr key={code}>
                    <th scope="row" className="w-40 font-normal">
                      {code}
                    </th>
                    <td className="written">{name}</td>
                  </tr>
                ))}
              </Table>
            </Section>
          </>
        )}
      </Loaded>
    </>
  );
}
