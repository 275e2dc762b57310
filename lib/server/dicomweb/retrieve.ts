import { ApiError } from '@/lib/contracts/api-error';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { writeDicomFile } from '@/lib/formats/dicom-out/write-file';
import type { App } from '../app';
import type { Actor } from '../auth/actor';
import { defineUseCase, type Exchange } from '../use-case';
import { instanceAttributes, slicesOf, type Series } from './attributes';
import { manifestOf } from './manifests';
import { reach, sliceOf, type Address } from './reach';
import { chooseEncoding, jsonReply, multipart, notAcceptable, type Encoding } from './replies';

async function pixelsOf(
  app: App,
  series: Series,
  k: number,
  { transferSyntax }: Encoding,
): Promise<Uint8Array> {
  const manifest = await manifestOf(app, series);
  const frame = await app.store.frame(manifest, k);
  if (!frame) throw new Error(`The stored scan ${series.scan.manifestHash} lacks slice ${k + 1}.`);
  return transferSyntax === frame.transferSyntax ? frame.bytes : app.store.uncompressed(frame);
}

async function instancesAt(
  app: App,
  actor: Actor,
  address: Address,
  exchange: Exchange,
): Promise<{ series: Series; k: number }[]> {
  const { instanceUid } = address;
  return (await reach(app, actor, address, exchange)).flatMap((series) =>
    (instanceUid ? [sliceOf(series, instanceUid)] : slicesOf(series.scan)).map((k) => ({ series, k })),
  );
}

async function metadata(app: App, actor: Actor, address: Address, exchange: Exchange): Promise<Response> {
  const instances = await instancesAt(app, actor, address, exchange);
  return jsonReply(instances.map(({ series, k }) => instanceAttributes(series, k)));
}

/** One file is made at a time, as the client takes them. */
async function files(app: App, actor: Actor, address: Address, exchange: Exchange): Promise<Response> {
  const instances = await instancesAt(app, actor, address, exchange);
  const { transferSyntax: stored } = await manifestOf(app, instances[0].series);
  const encoding = chooseEncoding(exchange.request, 'application/dicom', stored);
  if (!encoding) return notAcceptable(stored);
  const { contentType, part, end } = multipart(encoding);
  const remaining = instances.values();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const { done, value } = remaining.next();
      if (done) {
        stream.enqueue(end);
        return stream.close();
      }
      const pixels = await pixelsOf(app, value.series, value.k, encoding);
      const file = writeDicomFile(instanceAttributes(value.series, value.k), pixels, encoding.transferSyntax);
      stream.enqueue(Buffer.concat(part(file)));
    },
  });
  return new Response(body, { headers: { 'content-type': contentType } });
}

export const getFrames = defineUseCase(dicomwebApi.frames, async (app, actor, input, exchange) => {
  const [{ series, k }] = await instancesAt(app, actor, input, exchange);
  if (input.frames !== '1') throw new ApiError('notFound', 'Each instance has one frame.');
  const { transferSyntax: stored } = await manifestOf(app, series);
  const encoding = chooseEncoding(exchange.request, 'application/octet-stream', stored);
  if (!encoding) return notAcceptable(stored);
  const { contentType, part, end } = multipart(encoding);
  const pieces = [...part(await pixelsOf(app, series, k, encoding)), end];
  // Joined, or given as bytes, the frame would be copied twice.
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      for (const piece of pieces) stream.enqueue(piece);
      stream.close();
    },
  });
  return new Response(body, {
    headers: {
      'content-type': contentType,
      'content-length': String(pieces.reduce((sum, { length }) => sum + length, 0)),
      // A corrected scan is another series, so what an address gives never changes.
      'cache-control': 'private, max-age=604800, immutable',
      vary: 'accept, cookie',
    },
  });
});

export const getStudyMetadata = defineUseCase(dicomwebApi.studyMetadata, metadata);
export const getSeriesMetadata = defineUseCase(dicomwebApi.seriesMetadata, metadata);
export const getInstanceMetadata = defineUseCase(dicomwebApi.instanceMetadata, metadata);
export const getStudyFiles = defineUseCase(dicomwebApi.study, files);
export const getSeriesFiles = defineUseCase(dicomwebApi.series, files);
export const getInstanceFile = defineUseCase(dicomwebApi.instance, files);
