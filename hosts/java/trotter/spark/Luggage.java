package trotter.spark;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;

/** The driver's files that tasks need. On an executor, each lies at its own path below one root. */
final class Luggage implements Serializable {
  private static final long serialVersionUID = 1;

  /** Executors on one machine may share a folder of files. */
  private static final String ROOT = "trotter-" + UUID.randomUUID();

  private static final Set<String> UNPACKED = new HashSet<>();

  private final String node;
  private final boolean shipsNode;
  private final String program;
  private volatile String[] archives = {};
  /** For each file that has been sent, its size and time then. */
  private final transient Map<Path, String> sent = new HashMap<>();

  Luggage(String node, boolean shipsNode, String program) {
    this.node = node;
    this.shipsNode = shipsNode;
    this.program = program;
  }

  /** Sends the files in these paths that are new or have changed. */
  void add(SparkContext spark, List<String> paths, Path scratch) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String path : paths) {
      // The task that needs it will say so.
      if (!Files.exists(Paths.get(path))) continue;
      try (Stream<Path> below = Files.walk(Paths.get(path), FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : below.filter(Files::isRegularFile).collect(Collectors.toList())) {
          String version = Files.size(file) + " " + Files.getLastModifiedTime(file);
          if (!version.equals(sent.put(file, version))) files.add(file);
        }
      }
    }
    if (files.isEmpty()) return;
    Path archive = scratch.resolve("trotter-" + archives.length + ".zip");
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Path file : files) {
        zip.putNextEntry(new ZipEntry(file.toString().substring(1)));
        Files.copy(file, zip);
      }
    }
    spark.addFile(archive.toString());
    String[] all = Arrays.copyOf(archives, archives.length + 1);
    all[archives.length] = archive.getFileName().toString();
    archives = all;
  }

  private static Path root() {
    return Paths.get(SparkFiles.getRootDirectory(), ROOT).toAbsolutePath().normalize();
  }

  void unpack() throws IOException {
    synchronized (UNPACKED) {
      for (String archive : archives) {
        if (!UNPACKED.contains(archive)) unzip(SparkFiles.get(archive));
        UNPACKED.add(archive);
      }
    }
  }

  private static void unzip(String archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Path file = root().resolve(entry.getName());
        Files.createDirectories(file.getParent());
        try (InputStream content = zip.getInputStream(entry)) {
          Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
        }
        // A zip does not tell which files are programs.
        file.toFile().setExecutable(true);
      }
    }
  }

  List<String> command() {
    String java = Paths.get(System.getProperty("java.home"), "bin", "java").toString();
    return Arrays.asList(shipsNode ? root() + node : node, root() + program, root().toString(), java);
  }
}
