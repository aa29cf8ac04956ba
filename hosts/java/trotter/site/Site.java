package trotter.site;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's configuration: the script's properties, over the site's files, over Trotter's defaults. */
public final class Site {
  private static final String[][] DEFAULTS = {
    // Hadoop's own wait a quarter of an hour for a silent machine, and for ever for a silent NameNode.
    {"ipc.client.connect.max.retries", "3"},
    {"ipc.client.connect.max.retries.on.timeouts", "1"},
    {"ipc.client.rpc-timeout.ms", "120000"},
    {"dfs.client.retry.window.base", "1000"},
    // Without it, appending fails on a cluster that has fewer DataNodes than a file has copies.
    {"dfs.client.block.write.replace-datanode-on-failure.best-effort", "true"},
    // As long in all as Hadoop's own, whose first wait of 400 ms is paid by many a file that is closed.
    {"dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "25"},
    {"dfs.client.block.write.locateFollowingBlock.retries", "9"},
  };

  static {
    try {
      // It adds hdfs-site.xml to every configuration.
      Class.forName("org.apache.hadoop.hdfs.HdfsConfiguration");
    } catch (ClassNotFoundException absent) {
      // Local files need no HDFS.
    }
  }

  private Site() {}

  public static Configuration with(Map<String, String> properties) {
    Configuration conf = new Configuration();
    for (String[] setting : DEFAULTS) {
      if (!isChosen(conf, setting[0])) conf.set(setting[0], setting[1]);
    }
    properties.forEach(conf::set);
    return conf;
  }

  private static boolean isChosen(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && !sources[sources.length - 1].endsWith("-default.xml");
  }
}
