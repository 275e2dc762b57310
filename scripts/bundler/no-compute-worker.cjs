// Turbopack hangs on this worker of Cornerstone's tools. It serves segmentation statistics, which DeltaRead computes itself.
module.exports = () => 'export function registerComputeWorker() {}';
