import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Local files without permissions. Hadoop starts a `chmod` or an `ls` process for each file that it touches. */
public final class QuickFileSystem extends LocalFileSystem {
  public QuickFileSystem() {
    super(new WithoutPermissions());
  }

  private static final class WithoutPermissions extends RawLocalFileSystem {
    private static final String USER = System.getProperty("user.name");
    private static final FsPermission OWNER_ONLY = new FsPermission("700");

    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus file = super.getFileStatus(path);
      return new FileStatus(
          file.getLen(),
          file.isDirectory(),
          file.getReplication(),
          file.getBlockSize(),
          file.getModificationTime(),
          file.getAccessTime(),
          OWNER_ONLY,
          USER,
          USER,
          file.getPath());
    }
  }
}
