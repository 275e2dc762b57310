import type { Brush } from '../drawing/canvas';

export const AIR: Brush = { hu: -1000 };
export const FAT: Brush = { hu: -102, grainHu: 9 };
export const MUSCLE: Brush = { hu: 52, grainHu: 8 };
export const SOFT_TISSUE: Brush = { hu: 38, grainHu: 4 };
export const FLUID: Brush = { hu: 10 };
export const CARTILAGE: Brush = { hu: 105, grainHu: 22 };
export const CORTEX: Brush = { hu: 700, grainHu: 70 };
export const MARROW: Brush = { hu: 140, grainHu: 38 };

const UNENHANCED = { artery: 44, vein: 42, myocardium: 44, liver: 58, spleen: 48, nodule: 32 };
const ENHANCED = { artery: 205, vein: 165, myocardium: 92, liver: 98, spleen: 116, nodule: 58 };

/** Hounsfield units of the tissues that take up contrast. */
export type Perfusion = typeof ENHANCED;
export const perfusion = (enhanced: boolean): Perfusion => (enhanced ? ENHANCED : UNENHANCED);
