import type { FileSystem } from './file-system.ts';
import { localFileSystem } from './local.ts';
import { RemoteReader, RemoteWriter } from './remote.ts';
import { isRemote } from './urls.ts';

/** The files of this machine, of HDFS and of S3. */
export const fileSystem: FileSystem = {
  open: (path) => (isRemote(path) ? new RemoteReader(path) : localFileSystem.open(path)),
  create: (path, mode) => (isRemote(path) ? new RemoteWriter(path, mode) : localFileSystem.create(path, mode)),
};
