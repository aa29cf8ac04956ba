// AssemblyScript, built into dist/kernels.wasm. `Kernels` in ../kernels.ts says what each export does.
export { compareBytes, compareUtf16, copyBytes, equalBytes, findByte, findText, isAscii, putKeyText } from './bytes';
export { buildJoinTable, locateGroups, probeJoinTable, rehash } from './hash-tables';
export { findAll, indexLines, splitTokens, unifyLineEnds } from './lines';
export { scanDouble, scanFloat, scanInt, scanLong } from './number-parsing';
export { putDouble, putWhole } from './number-printing';
export { scatter } from './partitions';
export { compareKeys } from './records';
export { gatherSorted, sizeOfSorted, sortRecords } from './sorting';
