package trotter.pig.formats;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/** Local files with no checksum files beside them. Hadoop's own class also starts a process for each file's mode. */
public final class PlainFiles extends LocalFileSystem {
  private static final String WORKING_FOLDER = "mapreduce.job.working.dir";

  public PlainFiles() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  static void use(Configuration conf, Path base) {
    conf.set("fs.file.impl", PlainFiles.class.getName());
    // Hadoop's cache may hold another class, and statements differ in their working folders.
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.set(WORKING_FOLDER, base.toString());
    // Only HDFS has file ids, and ORC logs an error when it finds none.
    conf.setIfUnset("hive.orc.splits.include.fileid", "false");
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    Path folder = new Path(conf.getRaw(WORKING_FOLDER));
    if ("file".equals(folder.toUri().getScheme())) setWorkingDirectory(folder);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) throw new FileNotFoundException("File " + path + " does not exist");
      long blockSize = getDefaultBlockSize(path);
      Path whole = new Path(file.getPath()).makeQualified(getUri(), getWorkingDirectory());
      return new FileStatus(file.length(), file.isDirectory(), 1, blockSize, file.lastModified(), whole);
    }

    /** Sorted, as the built-in loaders read them. */
    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus[] found = super.listStatus(path);
      Arrays.sort(found);
      return found;
    }

    /** The process's umask decides what Hadoop's defaults would. A narrower mode is the caller's own wish. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      if (!permission.getOtherAction().implies(FsAction.READ)) super.setPermission(path, permission);
    }
  }
}
