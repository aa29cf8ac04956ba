import { outputOf, readSnapshotFiles, type Snapshot, writeSnapshotFile } from './snapshots.ts';

for (const file of readSnapshotFiles()) {
  const snapshots: Snapshot[] = [];
  for (const snapshot of file.snapshots) {
    const output = await outputOf(snapshot, file.prelude);
    if (output !== snapshot.output) console.log(`${file.name}: ${snapshot.name}`);
    snapshots.push({ ...snapshot, output });
  }
  writeSnapshotFile({ ...file, snapshots });
}
