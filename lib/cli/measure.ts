import type { Command } from 'commander';
import type { Measurements } from '@/lib/domain/masks/measurements';
import { spokenName } from '@/lib/domain/masks/names';
import { formatTable, printProgress, printResult, type OutputOptions } from './output';

/** Without a voxel size, no length or volume is given. */
function resultOf({ structures, lesions }: Measurements, hasSpacing: boolean) {
  const sized = (value: number): number | null => (hasSpacing ? value : null);
  return {
    structures: structures.flatMap(({ name, canonical, components, region }) =>
      region
        ? {
            name,
            canonical,
            volumeCm3: sized(region.volumeCm3),
            meanHu: region.hu?.meanHu ?? null,
            sdHu: region.hu?.sdHu ?? null,
            components,
            voxelCount: region.voxelCount,
            diameterMm: sized(region.axialDiameter.lengthMm),
            cutByEdge: region.cutByEdge,
          }
        : [],
    ),
    absent: structures.filter(({ region }) => !region).map(({ name }) => name),
    lesions: (hasSpacing ? lesions : []).map((lesion) => {
      const { number, type, host, volumeCm3, diameter3dMm, parts, neighbours, vesselContacts, cutByEdge } =
        lesion;
      return {
        ...{ number, type, host, volumeCm3, meanHu: lesion.hu?.meanHu ?? null, point: lesion.centroidMm },
        ...{
          diameterMm: lesion.axialDiameter.lengthMm,
          diameter3dMm,
          parts,
          neighbours,
          vesselContacts,
          cutByEdge,
        },
      };
    }),
  };
}

const figure = (value: number | null, digits: number): string => value?.toFixed(digits) ?? '–';
const edgeNote = (cutByEdge: boolean): string => (cutByEdge ? 'cut by the edge' : '');

function readable({ structures, absent, lesions }: ReturnType<typeof resultOf>): string {
  const tables = [
    formatTable(
      ['Structure', 'Volume (cm³)', 'Mean HU', 'SD', 'Pieces', ''],
      structures.map((each) => [
        each.name,
        figure(each.volumeCm3, 2),
        figure(each.meanHu, 1),
        figure(each.sdHu, 1),
        each.components,
        edgeNote(each.cutByEdge),
      ]),
    ),
    lesions.length > 0 &&
      formatTable(
        ['Lesion', 'In', 'Diameter (mm)', 'Volume (cm³)', 'Mean HU', 'Vessel contact', ''],
        lesions.map((each) => [
          `${each.number} ${spokenName(each.type)}`,
          spokenName(each.parts[0]?.name ?? each.host),
          figure(each.diameterMm, 1),
          figure(each.volumeCm3, 2),
          figure(each.meanHu, 1),
          each.vesselContacts.map(({ name, angleDeg }) => `${spokenName(name)} ${angleDeg}°`).join(', '),
          edgeNote(each.cutByEdge),
        ]),
      ),
    absent.length > 0 && `Declared, with no voxels: ${absent.join(', ')}`,
  ];
  return tables.filter(Boolean).join('\n\n');
}

export function addMeasureCommand(program: Command): void {
  program
    .command('measure')
    .description('measure the structures and lesions of a scan’s masks')
    .argument('<scan>', 'DICOM, NIfTI, MetaImage or NRRD')
    .argument('<masks>', 'a label map, a folder of masks or a DICOM SEG')
    .option('--labels <table>', 'names for a label map’s values: the columns value and name')
    .option('--scan <id>', 'where the path holds several scans, the id that `inspect` shows')
    .option('--json', 'print one JSON document')
    .action(
      async (
        scanPath: string,
        masksPath: string,
        options: OutputOptions & { labels?: string; scan?: string },
      ) => {
        const { readScanAndMasks } = await import('@/lib/formats/masks/read-masks');
        const { measureMasks } = await import('@/lib/domain/masks/measure');
        const read = await readScanAndMasks(scanPath, masksPath, {
          scanId: options.scan,
          labelsPath: options.labels,
        });
        const warnings = [...read.scan.facts.warnings, ...read.warnings];
        for (const warning of warnings) printProgress(`Warning: ${warning}`);
        const result = resultOf(measureMasks(read.scan.volume, read.masks), !read.scan.facts.spacingUnknown);
        printResult(options, { ...result, warnings }, () => readable(result));
      },
    );
}
