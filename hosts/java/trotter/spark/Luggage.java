package trotter.spark;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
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

  /** Sends the files that are new or have changed. Each key is where a file or folder goes, and its value where it is. */
  void add(SparkContext spark, Map<String, String> places, Path scratch) throws IOException {
    Map<Path, Path> files = new HashMap<>();
    Map<Path, String> versions = new HashMap<>();
    for (Map.Entry<String, String> place : places.entrySet()) {
      Path source = Paths.get(place.getValue());
      // The task that needs a missing file will say so.
      for (Path file : filesIn(source)) {
        Path target = Paths.get(place.getKey()).resolve(source.relativize(file)).normalize();
        String version = Files.size(file) + " " + Files.getLastModifiedTime(file);
        if (version.equals(sent.get(target))) continue;
        files.put(target, file);
        versions.put(target, version);
      }
    }
    if (files.isEmpty()) return;
    Path archive = scratch.resolve("trotter-" + archives.length + ".zip");
    try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<Path, Path> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey().toString().substring(1)));
        Files.copy(file.getValue(), zip);
      }
    }
    spark.addFile(archive.toString());
    String[] all = Arrays.copyOf(archives, archives.length + 1);
    all[archives.length] = archive.getFileName().toString();
    archives = all;
    sent.putAll(versions);
  }

  /** A site's folder of settings may hold files that are closed to the user, and keys that must stay here. */
  private static List<Path> filesIn(Path source) throws IOException {
    List<Path> files = new ArrayList<>();
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            boolean isKey = !file.equals(source) && file.toString().endsWith(".keytab");
            if (attributes.isRegularFile() && Files.isReadable(file) && !isKey) files.add(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException error) {
            return FileVisitResult.CONTINUE;
          }
        };
    Files.walkFileTree(source, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    return files;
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
