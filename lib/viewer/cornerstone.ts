import { getConfiguration, init as initCore, metaData, RenderingEngine } from '@cornerstonejs/core';
import { init as initLoader } from '@cornerstonejs/dicom-image-loader';
import {
  addTool,
  init as initTools,
  LengthTool,
  PanTool,
  WindowLevelTool,
  ZoomTool,
} from '@cornerstonejs/tools';
import { frameMetadata } from './frame-metadata';

let engine: RenderingEngine | undefined;

/** One engine for the life of the page: browsers allow few WebGL contexts, and are slow to free them. */
export function renderingEngine(): RenderingEngine {
  if (engine) return engine;
  const defaults = getConfiguration();
  initCore({ ...defaults, rendering: { ...defaults.rendering, webGlContextCount: 1 } });
  initLoader({ maxWebWorkers: Math.max(1, Math.min(4, navigator.hardwareConcurrency - 1)) });
  initTools();
  for (const tool of [WindowLevelTool, PanTool, ZoomTool, LengthTool]) addTool(tool);
  // Ahead of the loader's own providers, which would look for DICOM headers.
  metaData.addProvider(frameMetadata, 100_000);
  return (engine = new RenderingEngine('deltaread'));
}
