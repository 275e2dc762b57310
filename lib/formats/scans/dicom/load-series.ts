import { createHash } from 'node:crypto';
import { planStack } from '@/lib/domain/imaging/slice-stack';
import type { DicomSource, OpenVoxels } from '../found-scan';
import { HounsfieldConverter } from '../hounsfield';
import { naming, Refusal } from '../refusal';
import { decodePixels } from './decode-pixels';
import { encodedFrames } from './encoded-frames';
import { parseWhole, syntaxOf } from './parse-dicom';
import { frameRescale, pixelLayout } from './pixel-layout';
import { framePosition } from './read-slices';
import { code, TAG } from './tags';
import { transferSyntax } from './transfer-syntax';

/** Files read and unzipped in the background while one is decoded. */
const READ_AHEAD = 3;
const CHANGED = 'the file has changed since it was found';

async function openImage(file: DicomSource['files'][number], size: [number, number]) {
  const { bytes, dataSet } = await parseWhole(file);
  const layout = pixelLayout(dataSet);
  if (
    (code(dataSet, TAG.sopUid) ?? '') !== file.sopUid ||
    layout.columns !== size[0] ||
    layout.rows !== size[1]
  ) {
    throw new Refusal(CHANGED);
  }
  const syntaxUid = syntaxOf(dataSet);
  const frames = encodedFrames(dataSet, layout, transferSyntax(syntaxUid).codec === 'native');
  const hash = createHash('sha256');
  // One update takes at most 2 GB.
  for (let at = 0; at < bytes.length; at += 2 ** 30) hash.update(bytes.subarray(at, at + 2 ** 30));
  return { dataSet, layout, syntaxUid, frames, digest: hash.digest() };
}

export function openSeries({ stack, files, slices }: DicomSource): OpenVoxels {
  const converter = new HounsfieldConverter(stack.size[0] * stack.size[1]);
  const hash = createHash('sha256');
  const lastUse = new Map(slices.map(([file], n) => [file, n]));
  const opened = new Map<number, ReturnType<typeof openImage>>();

  function open(file: number) {
    const image = opened.get(file) ?? openImage(files[file], stack.size);
    // A file that was read ahead fails when its turn comes.
    image.catch(() => {});
    opened.set(file, image);
    return image;
  }

  async function readSlice(n: number): Promise<Int16Array> {
    const [file, frame] = slices[n];
    const image = open(file);
    for (const [next] of slices.slice(n + 1, n + 1 + READ_AHEAD)) void open(next);
    const { dataSet, layout, syntaxUid, frames, digest } = await image;
    if (String(framePosition(dataSet, frame)) !== String(stack.positionsMm[n])) throw new Refusal(CHANGED);
    if (lastUse.get(file) === n) {
      opened.delete(file);
      hash.update(digest);
    }
    return converter.convert(
      await decodePixels(frames[frame], syntaxUid, layout),
      frameRescale(dataSet, frame),
    );
  }

  async function* readSlices() {
    for (const [n, [file]] of slices.entries()) yield await naming(files[file].path, () => readSlice(n));
  }

  const finish = () => ({ warnings: converter.warnings(), sourceSha256: hash.digest('hex') });
  return { plan: planStack(stack), slices: readSlices(), finish };
}
