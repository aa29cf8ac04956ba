package trotter.hdfs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import trotter.site.Site;
import trotter.wire.Encoder;

/** The requests about files and folders by their URLs. */
final class Names {
  /** Hadoop's own cache would keep a client whose settings SET has changed. */
  private final Map<String, FileSystem> clients = new HashMap<>();
  private Map<String, String> properties;
  private Configuration conf;

  /** It asks no server, since the script may never use the default one. */
  void configure(Map<String, String> wanted, boolean isIdle, Encoder out) throws IOException {
    if (!wanted.equals(properties)) {
      conf = Site.with(wanted);
      UserGroupInformation.setConfiguration(conf);
      // They share one RPC client, which keeps its first settings until the last of them is closed.
      if (isIdle) for (FileSystem client : clients.values()) client.close();
      clients.clear();
      properties = wanted;
    }
    URI root = FileSystem.getDefaultUri(conf);
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    String home = conf.get("dfs.user.home.dir.prefix", "/user") + "/" + user;
    out.write(root.toString());
    out.write(root.getScheme() + "://" + (root.getAuthority() == null ? "" : root.getAuthority()) + home);
  }

  FileSystem clientOf(Path path) throws IOException {
    URI uri = path.toUri();
    String server = uri.getScheme() + "://" + uri.getAuthority();
    if (!clients.containsKey(server)) clients.put(server, FileSystem.newInstance(uri, conf));
    return clients.get(server);
  }

  private static List<Object> describe(FileStatus file) {
    String permissions = file.getPermission().toString();
    return Arrays.asList(file.getPath().getName(), file.isDirectory(), file.getLen(), file.getModificationTime(),
        permissions, file.getOwner(), file.getGroup(), (int) file.getReplication());
  }

  List<Object> status(String url) throws IOException {
    Path path = new Path(url);
    try {
      return describe(clientOf(path).getFileStatus(path));
    } catch (FileNotFoundException absent) {
      return null;
    } catch (AccessControlException refusal) {
      // This is how a NameNode says that a parent is a file.
      if (String.valueOf(refusal.getMessage()).contains("is not a directory")) return null;
      throw refusal;
    }
  }

  void list(String url, Encoder out) throws IOException {
    Path path = new Path(url);
    for (FileStatus child : clientOf(path).listStatus(path)) out.write(describe(child));
  }

  void hosts(String url, long position, Encoder out) throws IOException {
    Path path = new Path(url);
    BlockLocation[] blocks = clientOf(path).getFileBlockLocations(path, position, 1);
    if (blocks.length == 0) return;
    for (String host : blocks[0].getHosts()) out.write(host);
  }

  void mkdirs(String url) throws IOException {
    Path path = new Path(url);
    if (!clientOf(path).mkdirs(path)) throw new IOException("the server refused");
  }

  void remove(String url) throws IOException {
    Path path = new Path(url);
    if (!clientOf(path).delete(path, true) && status(url) != null) throw new IOException("the server refused");
  }

  void change(String request, String url, int value) throws IOException {
    Path path = new Path(url);
    FileSystem client = clientOf(path);
    if (request.equals("chmod")) client.setPermission(path, new FsPermission((short) value));
    else if (request.equals("setrep")) client.setReplication(path, (short) Math.min(value, Short.MAX_VALUE));
    else client.setTimes(path, System.currentTimeMillis(), -1);
  }

  /** The plain `rename` would move it into a folder of that name, and gives no reason when it fails. */
  void rename(String from, String to) throws IOException {
    Path source = new Path(from);
    Path target = new Path(to);
    FileSystem client = clientOf(source);
    if (client instanceof DistributedFileSystem) {
      ((DistributedFileSystem) client).rename(source, target, Options.Rename.NONE);
    } else if (client.exists(target)) {
      throw new FileAlreadyExistsException("'" + to + "' already exists");
    } else if (!client.rename(source, target)) {
      throw new IOException("the server refused");
    }
  }
}
