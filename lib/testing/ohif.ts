import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export const OHIF_VERSION = '3.13.2';

/** The folder of OHIF's published build: `DELTAREAD_TEST_OHIF`, or a download that is kept for next time. */
export function ohifFolder(): string {
  if (process.env.DELTAREAD_TEST_OHIF) return process.env.DELTAREAD_TEST_OHIF;
  const cache = path.join(homedir(), '.cache', 'deltaread');
  const folder = path.join(cache, `ohif-${OHIF_VERSION}`);
  if (existsSync(folder)) return folder;
  const cwd = `${folder}.partial`;
  mkdirSync(cwd, { recursive: true });
  // Its build is self-contained, so none of its dependencies is installed.
  execFileSync('npm', ['pack', '--silent', `@ohif/app@${OHIF_VERSION}`], { cwd, stdio: ['ignore', 2, 2] });
  execFileSync('tar', ['xzf', `ohif-app-${OHIF_VERSION}.tgz`, '--exclude=*.map', 'package/dist'], { cwd });
  renameSync(path.join(cwd, 'package/dist'), folder);
  rmSync(cwd, { recursive: true });
  return folder;
}

/** OHIF's `app-config.js`, with its packaged tuning, for a DICOMweb server at `root`. */
export function ohifConfig(root: string): string {
  const configuration = {
    name: 'DeltaRead',
    qidoRoot: root,
    wadoRoot: root,
    imageRendering: 'wadors',
    thumbnailRendering: 'wadors',
    enableStudyLazyLoad: true,
    omitQuotationForMultipartRequest: true,
  };
  const namespace = '@ohif/extension-default.dataSourcesModule.dicomweb';
  return `window.config = ${JSON.stringify({
    routerBasename: null,
    extensions: [],
    modes: [],
    showStudyList: true,
    showLoadingIndicator: true,
    maxNumberOfWebWorkers: 3,
    maxNumRequests: { interaction: 100, thumbnail: 5, prefetch: 25 },
    strictZSpacingForVolumeViewport: true,
    investigationalUseDialog: { option: 'never' },
    defaultDataSourceName: 'deltaread',
    dataSources: [{ namespace, sourceName: 'deltaread', configuration }],
  })};`;
}

/** By a file's extension. */
export const OHIF_FILE_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};
