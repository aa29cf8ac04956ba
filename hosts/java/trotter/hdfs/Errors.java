package trotter.hdfs;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.ipc.RemoteException;
import trotter.wire.Failure;

/** Words Hadoop's exceptions as one line each. */
final class Errors {
  private static final String FILE = "file-error";
  private static final String SERVER = "file-server";
  private static final String CHECK_ADDRESS = "check that HDFS is running, and that the host and port are its NameNode's";
  private static final String CHECK_DATANODES = "'hdfs dfsadmin -report' shows which DataNodes are running";
  private static final int MAX_CAUSES = 10;

  /**
   * A pattern, a code, the reason and any advice. The first to match counts. They match text, because a server's
   * exceptions arrive as text, often inside others.
   */
  private static final String[][] KINDS = {
    {"Permission denied: user=([^,]*), access=(\\w+), inode=\"([^\"]*)\"", FILE,
      "permission denied: the user '$1' has no $2 access to '$3'"},
    {"SafeModeException|is in safe mode", SERVER, "the NameNode is in safe mode",
      "it takes no changes until it leaves safe mode, which 'hdfs dfsadmin -safemode wait' waits for"},
    {"BlockMissingException", SERVER, "no DataNode that answers has one of its blocks",
      "'hdfs fsck' tells whether the block is lost"},
    {"could only be (?:replicated|written) to|All datanodes .* are bad|Unable to create new block|Could not get block loc",
      SERVER, "no DataNode takes the data", CHECK_DATANODES},
    {"UnknownHostException: (?:Invalid host name.*destination host is: \")?([\\w.-]+)", SERVER,
      "the host '$1' is unknown", "if it is a nameservice, set HADOOP_CONF_DIR to the folder of the site's hdfs-site.xml"},
    {"Incomplete HDFS URI", FILE, "it names no NameNode, and fs.defaultFS is not an HDFS",
      "write hdfs://host:port/path, or set HADOOP_CONF_DIR to the folder of the site's core-site.xml"},
    {"StandbyException", SERVER, "the NameNode is on standby", "name the nameservice, which finds the active NameNode"},
    {"SIMPLE authentication is not enabled", FILE, "the cluster needs Kerberos",
      "set HADOOP_CONF_DIR to the folder of the site's core-site.xml, and run 'kinit'"},
    {"fall back to SIMPLE auth", FILE, "the site's settings ask for Kerberos, and this server has none",
      "to use it all the same, set ipc.client.fallback-to-simple-auth-allowed to true"},
    {"GSSException|Client cannot authenticate via", FILE, "there is no valid Kerberos ticket", "run 'kinit'"},
    {"ConnectException", SERVER, "the connection was refused", CHECK_ADDRESS},
    {"TimeoutException|NoRouteToHostException", SERVER, "the server does not answer", CHECK_ADDRESS},
    {"RPC response (?:exceeds|has invalid)|InvalidProtocolBufferException", SERVER, "the server is not a NameNode",
      "give the NameNode's RPC port, often 8020 or 9000, and not that of its web pages"},
    {"EOFException|Connection reset|Broken pipe|ClosedChannelException", SERVER, "the connection was lost", CHECK_ADDRESS},
    {"Path is not a file|already exists as a directory", FILE, "it is a folder"},
    {"ParentNotDirectoryException|is not a directory", FILE, "a part of the path is a file"},
    {"FileNotFoundException", FILE, "there is no such file or folder"},
    {"is not a valid DFS filename", FILE, "HDFS does not allow that name, as with any that holds a ':'"},
    {"getSubject", FILE, "this Hadoop does not run on this Java", "set JAVA_HOME to Java 8 to 21"},
  };

  private Errors() {}

  /** `url` is null if the settings are at fault. */
  static Failure explain(Throwable error, String verb, String url) {
    String start = url == null ? "cannot set up Hadoop's client: " : "cannot " + verb + " '" + url + "': ";
    String causes = causesOf(error);
    for (String[] kind : KINDS) {
      Matcher found = Pattern.compile(kind[0]).matcher(causes);
      if (!found.find()) continue;
      StringBuffer reason = new StringBuffer();
      found.appendReplacement(reason, kind[2]);
      Failure failure = new Failure(kind[1], start + reason.substring(found.start()));
      return kind.length > 3 ? failure.noting(kind[3]) : failure;
    }
    boolean isWorded = error instanceof Exception && error.getMessage() != null;
    return new Failure(FILE, start + (isWorded ? firstLine(error) : error.toString()));
  }

  /** The server's stack follows it. */
  private static String firstLine(Throwable error) {
    return String.valueOf(error.getMessage()).split("\n", 2)[0];
  }

  private static String causesOf(Throwable error) {
    StringBuilder text = new StringBuilder();
    Throwable cause = error;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      text.append(cause instanceof RemoteException ? ((RemoteException) cause).getClassName() : cause.getClass().getName());
      text.append(": ").append(firstLine(cause)).append('\n');
    }
    return text.toString();
  }
}
